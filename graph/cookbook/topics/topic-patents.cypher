// Which patents are the most typical of a topic?
// Needs the topics job.
:param {
  topic: 1, // A topic's id.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (:Topic {id: $topic})<-[r:IN_TOPIC]-(p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p, r.rank AS rank, r.weight AS weight ORDER BY rank, weight DESC, p.number LIMIT $limit
RETURN p.number AS number, weight, p.year AS year, p.title AS title,
  COLLECT { MATCH (p)-[:FILED_BY]->(filer) RETURN filer.name ORDER BY filer.name } AS applicants
ORDER BY rank, weight DESC, number
