"""The main path of a citation network, by search path count (Hummon and Doreian 1989; Batagelj 2003)."""

from itertools import pairwise

import igraph
import polars as pl

STEPS = {"start": pl.String, "end": pl.String, "step": pl.Int64, "share": pl.Float64}


def knowledge_flows(citations: pl.DataFrame, patents: pl.DataFrame) -> tuple[igraph.Graph, int]:
    """An acyclic graph from cited to citing patent, oldest first, and how many citations that cost.

    Within a cycle, a patent's citations of later patents (by date, then number) are dropped.
    """
    involved = pl.concat([citations["number"], citations["cited"]]).to_frame("number")
    numbers = patents.join(involved, on="number", how="semi").sort("date", "number", nulls_last=True)[
        "number"
    ]
    rows = pl.col("cited", "number").replace_strict(numbers, range(numbers.len()), return_dtype=pl.Int64)
    flows = citations.select(rows).sort("cited", "number").rows()
    cycle = (
        igraph.Graph(n=numbers.len(), edges=flows, directed=True).connected_components("strong").membership
    )
    kept = [(cited, citing) for cited, citing in flows if cycle[cited] != cycle[citing] or cited < citing]
    graph = igraph.Graph(
        n=numbers.len(), edges=kept, directed=True, vertex_attrs={"number": numbers.to_list()}
    )
    return graph, len(flows) - len(kept)


def main_path(flows: igraph.Graph) -> pl.DataFrame:
    """start, end, step, share: the path from a source to a sink whose search path counts add up to most.

    Counts are Python's integers, since they grow exponentially with the network's depth.
    """
    if not flows.ecount():
        return pl.DataFrame(schema=STEPS)
    order = flows.topological_sorting()
    before, after = flows.get_adjlist("in"), flows.get_adjlist("out")
    from_sources, to_sinks = _paths_to(order, before), _paths_to(order[::-1], after)
    total = sum(to_sinks[node] for node in order if after[node] and not before[node])
    best, previous = [0] * len(order), {}
    for node in order:
        for cited in before[node]:
            weight = best[cited] + from_sources[cited] * to_sinks[node]
            if weight > best[node]:
                best[node], previous[node] = weight, cited
    path = [best.index(max(best))]
    while path[-1] in previous:
        path.append(previous[path[-1]])
    numbers = flows.vs["number"]
    steps = [
        (numbers[cited], numbers[citing], step, round(from_sources[cited] * to_sinks[citing] / total, 6))
        for step, (cited, citing) in enumerate(pairwise(reversed(path)), 1)
    ]
    return pl.DataFrame(steps, STEPS, orient="row")


def _paths_to(order: list[int], leading_in: list[list[int]]) -> list[int]:
    """How many paths reach each node from the nodes that nothing leads into."""
    counts = [0] * len(order)
    for node in order:
        counts[node] = sum(counts[other] for other in leading_in[node]) or 1
    return counts
