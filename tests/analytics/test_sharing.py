import gc
import weakref
from dataclasses import replace

import polars as pl
from polars.testing import assert_frame_equal

from patent_atlas.analytics import matrices
from patent_atlas.analytics.duplicates import duplicate_groups
from patent_atlas.analytics.naming.spelling import spelling_of
from patent_atlas.app.jobs import JOBS


def analysed(corpus, *names):
    results = {}
    for name in names:
        results[name] = JOBS[name].run(corpus, results, JOBS[name].options({}))
    return results


def test_what_is_derived_from_a_corpus_is_its_own_and_goes_with_it(sample_corpus):
    corpus = replace(sample_corpus)
    assert spelling_of(corpus) is spelling_of(corpus) is not spelling_of(sample_corpus)
    kept = weakref.ref(spelling_of(corpus))
    del corpus
    gc.collect()
    assert kept() is None


def test_the_size_of_a_block_changes_no_result(sample_corpus, monkeypatch):
    jobs = ("terms", "vectors", "coword", "opportunities")
    whole = analysed(sample_corpus, *jobs)
    monkeypatch.setattr(matrices, "BLOCK", 97)
    for job, result in analysed(replace(sample_corpus), *jobs).items():
        for name, table in result.tables.items():
            assert_frame_equal(table, whole[job].tables[name], check_exact=True)


def test_a_topic_quotes_and_ranks_near_duplicates_once(corpus_from):
    pump = (
        "A scroll compressor compresses the refrigerant. A finned evaporator absorbs ambient heat in the {}."
    )
    others = ["A buffer tank stores hot water.", "A defrost valve melts ice.", "A quiet fan moves air."]
    abstracts = [*(pump.format(place) for place in ("mine", "harbour", "kitchen", "clinic")), *others]
    corpus = corpus_from([{"title": "Heat pump", "abstract": abstract} for abstract in abstracts])
    copies = duplicate_groups(corpus).filter(pl.col("group").is_duplicated())["number"].to_list()
    topics = JOBS["topics"]
    tables = topics.run(corpus, analysed(corpus, "vectors"), topics.options({"count": 1})).tables
    ranked = tables["Patent-IN_TOPIC-Topic"].sort("rank")
    assert len(copies) == 4
    assert ranked["rank"].to_list() == list(range(1, 8))
    assert set(ranked["start"][4:]) < set(copies)
    assert ranked["weight"][:4].is_sorted(descending=True)
    assert len(set(tables["Topic"]["summary_patents"][0]) & set(copies)) == 1
