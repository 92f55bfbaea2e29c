// Which terms are rising?
// A term's share of the patents in the recent years is set against its share in as many years before. `z` is the
// difference in standard errors: among thousands of terms, chance alone gives a few of about 3.
// Needs the terms job.
:param {
  years: 3, // How many of the last complete years are recent. At most half of them are.
  first_year: 0, // Earlier years are left out.
  last_year: 9999, // Later years are left out.
  least: 3, // The fewest recent patents.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH COLLECT {
  MATCH (y:Year {complete: true}) WHERE $first_year <= y.year <= $last_year RETURN y.year ORDER BY y.year DESC
} AS complete
WITH complete, CASE WHEN size(complete) / 2 < $years THEN size(complete) / 2 ELSE $years END AS span
WITH complete[..span] AS recent, complete[..2 * span] AS compared
MATCH (p:Patent) WHERE p.year IN compared AND ($patents IS NULL OR p.number IN $patents)
WITH p, CASE WHEN p.year IN recent THEN 1 ELSE 0 END AS late
WITH collect({p: p, late: late}) AS rows, sum(late) AS all_now, sum(1 - late) AS all_before
WHERE all_now > 0 AND all_before > 0
CALL (rows) {
  UNWIND rows AS row
  WITH row.p AS p, row.late AS late
  MATCH (p)-[:MENTIONS]->(t)
  RETURN t, sum(late) AS now, count(*) AS either
}
WITH t, now, either - now AS before, all_now, all_before, 1.0 * either / (all_now + all_before) AS pooled
WHERE now >= $least AND pooled < 1
WITH t, now, before, 1.0 * now / all_now AS recent_share, 1.0 * before / all_before AS earlier_share,
  sqrt(pooled * (1 - pooled) * (1.0 / all_now + 1.0 / all_before)) AS error
WHERE recent_share > earlier_share
RETURN t.name AS term, before AS earlier_patents, now AS recent_patents, round(earlier_share, 4) AS earlier_share,
  round(recent_share, 4) AS recent_share, round((recent_share - earlier_share) / error, 2) AS z
ORDER BY z DESC, term LIMIT $limit
