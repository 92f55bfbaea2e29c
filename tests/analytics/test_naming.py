from dataclasses import replace

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_score

from patent_atlas.analytics.naming.namer import Namer
from patent_atlas.analytics.naming.network import centralities, sao_network
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.analytics.naming.summary import representatives, silhouette
from patent_atlas.analytics.vectors import blend

quick = settings(derandomize=True, max_examples=25, deadline=None)

PLACES = ["mine", "harbour", "kitchen", "stadium", "clinic", "quarry"]
FIELDS = {
    1: ("Ray tracing", "The traversal circuit tests a bounding volume. Ray tracing lights the {}."),
    2: (
        "LiDAR calibration",
        "The LiDAR sensor scans a target board. LiDAR calibration guides two GPUs in the {}.",
    ),
    3: ("Heat pumps", "The scroll compressor compresses a refrigerant. Heat pumps warm the {}."),
}


@pytest.fixture(scope="module")
def corpus(corpus_from):
    return corpus_from(
        [
            {
                "title": f"{title} for a {place}",
                "abstract": f"The invention provides a method. {text.format(place)}",
            }
            for title, text in FIELDS.values()
            for place in PLACES
        ]
    )


@pytest.fixture(scope="module")
def groups(corpus):
    return corpus.mined.select("number", group=pl.int_range(pl.len()) // len(PLACES) + 1)


def test_names_are_the_fields_own_phrases_as_the_texts_spell_them(corpus, groups):
    assert Namer(corpus, groups).names().rows() == [(group, title) for group, (title, _) in FIELDS.items()]


def test_labels_read_as_functions_and_the_best_score_is_chosen(corpus, groups):
    labels = Namer(corpus, groups).labels(blend.fit(corpus).patents)
    for (group, label), subjects in zip(
        labels.chosen.rows(), ["traversal|ray", "LiDAR", "scroll|heat"], strict=True
    ):
        own = labels.candidates.filter(group=group)
        assert label.startswith(tuple(subjects.split("|")))
        assert own.filter("chosen").select("text", "score").rows() == [(label, own["score"].max())]
    parts = labels.candidates.select(pl.sum_horizontal("degree", "betweenness", "closeness")).to_series()
    assert np.allclose(parts, labels.candidates["score"])
    assert not labels.candidates["text"].str.contains("invention").any()
    assert labels.summaries.join(
        corpus.sentences, left_on=["number", "sentence"], right_on=["number", "text"], how="anti"
    ).is_empty()


def test_terms_mark_their_group_out_and_can_be_limited(corpus, groups):
    namer = Namer(corpus, groups)
    top = namer.terms(30).filter(group=3)
    assert "scroll compressor" in top["term"]
    assert "kitchen" not in top.head(5)["term"]
    limited = namer.terms(among=pl.Series(["heat pump", "absent"]))
    assert limited.select("group", "term", "patents", "rank").rows() == [(3, "heat pump", 6, 1)]


def test_twin_groups_get_different_names_unless_their_scopes_differ(corpus, groups):
    twins = pl.concat([groups.filter(group=1).with_columns(group=pl.lit(each)) for each in range(30)])
    assert Namer(corpus, twins).names()["name"].str.to_lowercase().is_unique().all()
    assert set(Namer(corpus, twins.with_columns(scope="group")).names()["name"]) == {"Ray tracing"}


def test_a_given_name_is_kept_and_no_other_group_takes_it(corpus, groups):
    names = Namer(corpus, groups).names(given={3: "RAY TRACING"})["name"]
    assert names[2] == "RAY TRACING"
    assert names[0].lower() != "ray tracing"


def test_groups_without_triples_or_patents_are_no_error(corpus, groups):
    vectors = blend.fit(corpus).patents
    silent = Namer(replace(corpus, triples=corpus.triples.clear()), groups)
    assert silent.labels(vectors).chosen["label"].to_list() == ["", "", ""]
    nobody = Namer(corpus, groups.clear())
    assert [len(each) for each in (nobody.names(), nobody.terms(), nobody.labels(vectors).chosen)] == [
        0,
        0,
        0,
    ]


def test_spelling_follows_the_texts(corpus):
    spelling = Spelling(corpus)
    assert spelling.phrase("gpu lidar sensor") == "GPU LiDAR sensor"
    assert [spelling.plural(each) for each in ("heat pump", "ray tracing")] == ["heat pumps", "ray tracing"]
    assert spelling.clause("gpu", "apply to", "mesh") == "GPU applies to mesh"
    assert spelling.clause("valve", "pass", "gas") == "valve passes gas"
    assert spelling.clause("valve", "pass", "gas", negated=True) == "valve does not pass gas"


@pytest.mark.parametrize("clusters", [3, 4, 6])
def test_one_representative_comes_from_each_planted_cluster(clusters):
    points = np.repeat(np.eye(clusters), 6, axis=0) + np.random.default_rng(0).normal(
        0, 0.03, (6 * clusters, clusters)
    )
    assert sorted(representatives(points, np.ones(len(points))) // 6) == list(range(clusters))


@quick
@given(st.integers(0, 10_000))
def test_silhouette_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    points, clusters = random.random((12, 3)), np.append(np.arange(4), random.integers(3, size=8))
    assert silhouette(cdist(points, points), clusters) == pytest.approx(silhouette_score(points, clusters))


@quick
@given(st.integers(0, 10_000))
def test_centralities_agree_with_networkx(seed):
    random = np.random.default_rng(seed)
    cosines = random.random((9, 3)) * 0.7
    graph = sao_network(random.random((9, 9)) < 0.1, cosines)
    assert graph.degree(range(9, 12)) == (cosines >= 0.5).sum(axis=0).tolist()
    measures = [
        each(graph.to_networkx())
        for each in (nx.degree_centrality, nx.betweenness_centrality, nx.closeness_centrality)
    ]
    expected = [[measure[node] for measure in measures] for node in range(9, 12)]
    assert np.allclose(centralities(graph, range(9, 12)), expected, atol=1e-6)


def test_chinese_names_and_labels_have_no_spaces_and_keep_their_formulas(corpus_from):
    fields = {"LaNi5合金": "吸收氢气", "石墨烯薄膜": "阻挡水汽"}
    rows = [
        {
            "title": f"一种{thing}及其制备方法",
            "abstract": f"本发明公开了一种{thing}。所述{thing}能够{does}。该产品适合{place}。",
        }
        for thing, does in fields.items()
        for place in ("矿山", "港口", "厨房", "医院")
    ]
    corpus = corpus_from(rows)
    namer = Namer(corpus, corpus.mined.select("number", group=pl.int_range(pl.len()) // 4))
    assert namer.names()["name"].to_list() == list(fields)
    assert namer.labels(blend.fit(corpus).patents).chosen["label"].to_list() == list(
        map("".join, fields.items())
    )


def test_a_name_neither_extends_another_nor_starts_with_a_stranded_participle(corpus, groups):
    def named(term):
        swapped = pl.col("terms").list.eval(pl.element().replace("heat pump", term))
        return Namer(replace(corpus, sentences=corpus.sentences.with_columns(swapped)), groups).names()[
            "name"
        ]

    assert named("compact heat pump")[2] == "Compact heat pumps"
    assert not named("based heat pump")[2].startswith("Based")
    assert "tracing" not in named("ray tracing pump")[2]
