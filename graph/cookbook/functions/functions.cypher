// What is most often done to what?
// The functions that act on technical terms. Over the whole atlas, only the most used terms are looked at.
// Needs the terms job.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
CALL () {
  MATCH (t:Term {technical: true}) WHERE $patents IS NULL
  WITH t ORDER BY COUNT { (t)<-[:OBJECT]-() } DESC, t.name LIMIT 10 * $limit
  MATCH (t)<-[:OBJECT]-(s {kind: 'function', negated: false})
  WITH t, s MATCH (s)<-[:STATES]-(p) RETURN t, s, p
  UNION ALL
  MATCH (p:Patent) WHERE p.number IN $patents
  WITH p MATCH (p)-[:STATES]->(s {kind: 'function', negated: false})-[:OBJECT]->(t {technical: true}) RETURN t, s, p
}
RETURN s.action AS action, t.name AS object, count(DISTINCT p) AS patents
ORDER BY patents DESC, action, object LIMIT $limit
