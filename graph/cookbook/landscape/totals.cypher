// How many inventions does the atlas hold?
// A patent is one invention: a simple family of publications.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH count(p) AS patents, min(p.year) AS first_year, max(p.year) AS last_year
RETURN patents,
  COUNT { MATCH (:Publication)<-[:PUBLISHED_AS]-(p) WHERE $patents IS NULL OR p.number IN $patents } AS publications,
  COUNT { MATCH (a:Applicant)<-[:FILED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents RETURN DISTINCT a } AS applicants,
  COUNT { MATCH (i:Inventor)<-[:INVENTED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents RETURN DISTINCT i } AS inventors,
  first_year, last_year
