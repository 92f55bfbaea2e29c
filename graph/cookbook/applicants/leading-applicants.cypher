// Who files the most?
// `patents` counts a joint filing for each applicant, and `fractional` shares it out among them.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH count(p) AS total
MATCH (a:Applicant)<-[:FILED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH total, p, collect(a) AS filers
UNWIND filers AS a
WITH total, a, count(p) AS patents, sum(1.0 / size(filers)) AS fractional, min(p.year) AS first_year,
  max(p.year) AS last_year
RETURN a.name AS applicant, patents, round(fractional, 2) AS fractional, round(1.0 * patents / total, 3) AS share,
  first_year, last_year
ORDER BY patents DESC, applicant LIMIT $limit
