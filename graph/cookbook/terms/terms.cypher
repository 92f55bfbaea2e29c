// Which technical terms do the most patents use?
// Needs the terms job.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
CALL () {
  MATCH (t:Term {technical: true}) WHERE $patents IS NULL
  RETURN t, COUNT { (t)<-[:MENTIONS]-() } AS patents
  UNION ALL
  MATCH (p:Patent) WHERE p.number IN $patents
  WITH p MATCH (p)-[:MENTIONS]->(t)
  RETURN t, count(p) AS patents
}
WITH t, patents WHERE patents > 0
RETURN t.name AS term, patents, t.termhood AS termhood
ORDER BY patents DESC, term LIMIT $limit
