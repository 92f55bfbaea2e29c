// Which subclasses are converging?
// `overlap` is the patents in both over the patents in either. Pairs are ranked by its rise, from as many
// earlier years to the recent ones.
:param {
  years: 3, // How many of the last complete years are recent. At most half of them are.
  first_year: 0, // Earlier years are left out.
  last_year: 9999, // Later years are left out.
  least: 5, // The fewest recent patents in both.
  scheme: null, // CPC or IPC, or null for the one that classifies more patents.
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
WITH COLLECT {
  MATCH (y:Year {complete: true}) WHERE $first_year <= y.year <= $last_year RETURN y.year ORDER BY y.year DESC
} AS complete
WITH complete, CASE WHEN size(complete) / 2 < $years THEN size(complete) / 2 ELSE $years END AS span
WITH complete[..span] AS recent, complete[..2 * span] AS compared, coalesce($scheme, CASE
  WHEN COUNT { MATCH (:CPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
    >= COUNT { MATCH (:IPC {level: 'section'})<-[:IN_SECTION]-(p) RETURN DISTINCT p }
  THEN 'CPC' ELSE 'IPC' END) AS scheme
MATCH (c:CPC|IPC {level: 'subclass'}) WHERE scheme IN labels(c)
MATCH (c)<-[:IN_SUBCLASS]-(p) WHERE p.year IN compared AND ($patents IS NULL OR p.number IN $patents)
WITH p, CASE WHEN p.year IN recent THEN 1 ELSE 0 END AS late, collect(c) AS classes
UNWIND classes AS a
UNWIND classes AS b
WITH a, b, sum(late) AS now, sum(1 - late) AS before
// A subclass paired with itself gives its own counts.
WITH collect(CASE WHEN a = b THEN {c: a, now: now, before: before} END) AS sizes,
  collect(CASE WHEN a.code < b.code AND now >= $least THEN {a: a, b: b, now: now, before: before} END) AS pairs
UNWIND pairs AS pair
WITH pair, [s IN sizes WHERE s.c = pair.a OR s.c = pair.b] AS own
WITH pair, 1.0 * pair.now / (own[0].now + own[1].now - pair.now) AS overlap,
  CASE pair.before WHEN 0 THEN 0.0 ELSE 1.0 * pair.before / (own[0].before + own[1].before - pair.before) END AS was
WHERE overlap > was
RETURN pair.a.code AS code, pair.b.code AS other, pair.before AS earlier_patents, pair.now AS recent_patents,
  round(was, 3) AS earlier_overlap, round(overlap, 3) AS recent_overlap,
  pair.a.title AS title, pair.b.title AS other_title
ORDER BY overlap - was DESC, code, other LIMIT $limit
