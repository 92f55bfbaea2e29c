from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from patent_atlas.analytics.communities import by_size
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.bag import bag_of_saos
from patent_atlas.analytics.topics.label_metrics import discrimination
from patent_atlas.analytics.topics.lda import Lda
from patent_atlas.analytics.topics.leiden import find_topics
from patent_atlas.analytics.topics.renaming import matched_names
from patent_atlas.analytics.topics.rouge import rouge_l, rouge_n
from patent_atlas.analytics.topics.sao_lda import count_curve

quick = settings(derandomize=True, max_examples=25, deadline=None)


def planted(groups, size):
    truth = np.repeat(np.arange(groups), size)
    return unit_rows(
        np.eye(groups)[truth] + np.random.default_rng(0).normal(0, 0.05, (len(truth), groups))
    ), truth


def planted_bag():
    truth = np.repeat(np.arange(5), 60)
    return sparse.csr_array(
        np.random.default_rng(0).poisson(np.repeat(np.eye(5), 10, axis=1)[truth]).astype(float)
    ), truth


def test_groups_are_numbered_from_the_largest():
    assert by_size(np.array([7, 3, 3, 9, 5, 5])).tolist() == [2, 0, 0, 3, 1, 1]


def test_planted_topics_are_found():
    vectors, truth = planted(12, 40)
    assert adjusted_rand_score(truth, find_topics(vectors, None, 0)) == 1


def test_no_more_than_forty_topics_are_chosen_and_none_is_torn():
    vectors, truth = planted(50, 25)
    topics = find_topics(vectors, None, 0)
    assert topics.max() + 1 == 40
    assert len(set(zip(truth, topics, strict=True))) == 50


@quick
@given(st.integers(1, 25), st.integers(1, 25), st.integers(1, 25))
def test_any_count_is_met_even_among_equal_vectors(size, kinds, count):
    vectors = unit_rows(np.random.default_rng(size).normal(size=(kinds, 4)))[np.arange(size) % kinds]
    assert set(find_topics(vectors, min(count, size), 0)) == set(range(min(count, size)))


def test_lda_finds_planted_topics():
    bag, truth = planted_bag()
    model = Lda.fit(bag, 5, 0)
    assert adjusted_rand_score(truth, model.mixtures.argmax(axis=1)) > 0.95
    assert 10 < model.perplexity(bag) < 15


def test_the_curve_finds_the_planted_count_unless_one_is_given():
    meanings = np.repeat(np.eye(5, dtype=np.float32), 10, axis=0)
    chosen = [
        count_curve(planted_bag()[0], meanings, count, 0).filter("chosen")["topics"].item()
        for count in (None, 4)
    ]
    assert chosen == [5, 4]


def test_a_rare_triple_backs_off_to_its_group_then_its_pairs():
    stated = [("fan", "cool", "chip")] * 3 + [("blower", "cool", "chip")] * 2
    stated += [(subject, "seal", "lid") for subject in ("wax", "tape", "glue", "foam", "cork")]
    stated += [("pin", "hold", "gear")]
    triples = pl.DataFrame(stated, ["subject", "action", "object"], orient="row").with_columns(
        number=pl.int_range(pl.len()), sao=pl.concat_str(pl.all(), separator="|"), negated=False
    )
    corpus = SimpleNamespace(triples=triples, mined=triples.select("number"), language="en")
    bag, tokens = bag_of_saos(corpus, pl.DataFrame({"start": ["blower|cool|chip"], "end": ["fan|cool|chip"]}))
    assert dict(zip(tokens, bag.sum(axis=0), strict=True)) == {"fan|cool|chip": 5, "|seal|lid": 5}


def test_a_name_goes_to_the_best_overlap_once():
    topic_of = dict(zip("abcdefghij", [1] * 6 + [2] * 4, strict=True))
    saved = {"Close": list("abcde"), "Looser": list("abc"), "Split": list("fghz"), "Speck": ["a"]}
    assert matched_names(saved, topic_of) == {1: "Close", 2: "Split"}
    assert matched_names({"Speck": ["a"]}, topic_of) == {}


def test_rouge_n_by_hand():
    assert rouge_n("aab", "abcd", 1) == pytest.approx(2 * 2 / 7)
    assert rouge_n("aab", "abcd", 2) == pytest.approx(2 * 1 / 5)


@quick
@given(st.text("abc", max_size=12), st.text("abc", min_size=1, max_size=12))
def test_rouge_l_agrees_with_the_plain_table(summary, reference):
    table = np.zeros((len(summary) + 1, len(reference) + 1))
    for i, j in np.ndindex(len(summary), len(reference)):
        table[i + 1, j + 1] = max(
            table[i, j] + (summary[i] == reference[j]), table[i, j + 1], table[i + 1, j]
        )
    assert rouge_l(summary, reference) == pytest.approx(2 * table[-1, -1] / (len(summary) + len(reference)))


def test_discrimination_by_hand():
    assert discrimination(np.array([[1, 0], [-1, 0], [0, 1]])) == pytest.approx(2 / 3)
    assert discrimination(np.array([[1, 0]])) is None
