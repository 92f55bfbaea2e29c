// Which subclasses does an applicant specialise in?
// `specialisation` is the subclass's share of its patents over its share of everyone's: above 1 is a focus.
:param {
  applicant: null, // A name or part of one, or null for the leading applicant.
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)
WHERE $applicant IS NULL
  OR any(name IN coalesce(a.raw_names, []) + a.name WHERE toLower(name) CONTAINS toLower($applicant))
WITH a ORDER BY toLower(a.name) = toLower($applicant) DESC, COUNT { (a)<-[:FILED_BY]-() } DESC, a.name LIMIT 1
WITH a, coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme,
  COUNT { MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents } AS total,
  COLLECT { MATCH (a)<-[:FILED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents RETURN p } AS theirs
UNWIND theirs AS p
MATCH (p)-[:IN_SUBCLASS]->(c) WHERE scheme IN labels(c)
WITH a, total, size(theirs) AS own, c, count(p) AS patents
ORDER BY patents DESC, c.code LIMIT $limit
WITH *, COUNT { MATCH (c)<-[:IN_SUBCLASS]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS everyone
RETURN a.name AS applicant, c.code AS code, c.title AS title, patents, round(1.0 * patents / own, 3) AS share,
  round(1.0 * patents * total / own / everyone, 2) AS specialisation
ORDER BY patents DESC, code
