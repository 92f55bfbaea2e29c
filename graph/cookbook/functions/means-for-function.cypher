// Which means achieve a function?
// Denied statements are left out.
:param {
  action: "detect", // A verb in its base form.
  object: "", // A word or phrase in what is acted on, or empty for anything.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH toLower($action) AS action, toLower($object) AS object
MATCH (s:SAO) WHERE s.id CONTAINS '|' + action
WITH s, action, object
WHERE (action IN ['', s.action] OR s.action STARTS WITH action + ' ') AND s.subject <> '' AND NOT s.negated
  // Chinese has no spaces between words.
  AND ' ' + s.object CONTAINS CASE WHEN object >= '一' THEN object ELSE ' ' + object END
MATCH (s)<-[r:STATES]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH s.subject AS means, p, min(r.sentences[0]) AS sentence
ORDER BY p.number
WITH means, count(p) AS patents, min(p.year) AS first_year, max(p.year) AS last_year,
  collect([p.number, sentence])[0] AS example
RETURN means, patents, first_year, last_year, example[0] AS number, example[1] AS sentence
ORDER BY patents DESC, means LIMIT $limit
