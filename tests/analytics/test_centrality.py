import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import networkx as nx
import numpy as np
import polars as pl
import pytest

from patent_atlas.analytics.centrality import job
from patent_atlas.analytics.centrality.main_path import knowledge_flows, main_path
from patent_atlas.analytics.centrality.measures import centralities
from patent_atlas.analytics.coword import job as coword_job
from patent_atlas.analytics.terms import job as terms_job
from patent_atlas.errors import CannotRun
from patent_atlas.graph.schema import centrality as schema

EXACT = 10**9


def random_network(nodes, edges, seed, *, directed=False, weighted=True):
    graph = nx.gnm_random_graph(nodes, edges, seed, directed)
    graph.remove_nodes_from(list(nx.isolates(graph)))
    chance = random.Random(seed)
    for *_, data in graph.edges(data=True):
        data["weight"] = chance.uniform(0.1, 5) if weighted else 1
        data["distance"] = 1 / data["weight"]
    return graph, pl.DataFrame(list(graph.edges(data="weight")), ["start", "end", "weight"], orient="row")


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("edges", "seed"), [(1, 0), (25, 1), (35, 2), (60, 3), (200, 4)])
def test_centralities_agree_with_networkx(edges, seed, directed):
    graph, table = random_network(50, edges, seed, directed=directed, weighted=not directed)
    expected = {
        "degree": dict(graph.to_undirected().degree),
        "betweenness": nx.betweenness_centrality(graph, weight="distance"),
        "closeness": nx.closeness_centrality(graph.to_undirected(), distance="distance"),
        "pagerank": nx.pagerank(graph, tol=1e-11, max_iter=1000),
    }
    found = centralities(table, directed=directed, max_work=EXACT).table
    for name, values in expected.items():
        assert dict(found.select("node", name).rows()) == pytest.approx(values, abs=1e-6)


def test_a_sample_estimates_the_exact_values_and_repeats():
    _, table = random_network(700, 1500, 0)
    exact, sampled = centralities(table, max_work=EXACT), centralities(table, max_work=1)
    assert (exact.sources, sampled.sources) == (exact.table.height, 250)
    for name in ("betweenness", "closeness"):
        assert np.corrcoef(exact.table[name], sampled.table[name])[0, 1] > 0.9
        assert sampled.table[name].sum() == pytest.approx(exact.table[name].sum(), rel=0.05)
    assert centralities(table.reverse(), max_work=1).table.equals(sampled.table)


def flows_of(pairs):
    """Each pair is cited, citing. Names sort by date."""
    citations = pl.DataFrame(list(map(tuple, pairs)), ["cited", "number"], orient="row")
    numbers = sorted({number for pair in pairs for number in pair})
    dates = [date(2000, 1, 1) + timedelta(days) for days in range(len(numbers))]
    return knowledge_flows(citations, pl.DataFrame({"number": numbers, "date": dates}))


def test_the_main_path_as_computed_on_paper():
    # Six search paths: A or B, then C, then DF, DG or E. AC carries 3, CD 4 and DF 2.
    flows, _ = flows_of(["AC", "BC", "CD", "CE", "DF", "DG"])
    assert main_path(flows).rows() == [("A", "C", 1, 0.5), ("C", "D", 2, 0.666667), ("D", "F", 3, 0.333333)]


@pytest.mark.parametrize("seed", range(5))
def test_the_main_path_agrees_with_listing_every_path(seed):
    graph = nx.DiGraph(
        (f"{a:02}", f"{b:02}") for a, b in map(sorted, nx.gnm_random_graph(14, 30, seed).edges)
    )
    sinks = [node for node, out in graph.out_degree if not out]
    sources = [node for node, into in graph.in_degree if not into]
    paths = [list(pairwise(path)) for source in sources for path in nx.all_simple_paths(graph, source, sinks)]
    counts = Counter(edge for path in paths for edge in path)
    found = main_path(flows_of(graph.edges)[0]).select("start", "end").rows()
    assert found in paths
    assert sum(map(counts.get, found)) == max(sum(map(counts.get, path)) for path in paths)


def test_only_a_cycle_loses_its_citation_of_a_later_patent():
    flows, dropped = flows_of(["AB", "BC", "CA", "ED"])
    assert (dropped, sorted(flows.get_edgelist())) == (1, [(0, 1), (1, 2), (4, 3)])


def test_search_path_counts_do_not_overflow():
    ladder = [(f"{rung:04}{a}", f"{rung + 1:04}{b}") for rung in range(1100) for a in "xy" for b in "xy"]
    assert set(main_path(flows_of(ladder)[0])["share"]) == {0.25}


def test_citations_by_year_and_applicant(corpus_from):
    rows = [
        ("US9000001B2", "2010", "Acme", "", "A01B3/10; A01C7/20"),
        ("US9000002B2", "2010", "Brill", "", "A01B3/12; A01B3/10; A01C7/04"),
        ("US9000003B2", "2012", "Acme", "US9000001B2", "A01B"),
        ("US9000004B2", "2014", "Corvo", "US9000001B2; US9000002B2; US9000003B2", ""),
    ]
    corpus = corpus_from(
        [
            {"number": number, "filing_date": f"{year}-03-01", "applicants": name, "cites": cites, "cpc": cpc}
            for number, year, name, cites, cpc in rows
        ]
    )
    tables = job.run(corpus, {}, job.Options()).tables
    assert tables["Patent"].select(
        "citations", "self_citations", "citation_index", "main_path_step"
    ).rows() == [
        (2, 1, 1.333333, 1),
        (1, 0, 0.666667, None),
        (1, 0, 1.0, 2),
        (0, 0, None, 3),
    ]
    assert tables["Patent"]["pagerank"].arg_max() == 0
    assert tables["CPC-CO_CLASSIFIED-CPC"].rows() == [("A01B3/00", "A01C7/00", 2)]


def test_an_exports_own_counts_are_normalised_without_any_citation_list(corpus_from):
    corpus = corpus_from([{"filing_date": "2010-03-01"}] * 3)
    corpus = replace(corpus, patents=corpus.patents.with_columns(cited_by_count=pl.Series([1, 3, None])))
    patents = job.run(corpus, {}, job.Options()).tables["Patent"]
    assert patents.select("citations", "cited_by_index").rows() == [(None, 0.5), (None, 1.5)]


def test_the_sample_gives_the_declared_tables_and_tells_of_sampling(sample_corpus):
    earlier = {"terms": terms_job.run(sample_corpus, {}, terms_job.Options())}
    earlier["coword"] = coword_job.run(sample_corpus, earlier, coword_job.Options())
    result = job.run(sample_corpus, earlier, job.Options())
    for part in schema.PARTS:
        assert {found.name for found in part.properties} <= set(result.tables[part.name].columns)
    for label in ("Term", "TermCluster", "CPC", "Applicant"):
        assert result.tables[label]["pagerank"].sum() == pytest.approx(1, abs=1e-4)
    assert not any("sample" in note for note in result.notes)
    chain = pl.DataFrame(list(pairwise(map(str, range(300)))), ["start", "end"], orient="row")
    larger = replace(sample_corpus, co_applicants=chain.with_columns(patents=1))
    assert "sample of 250 of the 300" in job.run(larger, {}, job.Options(max_work=1)).notes[1]


def test_no_network_is_a_plain_reason(corpus_from):
    with pytest.raises(CannotRun, match="no network"):
        job.run(corpus_from([{"title": "Hoe"}]), {}, job.Options())


@pytest.mark.corpus
def test_real_citations_give_a_main_path(corpus_from, shared_data):
    corpus = corpus_from(shared_data / "plain" / "solar.csv")
    path = job.run(corpus, {}, job.Options()).tables["Patent-MAIN_PATH-Patent"]
    assert path.height >= 3
    assert set(path.select("end", "start").rows()) <= set(corpus.citations.select("number", "cited").rows())
