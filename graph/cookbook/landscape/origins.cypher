// Where do the inventions come from?
// The origin is the office of the earliest priority. It is empty where the files give no priorities.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH collect(p) AS chosen, count(p) AS total
UNWIND chosen AS p
WITH total, p.origin AS origin, count(p) AS patents, sum(CASE WHEN size(p.markets) > 1 THEN 1 ELSE 0 END) AS abroad
RETURN origin, patents, round(1.0 * patents / total, 3) AS share, abroad AS at_several_offices
ORDER BY patents DESC, origin
