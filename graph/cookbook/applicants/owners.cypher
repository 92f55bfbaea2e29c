// Who owns what is granted, pending or dead?
// Where the files name no current owner, the applicants stand in.
:param {
  limit: 20, // The most rows.
  patents: null // Patent numbers to count within, or null for all.
};
MATCH (a:Applicant)<-[r:OWNED_BY|FILED_BY]-(p) WHERE $patents IS NULL OR p.number IN $patents
WITH p, collect(CASE type(r) WHEN 'OWNED_BY' THEN a END) AS named, collect(a) AS anyone
UNWIND CASE named WHEN [] THEN anyone ELSE named END AS holder
WITH holder, count(p) AS patents, collect(p.status) AS states
RETURN holder.name AS owner, patents,
  size([s IN states WHERE s = 'granted']) AS granted, size([s IN states WHERE s = 'pending']) AS pending,
  size([s IN states WHERE s = 'dead']) AS dead, size([s IN states WHERE s = 'unknown']) AS unknown
ORDER BY granted + pending DESC, patents DESC, owner LIMIT $limit
