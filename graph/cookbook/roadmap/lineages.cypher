// How did the topics of each period follow one another?
// A lineage is a chain of period topics.
// Needs the roadmap job.
MATCH (t:PeriodTopic)
RETURN t.lineage AS lineage, t.lineage_name AS lineage_name, t.id AS period_topic, t.name AS name,
  t.first_year AS first_year, t.last_year AS last_year, t.size AS patents, round(t.share, 3) AS share,
  t.events AS events
ORDER BY lineage, first_year, period_topic
