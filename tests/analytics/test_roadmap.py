"""The roadmap job, on the sample's known story and on odd atlases."""

from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from patent_atlas.analytics.roadmap import evaluation, job, leiden
from patent_atlas.analytics.roadmap.periods import timeline
from patent_atlas.app.jobs import JOBS
from patent_atlas.errors import CannotRun
from patent_atlas.graph.schema import PARTS
from patent_atlas.graph.tables import conform

YEAR = pl.col("year")
LINKS = "PeriodTopic-EVOLVES_TO-PeriodTopic"
SPRAYING, DRIFT, DOCKS = "B64D1/18", "B05B5/025", "B67D7/02"
IMAGING, HOEING, GUIDED = "G01J3/2823", "A01B39/18", "A01M21/02"
WIRE, POLLINATION, PICKING, BATTERIES, BARNS = "G05D1/0265", "A01H1/027", "A01D46/30", "B64U50/30", "A01K1/12"


def groundwork(corpus):
    earlier = {}
    for name in JOBS["roadmap"].needs:
        try:
            earlier[name] = JOBS[name].run(corpus, earlier, JOBS[name].options({}))
        except CannotRun:
            continue
    return earlier


def roadmap(corpus, earlier, **options):
    result = job.run(corpus, earlier, job.Options(**options))
    return replace(
        result, tables={part.name: conform(part, result.tables[part.name]) for part in PARTS["roadmap"]}
    )


def redated(corpus, year=YEAR, complete=True):
    patents = corpus.patents.with_columns(year=year.cast(pl.Int64))
    years = pl.DataFrame({"year": pl.int_range(1990, 2030, eager=True)}).with_columns(complete=complete)
    return replace(corpus, patents=patents, years=years)


@pytest.fixture(scope="module")
def earlier(sample_corpus):
    return groundwork(sample_corpus)


@pytest.fixture(scope="module")
def result(sample_corpus, earlier):
    return roadmap(sample_corpus, earlier)


@pytest.fixture(scope="module")
def story(sample_corpus, result):
    """Each period topic, by the first code of most of its patents and its first year."""
    first_codes = sample_corpus.classes.filter("main", scheme="CPC").select("code", start="number")
    members = result.tables["Patent-IN_PERIOD_TOPIC-PeriodTopic"].join(first_codes, on="start")
    codes = members.group_by(id="end").agg(pl.col("code").mode().min())
    topics = result.tables["PeriodTopic"].join(codes, on="id").sort("size")
    return {(topic["code"], topic["first_year"]): topic for topic in topics.rows(named=True)}


def test_thin_years_are_joined_into_periods(result):
    periods = result.figures["periods"].select("first_year", "last_year", "patents").rows()
    assert periods == [(2012, 2014, 81), (2015, 2017, 81), (2018, 2020, 81), (2021, 2023, 91)]


def test_the_split_and_the_merge_are_found(result, story):
    links = result.tables[LINKS]
    parent, child = story[SPRAYING, 2015], story[GUIDED, 2018]
    assert set(links.filter(start=parent["id"])["end"]) == {
        story[code, 2018]["id"] for code in (DRIFT, DOCKS)
    }
    assert set(links.filter(end=child["id"])["start"]) == {
        story[code, 2015]["id"] for code in (IMAGING, HOEING)
    }
    assert "split" in parent["events"]
    assert "merged" in child["events"]
    assert "hoe blade" in links.filter(start=story[HOEING, 2015]["id"])["shared_terms"].item()


def test_the_fade_and_the_late_arrival_are_found(story):
    assert story[WIRE, 2015]["events"] == ["continuing", "ended"]
    assert story[POLLINATION, 2021]["events"] == ["born"]
    assert "pollinat" in story[POLLINATION, 2021]["name"].lower()


@pytest.mark.parametrize("code", [PICKING, BATTERIES, BARNS])
def test_a_steady_technology_is_one_uneventful_lineage(result, story, code):
    chain = [story[code, year] for year in (2012, 2015, 2018, 2021)]
    assert [topic["events"] for topic in chain] == [["continuing"]] * 4
    [lineage] = {topic["lineage"] for topic in chain}
    assert result.figures["lineages"].filter(lineage=lineage)["trend"].item() == "steady"
    assert result.tables[LINKS].filter(start=chain[0]["id"])["main"].item()


def test_a_topic_has_its_classes_and_its_overall_topic(result, story, earlier):
    topic = story[POLLINATION, 2021]
    assert {"A01H", "A01H1/00"} <= set(
        result.tables["PeriodTopic-HAS_CLASS-CPC"].filter(start=topic["id"])["end"]
    )
    nearest = result.tables["PeriodTopic-NEAREST_TOPIC-Topic"].filter(start=topic["id"])["end"].item()
    assert "pollinat" in earlier["topics"].tables["Topic"].filter(id=nearest)["name"].item().lower()
    assert len(topic["terms"]) == 20
    assert topic["label"]


def test_classes_rise_and_fall_with_the_story(result):
    trends = dict(result.tables["CPC"].select("code", "trend").rows())
    assert [trends[code] for code in ("A01H", "G05D", "A01K")] == ["growing", "declining", "steady"]
    assert result.figures["class_shares"].filter(scheme="CPC", code="D")["share"].to_list() == [0] * 12


def test_the_late_arrival_bursts_in_every_kind(result):
    late = result.tables["Burst"].filter("ongoing", pl.col("first_year") >= 2021)
    assert set(late["kind"]) == {"term", "topic", "class", "applicant"}
    assert late.filter(name="A01H").select("patents", "other_share").row(0) == (15, 0)


def test_incomplete_years_get_topics_but_no_births_ends_bursts_or_growth(sample_corpus, earlier):
    found = roadmap(redated(sample_corpus, complete=pl.col("year") <= 2017), earlier).tables
    assert found["PeriodTopic"]["size"].sum() == len(sample_corpus.mined)
    assert not {"born", "ended"} & set(found["PeriodTopic"]["events"].explode())
    assert found["Burst"].is_empty()
    assert "growing" not in found["CPC"]["trend"]


def test_a_topic_that_skips_a_period_resumes(sample_corpus, earlier):
    picking = sample_corpus.classes.filter("main", code=PICKING)["number"].implode()
    hidden = pl.col("number").is_in(picking) & pl.col("year").is_between(2015, 2017)
    result = roadmap(redated(sample_corpus, pl.when(~hidden).then("year")), earlier, period=3)
    members = result.tables["Patent-IN_PERIOD_TOPIC-PeriodTopic"]
    start = members.filter(pl.col("start").is_in(picking))["end"].min()
    end = result.tables["PeriodTopic-RESUMES_AS-PeriodTopic"].filter(start=start)["end"].item()
    paused, resumed = result.tables["PeriodTopic"][[start - 1, end - 1]].rows(named=True)
    assert (paused["events"], resumed["events"]) == (["paused"], ["resumed"])
    assert paused["lineage"] == resumed["lineage"]
    assert result.notes[-1].endswith("want of a date: 10.")


def test_a_function_that_goes_on_without_a_link_is_a_change_of_means(sample_corpus, earlier, result, story):
    members = result.tables["Patent-IN_PERIOD_TOPIC-PeriodTopic"]

    def changes(*topics):
        stating = members.filter(pl.col("end").is_in([topic["id"] for topic in topics]))["start"]
        first = pl.col("number").is_in(stating.implode()) & pl.col("number").is_first_distinct()
        said = {"action": "deter", "object": "wild boar", "kind": "function", "negated": False}
        triples = sample_corpus.triples.with_columns(
            pl.when(first).then(pl.lit(value)).otherwise(slot).alias(slot) for slot, value in said.items()
        )
        found = roadmap(replace(sample_corpus, triples=triples), earlier).tables
        return (
            found["PeriodTopic-CHANGES_MEANS_TO-PeriodTopic"]
            .filter(function="deter boar")["start", "end"]
            .rows()
        )

    old, new = story[WIRE, 2015], story[PICKING, 2018]
    assert changes(old, new) == [(old["id"], new["id"])]
    assert changes(old, new, story[PICKING, 2015]) == []


def test_codes_do_not_shape_the_roadmap(sample_corpus, earlier, result):
    bare = replace(
        sample_corpus, classes=sample_corpus.classes.clear(), applicants=sample_corpus.applicants.clear()
    )
    found = roadmap(bare, earlier).tables
    for name in ("PeriodTopic", LINKS):
        assert_frame_equal(found[name], result.tables[name], check_exact=True)
    assert found["CPC"].is_empty()


def test_empty_years_are_skipped(sample_corpus):
    spread = redated(sample_corpus, pl.col("year").replace({2012: 1995}))
    periods = timeline(spread, 5).periods.select("period", "first_year", "last_year").rows()
    assert periods == [(1, 1995, 1995), (2, 2013, 2014), (3, 2015, 2019), (4, 2020, 2023)]


@pytest.mark.parametrize(
    ("year", "period", "reason"),
    [
        (pl.lit(2020), None, "is from 2020"),
        (pl.lit(None), None, "text and a date"),
        (pl.col("year"), 20, "shorter"),
    ],
)
def test_one_period_is_no_roadmap(sample_corpus, earlier, year, period, reason):
    with pytest.raises(CannotRun, match=reason):
        roadmap(redated(sample_corpus, year), earlier, period=period)


@pytest.mark.parametrize("method", ["leiden", "bert-lda"])
@pytest.mark.parametrize("complete", [True, False])
@pytest.mark.parametrize("titles", [["Gear", "Lamp"], ["A pump moves water through a hose"] * 10])
def test_a_tiny_atlas_has_a_topic_for_each_year(corpus_from, method, complete, titles):
    rows = [{"title": title, "priority_date": f"{2000 + 2 * at}-06-01"} for at, title in enumerate(titles)]
    corpus = redated(corpus_from(rows), complete=complete)
    result = roadmap(corpus, groundwork(corpus), method=method, period=1)
    assert result.tables["PeriodTopic"]["size"].to_list() == [1] * len(titles)
    assert any(note.startswith("No stages") for note in result.notes)


def test_the_papers_method_links_at_a_half(sample_corpus, earlier):
    result = roadmap(sample_corpus, earlier, method="bert-lda")
    assert result.tables[LINKS]["similarity"].min() >= 0.5
    chosen = result.figures["perplexity"].filter("chosen")["topics"]
    assert chosen.to_list() == result.figures["periods"]["topics"].to_list()


def test_evaluation_measures_both_methods(sample_corpus, earlier):
    shape, likeness = evaluation.evaluate(sample_corpus, earlier).values()
    assert shape["method"].to_list() == ["leiden", "bert-lda"]
    assert likeness["auc"][0] > 0.95


@pytest.mark.corpus
def test_links_agree_with_the_codes_of_gpu_patents(shared_data, corpus_from):
    corpus = corpus_from(shared_data / "plain" / "gpu.csv")
    draft = leiden.fit(corpus, groundwork(corpus), timeline(corpus, None))
    shape, likeness = evaluation.shape(draft), evaluation.agreement(corpus, draft)
    assert likeness["ratio"] >= 3
    assert likeness["auc"] >= 0.9
    assert shape["median_size"] >= 10
    assert 0.6 <= shape["with_predecessor"] <= 0.95
    assert max(shape["merges"], shape["splits"]) <= 0.3
