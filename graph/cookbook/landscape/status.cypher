// What is pending, granted or dead?
// A patent is granted if a member is, else pending if one is. The status is as of the newest export.
:param {
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents
WITH collect(p) AS chosen, count(p) AS total
UNWIND chosen AS p
WITH total, p.status AS status, count(p) AS patents, avg(p.year) AS mean_year
RETURN status, patents, round(1.0 * patents / total, 3) AS share, round(mean_year, 1) AS mean_year
ORDER BY patents DESC, status
