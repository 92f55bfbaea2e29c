// Who leads each topic?
// Needs the topics job.
:param {
  limit: 3, // The most applicants for each topic.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Topic)<-[:IN_TOPIC]-(p)-[:FILED_BY]->(a:Applicant)
USING JOIN ON p
WHERE $patents IS NULL OR p.number IN $patents
WITH t, a, count(p) AS patents ORDER BY patents DESC, a.name
WITH t, collect({a: a, patents: patents})[..$limit] AS leading
WITH *, COUNT { MATCH (t)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS total
UNWIND leading AS row
RETURN t.id AS topic, t.name AS name, row.a.name AS applicant, row.patents AS patents,
  round(1.0 * row.patents / total, 3) AS share
ORDER BY topic, patents DESC, applicant
