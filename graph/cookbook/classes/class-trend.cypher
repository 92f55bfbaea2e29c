// How has each leading subclass's share changed?
:param {
  scheme: null, // CPC or IPC, or null for the one that is used more.
  limit: 10, // How many subclasses.
  patents: null // Patent numbers to count within, or null for all.
};
WITH coalesce($scheme, CASE
  WHEN COUNT { ()-[:IN_SECTION]->(:CPC) } >= COUNT { ()-[:IN_SECTION]->(:IPC) } THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH scheme, p.year AS year, collect(p) AS dated, count(p) AS total
UNWIND dated AS p
MATCH (p)-[:IN_SUBCLASS]->(c)
WITH scheme, c, year, total, count(p) AS patents WHERE scheme IN labels(c)
WITH c, sum(patents) AS overall, collect({year: year, patents: patents, share: 1.0 * patents / total}) AS counts
ORDER BY overall DESC, c.code LIMIT $limit
MATCH (y:Year)
WITH c, overall, y, [found IN counts WHERE found.year = y.year][0] AS found
RETURN c.code AS code, c.title AS title, y.year AS year, coalesce(found.patents, 0) AS patents,
  round(coalesce(found.share, 0.0), 3) AS share, y.complete AS complete
ORDER BY overall DESC, code, year
