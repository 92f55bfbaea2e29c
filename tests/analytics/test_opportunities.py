from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy import sparse
from sklearn.neighbors import LocalOutlierFactor

from patent_atlas.analytics.elbow import elbow
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.opportunities import job, novelty
from patent_atlas.analytics.opportunities.ranking import joined, picks
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.analytics.opportunities.unusual import outlier_factors
from patent_atlas.analytics.terms import job as terms
from patent_atlas.analytics.topics import job as topics
from patent_atlas.analytics.vectors import job as vectors
from patent_atlas.errors import CannotRun
from patent_atlas.graph.schema import Annotation, Node
from patent_atlas.graph.schema.opportunities import PARTS

RARE_IDEAS = {"mycelium composite", "cold plasma", "larval chewing"}


def results_before(corpus, jobs=(terms, vectors)):
    earlier = {}
    for each in jobs:
        earlier[each.__name__.split(".")[-2]] = each.run(corpus, earlier, each.Options())
    return earlier


def run(corpus, **options):
    return job.run(corpus, results_before(corpus), job.Options(**options))


def listed(result, name):
    return result.tables["Opportunity"].filter(list=name)


def assert_fits_the_schema(result):
    assert set(result.tables) == {part.name for part in PARTS}
    for part in PARTS:
        keys = {Node: ["id"], Annotation: ["number"]}.get(type(part), ["start", "end"])
        table = result.tables[part.name]
        assert set(table.columns) == {*keys, *(each.name for each in part.properties)}
        assert not table.select(keys).is_duplicated().any()
        assert not any(table[key].has_nulls() for key in keys)


@pytest.fixture(scope="module")
def earlier(sample_corpus):
    return results_before(sample_corpus, (terms, vectors, topics))


@pytest.fixture(scope="module")
def found(sample_corpus, earlier):
    return job.run(sample_corpus, earlier, job.Options())


def test_tables_fit_the_schema(found):
    assert_fits_the_schema(found)
    assert all(len(table) for table in found.tables.values())


def test_unusual_list_is_the_samples_rare_ideas(found):
    unusual = listed(found, "unusual")
    assert set(unusual["terms"].list.first().head(3)) == RARE_IDEAS
    assert unusual.head(3).select("patents", "applicants").rows() == [(4, 4)] * 3


def test_newest_technology_leads_the_emerging_list(found):
    first = listed(found, "emerging").row(0, named=True)
    assert "pollinat" in " ".join(first["terms"])
    assert first["first_year"] == 2021
    assert first["functions"]


def test_decoys_and_dead_technology_are_no_leads(found):
    said = " ".join(found.tables["Opportunity"]["terms"].explode())
    assert not any(word in said for word in ("kite", "falcon", "nose", "boundary wire"))


def test_score_is_the_product_of_its_parts(found):
    for score, parts in found.tables["Opportunity"].select("score", "part_scores").iter_rows():
        assert score == pytest.approx(np.prod(parts), rel=0.01)


def test_evidence_is_a_sentence_of_the_patent_with_one_of_the_terms(found, sample_corpus):
    evidence = found.tables["Opportunity-EVIDENCED_BY-Patent"]
    said = sample_corpus.sentences.select(end="number", sentence="text", said="terms")
    checked = (
        evidence.join(found.tables["Opportunity"].select("terms", start="id"), on="start")
        .join(said, on=["end", "sentence"])
        .filter(pl.col("said").list.set_intersection("terms").list.len() > 0)
    )
    assert checked.n_unique(["start", "end"]) == len(evidence)


def test_nearest_topic_of_a_whole_technology_is_its_own(found, earlier):
    patents = found.tables["Opportunity-EVIDENCED_BY-Patent"].filter(start=1)["end"]
    homes = earlier["topics"].tables["Patent-IN_TOPIC-Topic"].filter(pl.col("start").is_in(patents.implode()))
    assert found.tables["Opportunity-NEAREST_TOPIC-Topic"].filter(start=1)["end"][0] == homes["end"].mode()[0]


def test_every_cell_of_the_matrix_opens_to_its_patents(found):
    behind = found.figures["matrix_evidence"].group_by("means", "function").len()
    cells = found.figures["matrix"].filter(pl.col("patents") > 0).select("means", "function", "patents")
    assert set(behind.rows()) == set(cells.rows())


def test_two_runs_agree(found, sample_corpus, earlier):
    again = job.run(replace(sample_corpus), earlier, job.Options())
    assert again.notes == found.notes
    for name, table in {**found.tables, **found.figures}.items():
        assert_frame_equal({**again.tables, **again.figures}[name], table, check_exact=True)


@pytest.mark.parametrize(
    ("owners", "eligible"),
    [
        (["A", "B", "C", "D"], True),
        (["A", "A", "A", "A"], False),
        (["A", "A", "B", "B"], False),
        (["A", "A;B", "A;C", "A;D"], False),
    ],
)
def test_a_lead_needs_several_independent_applicants(sample_corpus, owners, eligible):
    users = sample_corpus.candidates.filter(term="cold plasma")["number"]
    theirs = pl.DataFrame({"number": users, "applicant": [each.split(";") for each in owners]})
    others = sample_corpus.applicants.join(theirs, on="number", how="anti")
    corpus = replace(sample_corpus, applicants=pl.concat([others, theirs.explode("applicant")]))
    assert Snapshot.of(corpus, pl.Series(["cold plasma"])).eligible.tolist() == [eligible]


def test_one_firms_atlas_has_leads_but_its_batches_are_none(sample_corpus):
    corpus = replace(sample_corpus, applicants=sample_corpus.mined.select("number", applicant=pl.lit("A")))
    assert len(corpus.candidates.filter(term="falcon kite")) == 4
    assert Snapshot.of(corpus, pl.Series(["cold plasma", "falcon kite"])).eligible.tolist() == [True, False]


def test_picks_skip_what_higher_picks_mostly_cover():
    uses = sparse.csr_array([[1, 1, 1, 0, 0, 0], [0, 1, 1, 1, 0, 0], [0, 0, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1]])
    assert picks(range(4), uses) == [0, 2, 3]
    assert picks(range(4), uses, 2) == [0, 2]


def test_near_synonyms_join_though_no_patent_has_both():
    uses = sparse.csr_array(np.eye(3))
    assert joined([0, 1, 2], uses, unit_rows(np.array([[1, 0], [0, 1], [1, 0.1]])), 5) == [[0, 2], [1]]


def test_outlier_factors_are_scikit_learns():
    model = LocalOutlierFactor(7).fit(np.random.default_rng(0).normal(size=(60, 3)))
    distances, neighbours = model.kneighbors()
    assert outlier_factors(neighbours, distances) == pytest.approx(-model.negative_outlier_factor_)


def test_gap_is_a_function_that_only_the_like_means_serve(corpus_from):
    deeds = {
        "infrared camera": ["counts lambs", "detects nests"],
        "stereo camera": ["counts lambs", "detects nests"],
        "thermal camera": ["counts lambs"],
        "hydraulic pump": ["lifts bales", "tips trailers", "raises ploughs"],
        "rotary blade": ["cuts grass", "trims hedges", "chops straw"],
        "diesel burner": ["dries grain", "heats greenhouses", "warms water"],
    }
    rows = [
        {"title": "Farm tool", "abstract": f"The {means} {deed}."}
        for means, done in deeds.items()
        for deed in done * 2
    ]
    result = run(corpus_from(rows))
    [gap] = result.tables["Gap"].to_dicts()
    assert gap["name"] == "Thermal camera to detect nest"
    assert set(gap["similar_means"]) == {"infrared camera", "stereo camera"}
    assert result.tables["Gap-EVIDENCED_BY-Patent"]["sentence"].str.contains("detects nests").all()
    assert result.figures["matrix"].drop_nulls("gap").rows() == [("thermal camera", "detect nest", 0, 1)]

    filed = {"title": "Drone", "abstract": "A drone detects nests. It has a thermal camera."}
    assert run(corpus_from([*rows, filed])).tables["Gap"].is_empty()


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(0, 12), max_size=60), st.integers(2, 20))
def test_nearest_earlier_equals_a_full_search(days, leaf):
    days = np.array(sorted(days), np.int32)
    rows = unit_rows(np.random.default_rng(0).normal(size=(len(days), 6)))
    full = np.pad(
        np.where(days[:, None] > days, rows @ rows.T, -np.inf), ((0, 0), (0, 5)), constant_values=-np.inf
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(novelty, "LEAF", leaf)
        cosines = novelty.nearest_earlier(rows, days)[1]
    assert np.allclose(cosines, -np.sort(-full, axis=1)[:, :5], atol=0.002)


def test_first_patent_of_an_idea_is_novel_and_later_ones_point_back(found, sample_corpus):
    idea = sample_corpus.candidates.filter(term="mycelium composite").join(sample_corpus.patents, on="number")
    idea = idea.join(found.tables["Patent"], on="number").sort("date")
    assert idea["novelty_percentile"][0] > 90
    assert idea["novelty"].arg_max() == 0
    assert idea["nearest_earlier"][1] == idea["number"][0]


def test_elbow():
    assert elbow(range(1, 7), [100.0, 55, 12, 10, 8, 7]) == 3
    assert elbow([1], [0.0]) == 1


def test_papers_method(sample_corpus, earlier):
    result = job.run(sample_corpus, earlier, job.Options(method="outliers"))
    assert_fits_the_schema(result)
    plane = result.figures["plane"].join(result.figures["lof_spread"], on="subset")
    assert plane["subset"].n_unique() == 3
    beyond = pl.max_horizontal(pl.col("lof") - pl.col("high"), pl.col("low") - pl.col("lof"))
    assert plane.filter(beyond.abs() > 1e-4).select((pl.col("outlier") == (beyond > 0)).all()).item()
    assert (plane["outlier"] == plane["cluster"].is_not_null()).all()
    clusters = result.figures["clusters"]
    assert result.figures["elbow"].filter("chosen")["k"].sum() == len(clusters)
    others = result.figures["heat_map"].filter(pl.col("start") != pl.col("end"))
    means = others.group_by("start").agg(pl.mean("similarity"))["similarity"].sort(descending=True)
    assert listed(result, "outliers")["score"].to_list() == pytest.approx(means.head(3).to_list(), abs=1e-5)


ONE = {
    "title": "Seed drill",
    "abstract": "A seed drill places seeds in a furrow.",
    "priority_date": "2020-01-01",
}


@pytest.mark.parametrize("rows", [[ONE], [ONE] * 10, [{"title": "Plough"}]], ids=["one", "copies", "title"])
def test_tiny_atlas_has_no_leads_and_says_so(corpus_from, rows):
    corpus = corpus_from(rows)
    result = run(corpus)
    assert_fits_the_schema(result)
    assert result.notes[0].startswith("Leads: none")
    assert "no track record" in result.notes[1]
    with pytest.raises(CannotRun, match="nouns"):
        run(corpus, method="outliers")


@pytest.mark.parametrize("day", [None, date(2020, 1, 1)], ids=["no dates", "one day"])
def test_atlas_without_history_still_has_unusual_leads(sample_corpus, earlier, day):
    patents = sample_corpus.patents.with_columns(date=pl.lit(day, pl.Date))
    corpus = replace(
        sample_corpus,
        patents=patents.with_columns(year=pl.col("date").dt.year()),
        applicants=sample_corpus.applicants.clear(),
    )
    result = job.run(corpus, earlier, job.Options())
    assert set(result.tables["Opportunity"]["list"]) == {"unusual"}
    assert set(result.tables["Opportunity"]["terms"].list.first()) >= RARE_IDEAS
    assert result.tables["Patent"].is_empty()
    assert "backtest" not in result.figures


def test_atlas_without_terms_cannot_run(sample_corpus):
    with pytest.raises(CannotRun, match="terms"):
        job.run(sample_corpus, {}, job.Options())
