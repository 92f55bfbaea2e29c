// Who leads each topic?
// Needs the topics job.
:param {
  limit: 3, // The most applicants for each topic.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (t:Topic)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH t, collect(p) AS members, count(p) AS total
CALL (members) {
  UNWIND members AS p MATCH (p)-[:FILED_BY]->(a)
  WITH a, count(p) AS patents
  RETURN a, patents ORDER BY patents DESC, a.name LIMIT $limit
}
RETURN t.id AS topic, t.name AS name, a.name AS applicant, patents, round(1.0 * patents / total, 3) AS share
ORDER BY topic, patents DESC, applicant
