"""Each topic's SAO network, laid out for a chart."""

import random
from collections.abc import Mapping

import igraph
import polars as pl

from patent_atlas.corpus import Tables

_NODES = {"topic": pl.Int64, "node": pl.Int64, "text": pl.String, "sao": pl.String, "candidate": pl.Boolean}
_EDGES = {"topic": pl.Int64, "start": pl.Int64, "end": pl.Int64, "kind": pl.String, "weight": pl.Float64}


def network_figures(networks: Mapping[int, igraph.Graph], chosen: pl.DataFrame) -> Tables:
    """`label_nodes` and `label_network`, whose `start` and `end` are the nodes' `node`."""
    nodes, edges = [], []
    for topic, graph in networks.items():
        igraph.set_random_number_generator(random.Random(0))
        places = graph.layout_fruchterman_reingold(niter=200)
        candidate = graph.vs["candidate"]
        nodes += [(topic, v.index, v["text"], v["sao"], v["candidate"], *places[v.index]) for v in graph.vs]
        edges += [
            (topic, *edge.tuple, "similar" if candidate[edge.target] else "patent", edge["weight"])
            for edge in graph.es
        ]
    placed = pl.DataFrame(nodes, _NODES | {"x": pl.Float64, "y": pl.Float64}, orient="row")
    label = pl.col("topic").replace_strict(chosen["group"], chosen["label"], return_dtype=pl.String)
    return {
        "label_nodes": placed.with_columns(
            pl.col("x", "y").round(3), chosen=pl.col("candidate") & (pl.col("text") == label)
        ),
        "label_network": pl.DataFrame(edges, _EDGES, orient="row"),
    }
