// Which main groups lie under a class?
:param {
  code: null, // A section, class or subclass, or null for all.
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (c:CPC|IPC) WHERE scheme IN labels(c) AND c.code STARTS WITH coalesce($code, '') AND c.code CONTAINS '/'
WITH scheme, split(c.code, '/')[0] + '/00' AS code, collect(c) AS members
WITH scheme, code, members, COUNT {
    UNWIND members AS c MATCH (c)<-[:CLASSIFIED_AS]-(p)
    WITH DISTINCT p WHERE $patents IS NULL OR p.number IN $patents RETURN p
  } AS patents
WHERE patents > 0
RETURN scheme, code, [c IN members WHERE c.code = code][0].title AS title, patents
ORDER BY patents DESC, code LIMIT $limit
