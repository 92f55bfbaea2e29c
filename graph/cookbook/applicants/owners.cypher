// Who owns what is granted, pending or dead?
// Where the files name no current owner, the applicants stand in.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p, [(p)-[:OWNED_BY]->(a) | a] AS named
UNWIND CASE named WHEN [] THEN [(p)-[:FILED_BY]->(a) | a] ELSE named END AS holder
WITH holder, count(p) AS patents, collect(p.status) AS states
RETURN holder.name AS owner, patents,
  size([s IN states WHERE s = 'granted']) AS granted, size([s IN states WHERE s = 'pending']) AS pending,
  size([s IN states WHERE s = 'dead']) AS dead, size([s IN states WHERE s = 'unknown']) AS unknown
ORDER BY granted + pending DESC, patents DESC, owner LIMIT $limit
