// How has each leading subclass's share changed?
:param {
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 10, // How many subclasses.
  patents: null // Patent numbers to count within, or null for all.
};
WITH coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (c:CPC|IPC {level: 'subclass'}) WHERE scheme IN labels(c)
WITH c, COLLECT { MATCH (c)<-[:IN_SUBCLASS]-(p) WHERE $patents IS NULL OR p.number IN $patents RETURN p.year } AS years
WHERE years <> []
WITH c, years ORDER BY size(years) DESC, c.code LIMIT $limit
WITH collect({c: c, years: years}) AS leading
MATCH (y:Year)
WITH *, COUNT { MATCH (p:Patent {year: y.year}) WHERE $patents IS NULL OR p.number IN $patents } AS total
UNWIND leading AS row
WITH row.c AS c, size(row.years) AS overall, y, total, size([year IN row.years WHERE year = y.year]) AS patents
RETURN c.code AS code, c.title AS title, y.year AS year, patents,
  CASE WHEN total > 0 THEN round(1.0 * patents / total, 3) END AS share, y.complete AS complete
ORDER BY overall DESC, code, year
