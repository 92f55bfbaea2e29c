// What is the field made of?
// Needs the topics job.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Topic)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH t, count(p) AS patents, avg(p.year) AS mean_year
WITH collect({t: t, patents: patents, mean_year: mean_year}) AS rows, sum(patents) AS total
UNWIND rows AS row
WITH row, row.t AS t, total
RETURN t.id AS topic, t.name AS name, row.patents AS patents, round(1.0 * row.patents / total, 3) AS share,
  round(row.mean_year, 1) AS mean_year, t.label AS label,
  COLLECT { MATCH (t)-[r:HAS_TERM]->(term) RETURN term.name ORDER BY r.rank LIMIT 5 } AS terms
ORDER BY patents DESC, topic
