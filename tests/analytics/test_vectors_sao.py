import numpy as np
import polars as pl
import pytest
from scipy import sparse

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.groups import group_tables, sao_groups
from patent_atlas.analytics.vectors.sao2vec import Sentences, emphasised, patent_vectors
from patent_atlas.analytics.vectors.space import WordVectors
from patent_atlas.analytics.vectors.spectral import spectral_clusters, top_code_accuracy

UNKNOWN = WordVectors([], np.zeros((0, 2), np.float32))


def stated(*saos):
    """Each triple is stated by a patent of its own."""
    slots = [sao.replace("|not ", "|").split("|") for sao in saos]
    return pl.DataFrame(slots, ["subject", "action", "object"], orient="row").with_columns(
        number=pl.int_range(pl.len()), sao=pl.Series(saos), negated=pl.Series(saos).str.contains(r"\|not ")
    )


def together(first, second, words=UNKNOWN, language="en", **options):
    return sao_groups(stated(first, second), words, language, **options)["group"].n_unique() == 1


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("pump|move|water", "pump|convey|cooling water", True),
        ("system|include|valve", "|comprise|valve", True),
        ("cooling unit|reduce|heat", "cooling device|decrease|heat", True),
        ("pump|move|water", "pump|not move|water", False),
        ("pump|move|water", "water|move|pump", False),
        ("radio|send|signal", "radio|receive|signal", False),
        ("switch|turn on|lamp", "switch|turn off|lamp", False),
        ("cell|supply|high direct voltage", "cell|supply|low direct voltage", False),
        ("pump|move|water", "small piston pump|move|hot salt water", False),
    ],
)
def test_like_groups_with_like(first, second, expected):
    assert together(first, second) is expected


def test_chinese_triples_group():
    assert together("合金|包括|稀土元素", "合金|含有|稀土元素", language="zh")
    assert not together("合金|包括|稀土元素", "合金|not 包括|稀土元素", language="zh")


def test_word_vectors_decide_whether_a_modifier_changes_the_meaning():
    words = WordVectors(["water", "fresh", "waste"], np.array([[1, 0], [1, 0.1], [-1, 1]], np.float32))
    assert together("pump|move|water", "pump|move|fresh water", words, threshold=0.8)
    assert not together("pump|move|water", "pump|move|waste water", words, threshold=0.8)


def test_the_most_stated_triple_leads_and_lone_triples_are_not_stored():
    triples = stated("fan|move|air", "fan|convey|air", "fan|convey|air", "lamp|emit|light")
    tables = group_tables(triples, sao_groups(triples, UNKNOWN, "en"), "en")
    assert tables["SAOGroup"].rows() == [("fan|convey|air", "fan convey air", False, 2, 3)]
    assert tables["SAO-IN_GROUP-SAOGroup"]["start"].to_list() == ["fan|convey|air", "fan|move|air"]


def test_a_sentence_moves_toward_the_words_of_its_triples_only():
    axes = np.eye(4, dtype=np.float32)
    words = WordVectors(["pump", "water", "tank"], axes[:3])
    triples = stated("pump|move|water").with_columns(sentence=0, row=0)
    moved, still = emphasised(Sentences(np.zeros(2, int), axes[[3, 3]], triples), words, "en")
    assert moved[0] > 0.2 and moved[1] > 0.2 and moved[2] == 0
    assert still.tolist() == [0, 0, 0, 1]


def test_a_patent_is_the_mean_of_its_sao_vectors_not_of_its_sentences():
    triples = stated("fan|move|air", "fan|convey|air", "lamp|emit|light").with_columns(
        sentence=pl.int_range(3), row=0
    )
    sentences = Sentences(np.array([0, 0, 0, 0, 1]), np.eye(5, dtype=np.float32), triples)
    words = WordVectors(["other"], np.zeros((1, 5), np.float32))
    found = patent_vectors(sentences, words, sao_groups(triples, words, "en"), "en", 2)
    assert np.allclose(found, unit_rows(np.array([[0.25, 0.25, 0.5, 0, 0], [0, 0, 0, 0, 1]])))


def test_the_eigengap_finds_the_number_of_clusters():
    truth = np.repeat(np.arange(7), 20)
    vectors = unit_rows(np.eye(7)[truth] + np.random.default_rng(0).normal(0, 0.1, (140, 7)))
    similarities = vectors @ vectors.T
    np.fill_diagonal(similarities, -np.inf)
    clusters = spectral_clusters(similarities, seed=0)
    assert len(set(clusters)) == len(set(zip(truth, clusters, strict=True))) == 7


def test_a_patent_is_right_when_its_code_is_among_its_clusters_top_five():
    codes = sparse.csr_array(np.eye(6)[[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]])
    assert top_code_accuracy(codes, np.array([0] * 11 + [1])) == 11 / 12
