"""SAO labels for groups of patents: candidates from a summary, scored in the group's SAO network."""

from collections.abc import Iterator
from dataclasses import dataclass

import igraph
import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats, presence
from patent_atlas.analytics.naming.network import centralities, sao_network
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.summary import representatives
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.phrases import SLOTS
from patent_atlas.corpus import Corpus, Vectors

CENTRALITIES = ("degree", "betweenness", "closeness")


@dataclass(frozen=True)
class Labels:
    chosen: pl.DataFrame
    """group, label: every group, with an empty label where its patents state no triple."""
    candidates: pl.DataFrame
    """group, sao, text, degree, betweenness, closeness, score, chosen."""
    summaries: pl.DataFrame
    """group, number, sentence: the most central first."""
    networks: dict[int, igraph.Graph]
    """By group. A node has `text` and `candidate`, and an edge `weight`."""


def sao_vectors(saos: pl.DataFrame, phrases: Phrases, words: Vectors) -> Floats:
    """The subject's, action's and object's mean word vectors, end to end, as unit rows."""
    slots = [unit_rows(phrases.rows(saos[slot]) @ words) for slot in SLOTS]
    return unit_rows(np.hstack(slots)).astype(np.float64)


def scored_candidates(
    corpus: Corpus, saos: pl.DataFrame, phrases: Phrases, words: Vectors
) -> Iterator[tuple[pl.DataFrame, igraph.Graph]]:
    """Each group's candidates with their centralities, the summary's order kept, and its network."""
    stating, ids = presence(corpus, corpus.triples, "sao", saos["sao"].unique().sort())
    patents = stating.T.tocsr()
    for top in saos.partition_by("place", maintain_order=True):
        vectors = sao_vectors(top, phrases, words)
        chosen = _candidates(top, representatives(vectors, top["weight"].to_numpy()))
        held = patents[ids.search_sorted(top["sao"]).to_numpy()]
        graph = sao_network((held @ held.T).toarray() > 0, (vectors @ vectors[chosen].T).round(6))
        graph.vs["text"] = [*top["text"], *top["text"].gather(chosen)]
        graph.vs["candidate"] = [False] * len(top) + [True] * len(chosen)
        parts = centralities(graph, range(len(top), graph.vcount()))
        scores = pl.DataFrame(parts, CENTRALITIES, orient="row")
        yield top[chosen].hstack(scores).with_columns(score=pl.Series(parts.sum(axis=1).round(6))), graph


def _candidates(top: pl.DataFrame, representative: np.ndarray) -> list[int]:
    """The top SAOs that the representative sentences state."""
    sentences = list(zip(top["row"], top["position"], strict=True))
    beside = [
        at for at, sentence in enumerate(sentences) if sentence in {sentences[r] for r in representative}
    ]
    return list(dict.fromkeys([*representative.tolist(), *beside]))
