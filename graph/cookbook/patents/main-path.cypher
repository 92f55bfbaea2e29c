// Along which patents did the field develop?
// The main path of the citations within the atlas, from the oldest.
// Needs the centrality job.
MATCH (p:Patent)-[:MAIN_PATH]-()
WITH DISTINCT p
RETURN p.main_path_step AS step, p.number AS number, p.year AS year, p.title AS title,
  COLLECT { MATCH (p)-[:FILED_BY]->(filer) RETURN filer.name ORDER BY filer.name } AS applicants
ORDER BY step, number
