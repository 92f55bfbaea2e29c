// Who builds on whose patents?
// Citations within the atlas, without self-citations. `patents` counts the citing patents.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)<-[:FILED_BY]-(p)-[r:CITES]->(q)-[:FILED_BY]->(b:Applicant)
USING JOIN ON p
USING JOIN ON q
WHERE NOT coalesce(r.self, false) AND ($patents IS NULL OR p.number IN $patents)
WITH a, b, count(DISTINCT p) AS patents, count(r) AS citations
RETURN a.name AS citing, b.name AS cited, patents, citations
ORDER BY patents DESC, citations DESC, citing, cited LIMIT $limit
