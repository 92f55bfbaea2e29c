// Where are the openings?
// Leads to look into, not forecasts. Each list has its own scale of scores.
// Needs the opportunities job.
MATCH (o:Opportunity)
RETURN o.id AS opportunity, o.list AS list, o.rank AS rank, o.name AS name, o.score AS score, o.patents AS patents,
  COLLECT { MATCH (a:Applicant)-[r:ACTIVE_IN]->(o) RETURN a.name ORDER BY r.patents DESC, a.name LIMIT 3 }
    AS applicants,
  o.reason AS reason
ORDER BY opportunity
