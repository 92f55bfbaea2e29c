import polars as pl
import pytest

from patent_atlas.app import findings
from patent_atlas.app.views import clusters, landscape, roadmap, topics
from patent_atlas.app.views.shifts import share_shifts
from patent_atlas.app.wording import percent, spans


def years(*patents, incomplete=()):
    table = pl.DataFrame({"year": range(2010, 2010 + len(patents)), "patents": patents})
    return table.with_columns(complete=~pl.col("year").is_in(list(incomplete)))


def shifts(before, after):
    topic = range(1, len(before) + 1)
    return share_shifts(
        pl.DataFrame({"topic": topic, "name": list("ABCD"[: len(before)]), "before": before, "after": after})
    )


def test_data_that_many_patents_lack_is_named():
    def said(*shares):
        names = ["A date", "An applicant", "Text that was mined", "Claims"]
        return findings.missing(pl.DataFrame({"name": names, "share": shares}))

    assert said(0.95, 0.0, 1.0, 0.5) == ""
    assert said(0.58, 0.14, 1.0, 0.5).startswith("The files give no date for 42% and no applicant for 86% of")


def test_incomplete_years_make_no_decline_and_no_peak():
    assert findings.trend(years(900, 40, 60, 90, 110, 30, 2, incomplete=[2010, 2015, 2016])) == (
        "Patents per year rose by 100%, from an average of 50 in 2011–2012 to 100 in 2013–2014. "
        "The busiest complete year was 2014, with 110. 2015–2016 are incomplete and left out."
    )


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (years(100, 40), "Patents per year fell by 60%, from 100 in 2010 to 40 in 2011."),
        (
            years(20, 30),
            "Patents per year went from 20 in 2010 to 30 in 2011, which is no clear rise or fall.",
        ),
        (years(1, 9), "No trend can be given from 1 patent in 2010 and 9 in 2011."),
        (years(50, 90, incomplete=[2011]), "The patents span fewer than two complete years"),
        (years(0, 0, 0, 50, 50, 0), "Patents per year went from 50 in 2013 to 50 in 2014"),
    ],
)
def test_a_trend_claims_no_more_than_the_counts_show(given, said):
    assert findings.trend(given).startswith(said)


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([9, 5, 4, 1], "A has the most patents: 9, or 45% of all. Next come B (5) and C (4)."),
        ([9, 5, 4, 4], "A has the most patents: 9, or 45% of all. Next comes B (5)."),
        ([9], "A has the most patents: 9, or 45% of all."),
        ([5, 5, 2, 2], "The applicants with the most patents are A (5) and B (5)."),
        ([1, 1, 1, 1], "No applicant leads: none has more than 1 patent."),
    ],
)
def test_level_applicants_are_named_together_or_not_at_all(counts, said):
    assert (
        findings.leaders(pl.DataFrame({"name": list("ABCD"[: len(counts)]), "patents": counts}), 20) == said
    )


def test_the_same_shares_are_a_shift_only_with_enough_patents():
    assert shifts([4, 8, 8], [8, 4, 8])["shift"].to_list() == [None, None, None]
    assert shifts([40, 80, 80], [80, 40, 80])["shift"].to_list() == ["rising", "falling", None]
    assert shifts([0, 0], [30, 5])["shift"].to_list() == [None, None]


def test_moving_topics_are_named_with_their_years_and_shares():
    assert findings.moving_topics(shifts([40, 80, 80], [80, 40, 80]), years(200, 200)) == (
        "Between 2010 and 2011, the share of patents rose most in “A” (from 20% to 40%). "
        "It fell most in “B” (from 40% to 20%)."
    )
    assert findings.moving_topics(shifts([20, 21], [21, 20]), years(41, 41)).startswith("No topic's share")
    assert findings.moving_topics(shifts([2, 1], [1, 2]), years(3, 3)) == ""


@pytest.mark.parametrize(
    ("low", "said"),
    [
        (1.4, "3.0 times as often as chance (95% interval 1.4 to 5.0), but were not shown"),
        (0.9, "did not clearly beat chance"),
    ],
)
def test_leads_come_with_their_track_record(low, said):
    leads = pl.DataFrame({"list": ["emerging", "unusual"], "name": ["seal", "kite"]})
    record = pl.DataFrame({"method": ["emerging"], "outcome": "held", "lift": 3.0, "low": low, "high": 5.0})
    assert said in findings.leads(leads, record)
    assert findings.leads(leads, None) == (
        "Emerging terms to look into: “seal”. The atlas is too short or too small to test such picks."
    )


def test_a_lineage_that_came_and_went_is_not_among_the_youngest():
    table = pl.DataFrame(
        {
            "id": [1, 2, 3],
            "period": [2, 2, 3],
            "lineage": [1, 2, 2],
            "lineage_name": ["Kites", "Seals", "Seals"],
        }
        | {
            "events": [["born", "ended"], ["born"], ["continuing"]],
            "size": 9,
            "first_year": 2020,
            "last_year": 2020,
        }
    )
    assert findings.youngest_lineages(table).endswith("still going: “Seals” (2020).")


def test_wording():
    assert spans([2004, 2005, 2006, 2009, 2024, 2025]) == "2004–2006, 2009 and 2024–2025"
    assert list(map(percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_the_samples_findings_agree_with_its_graph(sample_atlas):
    [(patents, publications)] = sample_atlas.query(
        "RETURN COUNT { (:Patent) }, COUNT { (:Publication) }"
    ).rows()
    found = findings.findings(sample_atlas)
    assert found[0].startswith(f"The landscape holds {patents} patents ({publications} publications)")
    assert any("rose most in" in sentence and "pollinat" in sentence.lower() for sentence in found)


def test_a_filter_on_years_makes_no_growth_and_no_newcomers(sample_atlas):
    chosen = sample_atlas.query("MATCH (p:Patent) WHERE p.year >= 2020 RETURN p.number AS n")["n"].to_list()
    found = " ".join(findings.findings(sample_atlas, chosen))
    assert f"holds {len(chosen)} patents" in found
    assert "in 2020–2021 to" in found
    assert "Newcomers" not in found
    assert findings.findings(sample_atlas, []) == ["There are no patents."]


def test_every_view_counts_within_the_filter(sample_atlas):
    everything = topics.map_points(sample_atlas)["number"].to_list()
    chosen = everything[::9]
    assert topics.map_points(sample_atlas, chosen)["number"].to_list() == chosen
    for view in (landscape.filings, landscape.statuses, topics.topics, topics.topic_years):
        assert view(sample_atlas, chosen)["patents"].sum() == len(chosen)
    assert roadmap.roadmap(sample_atlas, chosen)[0]["size"].sum() == len(chosen)
    assert roadmap.roadmap(sample_atlas, everything)[0].equals(roadmap.roadmap(sample_atlas)[0])
    assert clusters.clusters(sample_atlas, everything)[0].equals(clusters.clusters(sample_atlas)[0])
