from dataclasses import replace
from itertools import combinations

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.analytics.coword import job
from patent_atlas.analytics.coword.links import overlapping_pairs
from patent_atlas.analytics.coword.membership import coulter_clusters
from patent_atlas.analytics.coword.network import with_places
from patent_atlas.analytics.terms import job as terms_job
from patent_atlas.corpus import Result
from patent_atlas.errors import CannotRun
from patent_atlas.graph.schema import coword as schema

LINKS, MEMBERS, ARROWS = (
    "Term-CO_OCCURS-Term",
    "Term-IN_CLUSTER-TermCluster",
    "TermCluster-LINKS_TO-TermCluster",
)


def clustered(corpus, patents, **options):
    """Run the job on patents that are given as their terms."""
    numbers = [f"P{at:03}" for at in range(len(patents))]
    mentions = [(number, term, 1) for number, terms in zip(numbers, patents, strict=True) for term in terms]
    table = pl.DataFrame({"number": numbers}).with_columns(year=2020, mined=True)
    earlier = {
        "terms": Result(
            {"Patent-MENTIONS-Term": pl.DataFrame(mentions, ["start", "end", "count"], orient="row")}, []
        )
    }
    return job.run(replace(corpus, patents=table), earlier, job.Options(**options)).tables


@pytest.fixture(scope="module")
def worked(sample_corpus):
    """Every term is in 20 patents, so a link of n patents has the equivalence n² / 400.

    With at most 3 terms and 2 links in a cluster:
    1. ab (10) starts. Of its ring, bc (8) beats ad (6) and fills it. ac (2) is left over.
    2. de (9) starts, then ef (5). ad (6) is external and reaches this saturation: 2 is secondary.
    3. gh (7) starts, then hi (4). cg (3) and fi (2) fall short of 4: 3 is principal, like 1.
    4. jk (3) has only kl (1), which is below the least co-occurrence: 4 is isolated and l is left out.
    """
    together = {"ab": 10, "de": 9, "bc": 8, "gh": 7, "ad": 6, "ef": 5, "hi": 4, "cg": 3, "jk": 3}
    together |= {"ac": 2, "fi": 2, "kl": 1}
    patents = [pair for pair, count in together.items() for _ in range(count)]
    patents += [term for term in "abcdefghijkl" for _ in range(20 - "".join(patents).count(term))]
    return lambda **options: clustered(sample_corpus, patents, max_terms=3, max_links=2, **options)


@pytest.mark.parametrize("method", ["paper", "coulter"])
def test_the_worked_example(worked, method):
    tables = worked(method=method, external_links=0)
    members = tables[MEMBERS].group_by("end").agg(pl.col("start").sort().str.join())
    assert dict(members.rows()) == {1: "abc", 2: "def", 3: "ghi", 4: "jk"}
    assert tables["TermCluster"].select(
        "id", "name", "ceiling", "saturation", "role", "subdomain"
    ).rows() == [
        (1, "b, a, c", 100 / 400, 64 / 400, "principal", 1),
        (2, "e, d, f", 81 / 400, 25 / 400, "secondary", 1),
        (3, "h, g, i", 49 / 400, 16 / 400, "principal", 1),
        (4, "j, k", 9 / 400, 9 / 400, "isolated", None),
    ]
    assert tables[ARROWS].rows() == [(1, 2, 1), (1, 3, 1), (3, 1, 1), (3, 2, 1)]
    kinds = {start + end: kind for start, end, kind in tables[LINKS].select("start", "end", "kind").rows()}
    assert (kinds["ab"], kinds["ad"], kinds["ac"]) == ("internal", "external", "unused")


def test_callons_measures_in_the_worked_example(worked):
    clusters = worked(method="paper")["TermCluster"]
    assert clusters["centrality"].to_list() == [10 * n / 400 for n in (36 + 9, 36 + 4, 9 + 4, 0)]
    assert clusters["density"][0] == pytest.approx(100 * (100 + 64) / 400 / 3)
    assert clusters["quadrant"].to_list() == ["motor"] * 2 + ["emerging or declining"] * 2
    assert clusters["patents"][0] == 60 - 10 - 8 - 2


def test_an_edge_needs_more_external_links_than_the_threshold(worked):
    tables = worked(external_links=1)
    assert tables[ARROWS].is_empty()
    assert set(tables["TermCluster"]["role"]) == {"isolated"}


def test_leiden_places_even_the_loose_term(worked):
    cluster = dict(worked(method="leiden")[MEMBERS].select("start", "end").rows())
    assert len(cluster) == 12
    assert cluster["l"] == cluster["k"] != cluster["a"]


def links_of(pairs):
    return pl.DataFrame(list(pairs), ["start", "end"], orient="row").with_columns(mutual=True)


def test_growth_is_breadth_first():
    members, _ = coulter_clusters(links_of([(0, 1), (1, 2), (2, 3), (0, 4)]), max_terms=4, max_links=9)
    assert set(members["term"]) == {0, 1, 2, 4}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(list(combinations(range(12), 2))), min_size=1, unique=True))
def test_clusters_keep_their_caps_and_leave_no_link_unclaimed(pairs):
    members, links = coulter_clusters(links_of(pairs), max_terms=4, max_links=4)
    assert members["term"].is_unique().all()
    assert members["cluster"].value_counts()["count"].max() <= 4
    assert links.filter(kind="internal")["start_cluster"].value_counts()["count"].max() <= 4
    assert links.filter(pl.col("start_cluster").is_null(), pl.col("end_cluster").is_null()).is_empty()


def test_a_crossroads_holds_three_clusters_together():
    edges = pl.DataFrame([(1, 2), (3, 4), (3, 5), (3, 6), (6, 7)], ["earlier", "later"], orient="row")
    places = with_places(pl.DataFrame({"cluster": range(1, 9)}), edges)
    assert places.filter("crossroads")["cluster"].to_list() == [3]
    assert places["subdomain"].to_list() == [2, 2, 1, 1, 1, 1, 1, None]


def test_overlapping_terms():
    terms = pl.Series(["cache line", "line buffer", "dirty cache line", "frame buffer"])
    assert {(a, b) for a, b in overlapping_pairs(terms, "en").rows() if a < b} == {(0, 1), (0, 2), (1, 2)}


def test_a_hub_keeps_its_links_but_only_mutual_ones_build_clusters(sample_corpus):
    links = clustered(sample_corpus, ["ha"] * 4 + ["hb"] * 3 + ["hc"] * 2, links_per_term=1)[LINKS]
    assert links.select("start", "kind").rows() == [("a", "internal"), ("b", "unused"), ("c", "unused")]


def test_near_duplicates_make_no_link(corpus_from):
    text = "A hoe blade cuts weed roots while a gauge wheel follows the soil and a camera steers the linkage."
    corpus = corpus_from([{"abstract": f"{text} It weeds {crop}."} for crop in ("maize", "beet", "leek")])
    earlier = {"terms": terms_job.run(corpus, {}, terms_job.Options())}
    assert job.run(corpus, earlier, job.Options(method="paper")).tables[LINKS]["count"].max() == 3
    with pytest.raises(CannotRun, match="No two technical terms"):
        job.run(corpus, earlier, job.Options())


def test_no_terms_is_a_plain_reason(sample_corpus):
    with pytest.raises(CannotRun, match="no technical terms"):
        job.run(sample_corpus, {}, job.Options())


@pytest.mark.parametrize("method", ["coulter", "paper", "leiden"])
def test_the_sample_gives_the_declared_tables_in_any_row_order(sample_corpus, method):
    terms = terms_job.run(sample_corpus, {}, terms_job.Options())
    tables = job.run(sample_corpus, {"terms": terms}, job.Options(method=method)).tables
    for part in schema.PARTS:
        assert {found.name for found in part.properties} <= set(tables[part.name].columns)
    backwards = Result({name: table.reverse() for name, table in terms.tables.items()}, [])
    again = job.run(sample_corpus, {"terms": backwards}, job.Options(method=method)).tables
    assert all(table.equals(again[name]) for name, table in tables.items())


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["gpu.csv", "hydrogen-zh.csv"])
def test_real_clusters_cover_the_terms_and_fill_every_role(corpus_from, shared_data, name):
    corpus = corpus_from(shared_data / "plain" / name)
    terms = terms_job.run(corpus, {}, terms_job.Options())
    clusters = job.run(corpus, {"terms": terms}, job.Options()).tables["TermCluster"]
    assert clusters["size"].sum() >= 0.65 * terms.tables["Term"]["technical"].sum()
    assert min(clusters.filter(role=role).height for role in job.ROLES) >= 3
