// Which publications make up a patent?
:param {
  number: null // The number of any member, or null for the most cited patent.
};
MATCH (p:Patent)-[:PUBLISHED_AS]->(member) WHERE $number IS NULL OR member.number = $number
WITH p ORDER BY COUNT { (p)<-[:CITES]-() } DESC, p.number LIMIT 1
MATCH (p)-[:PUBLISHED_AS]->(d:Publication)
RETURN p.number AS patent, d.number AS publication, d.office AS office, d.filed AS filed, d.published AS published,
  d.status AS status
ORDER BY published, publication
