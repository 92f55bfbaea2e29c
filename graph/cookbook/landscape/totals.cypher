// How many inventions does the atlas hold?
// A patent is one invention: a simple family of publications.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH collect(p) AS chosen, min(p.year) AS first_year, max(p.year) AS last_year,
  sum(COUNT { (p)-[:PUBLISHED_AS]->() }) AS publications
RETURN size(chosen) AS patents, publications,
  COUNT { UNWIND chosen AS p MATCH (p)-[:FILED_BY]->(a) RETURN DISTINCT a } AS applicants,
  COUNT { UNWIND chosen AS p MATCH (p)-[:INVENTED_BY]->(i) RETURN DISTINCT i } AS inventors,
  first_year, last_year
