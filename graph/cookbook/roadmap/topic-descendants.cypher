// What became of a topic?
// A row for each link on the roadmap that leads from the period topic.
// Needs the roadmap job.
:param {
  period_topic: null // An id or name from `lineages`, or null for the earliest that has any.
};
MATCH (t:PeriodTopic)
WHERE $period_topic IS NULL OR toLower(toString($period_topic)) IN [toString(t.id), toLower(t.name)]
WITH t ORDER BY EXISTS { (t)-[:EVOLVES_TO|RESUMES_AS]->() } DESC, t.period, t.id LIMIT 1
MATCH (t)-[:EVOLVES_TO|RESUMES_AS*0..]->(near)
WITH DISTINCT near
MATCH (near)-[r:EVOLVES_TO|RESUMES_AS]->(far:PeriodTopic)
RETURN far.id AS descendant, far.name AS name, far.first_year AS first_year, far.last_year AS last_year,
  far.size AS patents, near.id AS came_from, near.name AS came_from_name, r.similarity AS similarity,
  r.shared_terms[..5] AS shared_terms
ORDER BY first_year, descendant, came_from
