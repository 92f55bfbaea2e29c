// Where is protection sought?
// A patent counts once at each office of its family, so the shares can add up to more than 1.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH collect(p) AS chosen, count(p) AS total
UNWIND chosen AS p
UNWIND p.markets AS office
WITH total, office, count(p) AS patents, sum(CASE WHEN p.origin <> office THEN 1 ELSE 0 END) AS from_elsewhere
RETURN office, patents, round(1.0 * patents / total, 3) AS share, from_elsewhere
ORDER BY patents DESC, office
