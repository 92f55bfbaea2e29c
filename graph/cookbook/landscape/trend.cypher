// How has filing changed over the years?
// A patent counts in the year of its earliest priority. Growth is given only between two complete years.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p.year AS year, count(p) AS patents
WITH collect({year: year, patents: patents}) AS counts
MATCH (y:Year)
WITH y, coalesce([c IN counts WHERE c.year = y.year][0].patents, 0) AS patents,
  [c IN counts WHERE c.year = y.year - 1][0].patents AS before
RETURN y.year AS year, patents, y.complete AS complete,
  CASE WHEN y.complete AND EXISTS { (:Year {year: y.year - 1, complete: true}) }
    THEN round(1.0 * patents / before - 1, 3) END AS growth
ORDER BY year
