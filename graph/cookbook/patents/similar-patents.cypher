// Which patents are most like a patent?
// Needs the vectors job.
:param {
  number: null // The number of any member, or null for the most cited patent.
};
MATCH (p:Patent)-[:PUBLISHED_AS]->(member) WHERE $number IS NULL OR member.number = $number
WITH p ORDER BY COUNT { (p)<-[:CITES]-() } DESC, p.number LIMIT 1
WITH p AS given
MATCH (given)-[r:SIMILAR_TO]->(p:Patent)
RETURN given.number AS patent, p.number AS similar, r.score AS score, p.year AS year, p.title AS title,
  COLLECT { MATCH (given)-[:MENTIONS]->(t)<-[:MENTIONS]-(p) RETURN t.name ORDER BY t.patents, t.name LIMIT 5 }
    AS shared_terms
ORDER BY score DESC, similar
