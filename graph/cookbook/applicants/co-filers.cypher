// Who files together?
// Partners are named together on one publication. Their patents are those that both filed.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)-[:FILED_WITH]-(b:Applicant) WHERE a.name < b.name
WITH a, collect(b) AS partners
MATCH (a)<-[:FILED_BY]-(p:Patent)-[:FILED_BY]->(b) WHERE b IN partners AND ($patents IS NULL OR p.number IN $patents)
RETURN a.name AS applicant, b.name AS partner, count(p) AS patents, min(p.year) AS first_year,
  max(p.year) AS last_year
ORDER BY patents DESC, applicant, partner LIMIT $limit
