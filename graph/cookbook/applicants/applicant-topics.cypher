// Which topics does an applicant specialise in?
// `specialisation` is the topic's share of its patents over the topic's share of everyone's: above 1 is a focus.
// Needs the topics job.
:param {
  applicant: null, // A name or part of one, or null for the leading applicant.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)
WHERE $applicant IS NULL
  OR any(name IN coalesce(a.raw_names, []) + a.name WHERE toLower(name) CONTAINS toLower($applicant))
WITH a ORDER BY toLower(a.name) = toLower($applicant) DESC, COUNT { (a)<-[:FILED_BY]-() } DESC, a.name LIMIT 1
CALL (a) {
  MATCH (t:Topic)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents
  RETURN t, count(p) AS filed, false AS theirs
  UNION ALL
  MATCH (a)<-[:FILED_BY]-(p)-[:IN_TOPIC]->(t) WHERE $patents IS NULL OR p.number IN $patents
  RETURN t, count(p) AS filed, true AS theirs
}
WITH a, t, max(filed) AS everyone, sum(CASE WHEN theirs THEN filed ELSE 0 END) AS patents
WITH a, collect({t: t, everyone: everyone, patents: patents}) AS rows, sum(everyone) AS total, sum(patents) AS own
UNWIND [row IN rows WHERE row.patents > 0] AS row
RETURN a.name AS applicant, row.t.id AS topic, row.t.name AS name, row.patents AS patents,
  round(1.0 * row.patents / own, 3) AS share,
  round(1.0 * row.patents * total / own / row.everyone, 2) AS specialisation
ORDER BY patents DESC, topic
