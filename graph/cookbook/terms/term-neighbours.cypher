// Which terms are used together with a term?
// `equivalence` is from 0 to 1: the square of the patents that use both, over the product of each one's.
// Needs the terms job.
:param {
  term: null, // A technical term or its initials, or null for the most used.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Term {technical: true}) WHERE $term IS NULL OR toLower($term) IN [t.name, t.initials]
WITH t ORDER BY t.name = toLower($term) DESC, t.patents DESC, t.name LIMIT 1
MATCH (t)<-[:MENTIONS]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH t, collect(p) AS users, count(p) AS own
UNWIND users AS p
MATCH (p)-[:MENTIONS]->(other) WHERE other <> t
WITH t, own, other, count(p) AS patents
ORDER BY patents DESC, other.name LIMIT $limit
WITH *, COUNT { MATCH (other)<-[:MENTIONS]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS theirs
RETURN t.name AS term, other.name AS neighbour, patents, round(1.0 * patents * patents / own / theirs, 3) AS equivalence
ORDER BY patents DESC, neighbour
