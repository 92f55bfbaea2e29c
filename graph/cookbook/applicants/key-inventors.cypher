// Who are the key inventors, and whom do they invent for?
// Two people with the same name are one inventor.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (i:Inventor)<-[:INVENTED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH i, count(p) AS patents
ORDER BY patents DESC, i.name LIMIT $limit
MATCH (i)<-[:INVENTED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH i, patents, collect(p) AS theirs, min(p.year) AS first_year, max(p.year) AS last_year
RETURN i.name AS inventor, patents, first_year, last_year, COLLECT {
    UNWIND theirs AS p MATCH (p)-[:FILED_BY]->(a)
    WITH a, count(p) AS filed RETURN a.name ORDER BY filed DESC, a.name LIMIT 3
  } AS applicants
ORDER BY patents DESC, inventor
