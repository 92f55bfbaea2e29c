// Who builds on whose patents?
// Citations within the atlas, without self-citations. `patents` counts the citing patents.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p MATCH (p)-[r:CITES]->(q:Patent) WHERE NOT coalesce(r.self, false)
MATCH (q)-[:FILED_BY]->(b)
WITH p, b, count(q) AS cites
MATCH (p)-[:FILED_BY]->(a)
WITH a, b, count(p) AS patents, sum(cites) AS citations
RETURN a.name AS citing, b.name AS cited, patents, citations
ORDER BY patents DESC, citations DESC, citing, cited LIMIT $limit
