// What is most often done to what?
// The functions that act on the most used objects.
// Needs the terms job.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Term {technical: true})
WITH t ORDER BY COUNT { (t)<-[:OBJECT]-() } DESC, t.name LIMIT 10 * $limit
MATCH (t)<-[:OBJECT]-(s:SAO) WHERE s.kind = 'function' AND NOT s.negated
WITH t, s MATCH (s)<-[:STATES]-(p) WHERE $patents IS NULL OR p.number IN $patents
RETURN s.action AS action, t.name AS object, count(DISTINCT p) AS patents
ORDER BY patents DESC, action, object LIMIT $limit
