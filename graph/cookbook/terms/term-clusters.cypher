// Which themes do the terms form, and what is each one's role?
// Needs the coword job.
:param {
  limit: 50 // The most rows.
};
MATCH (c:TermCluster)
WITH c ORDER BY c.patents DESC, c.id LIMIT $limit
RETURN c.id AS cluster, c.name AS name, c.patents AS patents, c.role AS role, c.quadrant AS quadrant,
  c.mean_year AS mean_year,
  COLLECT { MATCH (t:Term)-[r:IN_CLUSTER]->(c) RETURN t.name ORDER BY r.links DESC, t.name } AS terms
ORDER BY patents DESC, cluster
