// What does a patent state?
:param {
  number: null // The number of any member, or null for the most cited patent.
};
MATCH (p:Patent)-[:PUBLISHED_AS]->(member) WHERE $number IS NULL OR member.number = $number
WITH p ORDER BY COUNT { (p)<-[:CITES]-() } DESC, p.number LIMIT 1
MATCH (p)-[r:STATES]->(s:SAO)
RETURN p.number AS patent, s.subject AS subject, s.action AS action, s.object AS object, s.negated AS negated,
  s.kind AS kind, r.sentences[0] AS sentence
ORDER BY kind, subject, action, object, negated
