// Which technical terms do the most patents use?
// Needs the terms job.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Term {technical: true})<-[:MENTIONS]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH t, count(p) AS patents
RETURN t.name AS term, patents, t.termhood AS termhood
ORDER BY patents DESC, term LIMIT $limit
