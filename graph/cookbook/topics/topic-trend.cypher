// How has each topic's share changed?
// Needs the topics job.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Topic)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH p.year AS year, t, count(p) AS patents
WITH year, sum(patents) AS total, collect({t: t, patents: patents}) AS counts
MATCH (y:Year {year: year}), (t:Topic)
WITH t, y, total, coalesce([c IN counts WHERE c.t = t][0].patents, 0) AS patents
RETURN t.id AS topic, t.name AS name, y.year AS year, patents, round(1.0 * patents / total, 3) AS share,
  y.complete AS complete
ORDER BY topic, year
