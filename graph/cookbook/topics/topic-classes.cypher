// Which subclasses is each topic in?
// Needs the topics job.
:param {
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 3, // The most subclasses for each topic.
  patents: null // Patent numbers to count within, or null for all.
};
WITH coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme
CALL () {
  MATCH (t:Topic)<-[:IN_TOPIC]-(p)-[:IN_SUBCLASS]->(c:CPC|IPC {level: 'subclass'})
  USING JOIN ON p
  WHERE $patents IS NULL OR p.number IN $patents
  RETURN t, c, count(p) AS patents
}
WITH t, c, patents WHERE scheme IN labels(c)
WITH t, c, patents ORDER BY patents DESC, c.code
WITH t, collect({c: c, patents: patents})[..$limit] AS leading
WITH *, COUNT { MATCH (t)<-[:IN_TOPIC]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS total
UNWIND leading AS row
RETURN t.id AS topic, t.name AS name, row.c.code AS code, row.c.title AS title, row.patents AS patents,
  round(1.0 * row.patents / total, 3) AS share
ORDER BY topic, patents DESC, code
