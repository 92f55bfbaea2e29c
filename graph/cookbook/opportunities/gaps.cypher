// Which means has nobody stated for a function that similar means serve?
// A lead, never freedom to operate.
// Needs the opportunities job.
:param {
  limit: 20 // The most rows.
};
MATCH (g:Gap)
RETURN g.id AS gap, g.means AS means, g.function AS function, g.score AS score, g.similar_means AS similar_means,
  COLLECT { MATCH (g)-[:EVIDENCED_BY]->(p) RETURN p.number ORDER BY p.number LIMIT 3 } AS evidence
ORDER BY gap LIMIT $limit
