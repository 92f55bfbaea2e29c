import networkx as nx
import pytest


def test_a_second_run_replaces_the_clusters_and_centralities(atlas, write_csv, sample_rows, graph_of):
    atlas.build(write_csv(sample_rows))
    first = graph_of(atlas)
    atlas.analyze("coword", method="leiden", min_count=1, external_links=0)
    assert graph_of(atlas) != first
    atlas.analyze("coword")
    assert graph_of(atlas) == first


def test_stored_centralities_are_those_of_the_stored_network(sample_atlas):
    with sample_atlas.reading() as database:
        links = database.read("MATCH (a:Term)-[r:CO_OCCURS]->(b) RETURN a.name, b.name, r.distinct_count")
        ranks = database.read("MATCH (t:Term) WHERE t.pagerank IS NOT NULL RETURN t.name, t.pagerank")
        miscounted = database.read(
            "MATCH (a:Term)-[r:CO_OCCURS]->(b) "
            "WHERE r.count <> COUNT { (a)<-[:MENTIONS]-()-[:MENTIONS]->(b) } RETURN a.name"
        )
    graph = nx.Graph()
    graph.add_weighted_edges_from(map(tuple, links))
    assert len(graph) > 100
    assert dict(map(tuple, ranks)) == pytest.approx(nx.pagerank(graph, tol=1e-10), abs=1e-6)
    assert not miscounted
