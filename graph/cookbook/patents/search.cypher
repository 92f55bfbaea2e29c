// Which patents use these words?
// It searches titles, abstracts and claims. Patent Atlas asks for all the words and "quoted phrases". Pasted
// into Neo4j Browser, the words are a Lucene query.
:param {
  words: "sensor", // What to look for.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
CALL db.index.fulltext.queryNodes('patent_text', $words) YIELD node AS p, score
WHERE $patents IS NULL OR p.number IN $patents
WITH p, score ORDER BY score DESC, p.number LIMIT $limit
RETURN p.number AS number, round(score, 2) AS score, p.year AS year, p.title AS title,
  COLLECT { MATCH (p)-[:FILED_BY]->(filer) RETURN filer.name ORDER BY filer.name } AS applicants
ORDER BY score DESC, number
