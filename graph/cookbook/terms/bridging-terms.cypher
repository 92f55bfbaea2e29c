// Which terms bridge different themes?
// Terms that are linked into two or more co-word clusters, by their betweenness.
// Needs the centrality job.
:param {
  limit: 20 // The most rows.
};
MATCH (t:Term {technical: true}) WHERE t.betweenness > 0
WITH t ORDER BY t.betweenness DESC, t.name
WITH t, COLLECT {
    MATCH (t)-[:CO_OCCURS]-()-[:IN_CLUSTER]->(c)
    WITH c, count(*) AS links RETURN c.name ORDER BY links DESC, c.id
  } AS clusters
WHERE size(clusters) > 1
RETURN t.name AS term, t.betweenness AS betweenness, t.patents AS patents, size(clusters) AS clusters,
  clusters[..3] AS main_clusters
LIMIT $limit
