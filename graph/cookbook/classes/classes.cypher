// Which subclasses are the patents in?
// A patent counts once in each of its subclasses, so the shares can add up to more than 1.
:param {
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH count(p) AS total
WITH total, coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (c:CPC|IPC {level: 'subclass'}) WHERE scheme IN labels(c)
WITH *, COUNT { MATCH (c)<-[:IN_SUBCLASS]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS patents
WHERE patents > 0
RETURN scheme, c.code AS code, c.title AS title, patents, round(1.0 * patents / total, 3) AS share
ORDER BY patents DESC, code LIMIT $limit
