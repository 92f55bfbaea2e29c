// How has each leading applicant's filing changed?
:param {
  limit: 10, // How many applicants.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)<-[:FILED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH a, count(p) AS total, collect(p.year) AS years
ORDER BY total DESC, a.name LIMIT $limit
MATCH (y:Year)
RETURN a.name AS applicant, y.year AS year, size([filed IN years WHERE filed = y.year]) AS patents,
  y.complete AS complete
ORDER BY total DESC, applicant, year
