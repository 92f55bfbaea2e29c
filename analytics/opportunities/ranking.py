"""From scored terms to picks that don't repeat each other, and to leads with their near-synonyms joined."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.corpus import Vectors

PICKS = 50
SYNONYM_COSINE = 0.8
MOST_TERMS = 6
FEWEST_SHARED = 3


def ranked_terms(terms: pl.Series, kept: NDArray[np.bool_], parts: Mapping[str, Floats]) -> pl.DataFrame:
    """row (among `terms`), term, score and the parts whose product it is: the kept terms, best first."""
    score = np.prod([np.ones(len(terms)), *parts.values()], axis=0)
    table = pl.DataFrame({"term": terms, "score": score, **parts}).with_row_index("row")
    return table.with_columns(pl.col(pl.Float64).round(4)).filter(kept).sort(-pl.col("score"), "term")


def picks(order: Iterable[int], uses: sparse.csr_array, count: int = PICKS) -> list[int]:
    """The first rows of `uses` in this order, skipping any whose patents are mostly covered by higher picks."""
    covered = np.zeros(uses.shape[1], bool)
    picked: list[int] = []
    for row in order:
        patents = uses.indices[uses.indptr[row] : uses.indptr[row + 1]]
        if covered[patents].mean() <= 0.5:
            covered[patents] = True
            picked.append(row)
        if len(picked) == count:
            break
    return picked


def joined(order: list[int], uses: sparse.csr_array, vectors: Vectors, count: int) -> list[list[int]]:
    """The best picks, each followed by the ranked terms whose patents are much like its own, and its companions."""
    picked = picks(order, uses, max(PICKS, 2 * count))
    rows = order[: order.index(picked[-1]) + PICKS] if picked else []
    held = uses[np.array(rows, np.intp)]
    centres = unit_rows(held @ vectors)
    leads: dict[int, list[int]] = {}
    for place, row in enumerate(rows):
        leaders = np.array(list(leads), np.intp)
        cosines = (centres[leaders] @ centres[place]).round(4)
        if cosines.max(initial=0) >= SYNONYM_COSINE:
            leads[int(leaders[cosines.argmax()])].append(row)
        elif row in picked and len(leads) < count:
            leads[place] = [row]
    taken = {row for terms in leads.values() for row in terms}
    return [
        (terms + [row for row in _companions(terms[0], uses) if row not in taken])[:MOST_TERMS]
        for terms in leads.values()
    ]


def _companions(row: int, uses: sparse.csr_array) -> list[int]:
    """The terms that have most of their patents in common with this one, and that it shares many with."""
    shared = uses @ uses[[row]].toarray()[0]
    close = np.flatnonzero((2 * shared > uses.sum(axis=1)) & (shared >= max(shared[row] / 3, FEWEST_SHARED)))
    return list(close[np.argsort(-shared[close], kind="stable")].tolist())
