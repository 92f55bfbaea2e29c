"""A network as GraphML or GEXF for Gephi, or as VOSviewer's JSON."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import networkx as nx

from patent_atlas.app.exports.networks import Network
from patent_atlas.errors import InputError

FEWEST_VOSVIEWER_ITEMS = 3
MOST_VOSVIEWER_CLUSTERS = 1_000
_WEIGHTS = {"patents": "Patents", "citations": "Citations", "terms": "Terms"}
_SCORES = {
    "mean_year": "Mean year",
    "year": "Year",
    "first_year": "First year",
    "citation_index": "Citation index",
    "betweenness": "Betweenness",
}


def write_network(network: Network, format: str, path: Path) -> None:
    if network.nodes.is_empty():
        raise InputError(
            f"The {network.name} network is empty: it needs {network.needs}. Try another --network."
        )
    graph = network.as_networkx()
    with path.open("wb") as file:
        if format == "graphml":
            nx.write_graphml(graph, file)
        elif format == "gexf":
            nx.write_gexf(graph, file)
        else:
            file.write(json.dumps({"network": _vosviewer(network, graph)}, ensure_ascii=False).encode())


def _vosviewer(network: Network, graph: nx.Graph) -> dict[str, Any]:
    """Its links have no direction, and it lays the map out itself. It shows a description as HTML, so has none."""
    if len(graph) < FEWEST_VOSVIEWER_ITEMS:
        raise InputError(
            f"VOSviewer needs at least {FEWEST_VOSVIEWER_ITEMS} items, and the {network.name} network has "
            f"{len(graph)}. Try another --network, or export it as gexf."
        )
    graph = graph.to_undirected()
    ids = {node: at for at, node in enumerate(graph, 1)}
    clusters = _clusters(graph, network.grouping)
    known = [column.name for column in network.nodes if column.null_count() < len(column)]
    items = [
        {
            "id": ids[node],
            "label": found.get("label", node),
            "cluster": clusters[node],
            "weights": {title: found.get(name, 0) for name, title in _WEIGHTS.items() if name in known},
            "scores": {title: found[name] for name, title in _SCORES.items() if name in found},
        }
        for node, found in graph.nodes(data=True)
    ]
    links = [
        {"source_id": ids[source], "target_id": ids[target], "strength": weight}
        for source, target, weight in graph.edges(data="weight")
        if source != target and weight > 0
    ]
    return {"items": items, "links": links}


def _clusters(graph: nx.Graph, grouping: str | None) -> dict[str, int]:
    """Groups numbered from 1 for the largest. Nodes in no group come last, and the smallest share number 1000."""
    if grouping:
        groups = dict(graph.nodes(data=grouping))
    else:
        groups = {node: at for at, part in enumerate(nx.connected_components(graph)) for node in part}
    sizes = Counter(groups.values())
    ranked = sorted(sizes, key=lambda group: (group is None, -sizes[group], group))
    numbers = {group: min(rank, MOST_VOSVIEWER_CLUSTERS) for rank, group in enumerate(ranked, 1)}
    return {node: numbers[group] for node, group in groups.items()}
