"""The first of Coulter's two passes, after "Mining Technical Topic Networks from Chinese Patents", §2.3.

The second pass needs no search: every link between two clusters is an external link.
"""

from collections import defaultdict

import polars as pl

Ends = list[tuple[int, int]]


def internal_links(links: pl.DataFrame, *, max_terms: int, max_links: int) -> pl.Series:
    """For each link, given strongest first, the cluster that it is internal to, or null.

    Clusters are numbered from 1 as they are found.
    """
    ends: Ends = links.select("start", "end").rows()
    links_of = defaultdict(list)
    for link, pair in enumerate(ends):
        for term in pair:
            links_of[term].append(link)
    clusters: list[int | None] = [None] * len(ends)
    withdrawn: set[int] = set()
    found = 0
    for seed, pair in enumerate(ends):
        if not withdrawn.isdisjoint(pair):
            continue
        terms, inside = _grown(seed, ends, links_of, withdrawn, max_terms, max_links)
        withdrawn |= terms
        found += 1
        for link in inside:
            clusters[link] = found
    return pl.Series(clusters, dtype=pl.Int64)


def _grown(
    seed: int, ends: Ends, links_of: dict[int, list[int]], withdrawn: set[int], max_terms: int, max_links: int
) -> tuple[set[int], set[int]]:
    """Breadth first from the seed link, and strongest first within each ring of terms."""
    terms, inside = set(ends[seed]), {seed}
    ring = set(terms)
    while ring:
        reached = set(terms)
        for link in sorted({link for term in ring for link in links_of[term]} - inside):
            if len(inside) == max_links:
                return terms, inside
            new = set(ends[link]) - terms
            if withdrawn.isdisjoint(new) and len(terms) + len(new) <= max_terms:
                terms |= new
                inside.add(link)
        ring = terms - reached
    return terms, inside
