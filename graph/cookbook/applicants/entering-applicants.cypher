// Who has entered the field lately?
// Applicants whose first patent dates from the recent years or later.
:param {
  years: 3, // How many of the last complete years are recent. At most half of them are.
  first_year: 0, // Earlier years are left out.
  last_year: 9999, // Later years are left out.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH COLLECT {
  MATCH (y:Year {complete: true}) WHERE $first_year <= y.year <= $last_year RETURN y.year ORDER BY y.year DESC
} AS complete
WITH complete, CASE WHEN size(complete) / 2 < $years THEN size(complete) / 2 ELSE $years END AS span
WITH complete[span - 1] AS since WHERE span > 0
MATCH (a:Applicant)<-[:FILED_BY]-(p)
WHERE coalesce($first_year <= p.year <= $last_year, true) AND ($patents IS NULL OR p.number IN $patents)
WITH since, a, count(p) AS patents, min(p.year) AS first_year, max(p.year) AS last_year
WHERE first_year >= since
RETURN a.name AS applicant, patents, first_year, last_year, since
ORDER BY patents DESC, applicant LIMIT $limit
