// Which patents were least like anything before them?
// A measure of wording, not of legal novelty. Off-topic patents score high too.
// Needs the opportunities job.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH p WHERE p.novelty_percentile IS NOT NULL
WITH p ORDER BY p.novelty_percentile DESC, p.novelty DESC, p.number LIMIT $limit
RETURN p.number AS number, p.year AS year, p.novelty_percentile AS percentile, p.novelty AS novelty,
  p.nearest_earlier AS nearest_earlier, p.title AS title
ORDER BY percentile DESC, novelty DESC, number
