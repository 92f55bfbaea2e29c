// What does a component do?
// Its kinds count too: `camera` covers `depth camera`. Denied statements are left out.
// Needs the terms job.
:param {
  component: null, // A noun phrase in the singular or its initials, or null for the most active.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH toLower($component) AS given
WITH CASE WHEN EXISTS { (:Term {name: given}) } THEN given ELSE coalesce(COLLECT {
    MATCH (t:Term {technical: true}) WHERE given IS NULL OR t.initials = given
    RETURN t.name ORDER BY COUNT { (t)<-[:SUBJECT]-() } DESC, t.name LIMIT 1
  }[0], given) END AS component
MATCH (t:Term) WHERE t.name ENDS WITH component
// Chinese has no spaces between words.
WITH component, t WHERE ' ' + t.name ENDS WITH ' ' + component OR component >= '一'
MATCH (t)<-[:SUBJECT]-(s:SAO) WHERE s.kind = 'function' AND NOT s.negated
WITH component, s MATCH (s)<-[r:STATES]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH component, s.action AS action, s.object AS object, p, min(r.sentences[0]) AS sentence
ORDER BY p.number
WITH component, action, object, count(p) AS patents, collect([p.number, sentence])[0] AS example
RETURN component, action, object, patents, example[0] AS number, example[1] AS sentence
ORDER BY patents DESC, action, object LIMIT $limit
