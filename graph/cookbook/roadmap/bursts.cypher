// What surged, and when?
// Needs the roadmap job.
:param {
  kind: null, // term, topic, class or applicant, or null for all.
  limit: 20 // The most rows.
};
MATCH (b:Burst) WHERE $kind IS NULL OR b.kind = toLower($kind)
RETURN b.kind AS kind, b.name AS name, b.first_year AS first_year, b.last_year AS last_year, b.ongoing AS ongoing,
  b.patents AS patents, round(b.share, 3) AS share, round(b.other_share, 3) AS other_share, b.strength AS strength
ORDER BY b.id LIMIT $limit
