// Which subclasses is each topic in?
// Needs the topics job.
:param {
  scheme: null, // CPC or IPC, or null for the one that is used more.
  limit: 3, // The most subclasses for each topic.
  patents: null // Patent numbers to count within, or null for all.
};
WITH coalesce($scheme, CASE
  WHEN COUNT { ()-[:IN_SECTION]->(:CPC) } >= COUNT { ()-[:IN_SECTION]->(:IPC) } THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (t:Topic)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH scheme, t, collect(p) AS members, count(p) AS total
CALL (scheme, members) {
  UNWIND members AS p MATCH (p)-[:IN_SUBCLASS]->(c)
  WITH c, count(p) AS patents WHERE scheme IN labels(c)
  RETURN c, patents ORDER BY patents DESC, c.code LIMIT $limit
}
WITH t, c, patents, total
RETURN t.id AS topic, t.name AS name, c.code AS code, c.title AS title, patents,
  round(1.0 * patents / total, 3) AS share
ORDER BY topic, patents DESC, code
