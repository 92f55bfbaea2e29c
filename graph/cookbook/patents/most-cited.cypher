// Which patents are the most cited for their age?
// `times_mean` is a patent's citations over the mean of its year. The export's own count is used where it gives
// one, else the citations within the atlas.
// Needs the centrality job.
:param {
  least: 3, // The fewest citations. One or two make a young patent look exceptional.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p, coalesce(p.cited_by_count, p.citations) AS citations,
  CASE WHEN p.cited_by_count IS NULL THEN p.citation_index ELSE p.cited_by_index END AS times_mean
WHERE citations >= $least AND times_mean IS NOT NULL
WITH * ORDER BY times_mean DESC, p.number LIMIT $limit
RETURN p.number AS number, p.year AS year, citations, round(times_mean, 2) AS times_mean, p.title AS title,
  COLLECT { MATCH (p)-[:FILED_BY]->(filer) RETURN filer.name ORDER BY filer.name } AS applicants
ORDER BY times_mean DESC, number
