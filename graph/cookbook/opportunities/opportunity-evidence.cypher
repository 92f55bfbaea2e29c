// Which patents and sentences lie behind an opportunity?
// Needs the opportunities job.
:param {
  opportunity: 1, // An id from `opportunities`.
  limit: 20 // The most rows.
};
MATCH (o:Opportunity {id: $opportunity})-[r:EVIDENCED_BY]->(p:Patent)
RETURN o.name AS opportunity, p.number AS number, p.year AS year,
  COLLECT { MATCH (p)-[:FILED_BY]->(filer) RETURN filer.name ORDER BY filer.name } AS applicants,
  r.sentence AS sentence
ORDER BY r.rank, number LIMIT $limit
