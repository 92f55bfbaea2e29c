// Which stages has the field gone through?
// An atlas whose periods are alike has none.
// Needs the roadmap job.
MATCH (s:Stage)
RETURN s.id AS stage, s.name AS name, s.first_year AS first_year, s.last_year AS last_year, s.reason AS reason
ORDER BY stage
