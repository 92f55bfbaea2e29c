"""SAO labels for groups of patents: candidates from a summary, scored in the group's SAO network."""

from collections.abc import Iterator
from dataclasses import dataclass

import igraph
import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats, presence
from patent_atlas.analytics.naming.network import centralities, sao_network
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.summary import Rows, representatives
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.phrases import SLOTS
from patent_atlas.corpus import Corpus, Vectors

FAINTEST_CANDIDATE = 0.65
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
    """By group. A node has `text`, `sao` and `candidate`, and an edge `weight`."""


def sao_vectors(saos: pl.DataFrame, phrases: Phrases, words: Vectors) -> Floats:
    """The subject's, action's and object's mean word vectors, end to end, as unit rows."""
    slots = [unit_rows(phrases.rows(saos[slot]) @ words) for slot in SLOTS]
    return unit_rows(np.hstack(slots)).astype(np.float64)


@dataclass(frozen=True)
class Candidates:
    """One group's."""

    representatives: pl.DataFrame
    """The SAOs whose sentences make its summary."""
    scored: pl.DataFrame
    network: igraph.Graph


def scored_candidates(
    corpus: Corpus, saos: pl.DataFrame, phrases: Phrases, words: Vectors
) -> Iterator[Candidates]:
    """For each group that has top SAOs."""
    stating, ids = presence(corpus, corpus.triples, "sao", saos["sao"].unique().sort())
    patents, places = stating.T.tocsr(), ids.search_sorted(saos["sao"]).to_numpy()
    every = sao_vectors(saos, phrases, words)
    for top in saos.with_row_index("at").partition_by("place", maintain_order=True):
        vectors, held = every[top["at"].to_numpy()], patents[places[top["at"].to_numpy()]]
        typical = representatives(vectors, top["weight"].to_numpy())
        chosen = _candidates(top, typical)
        graph = sao_network((held @ held.T).toarray() > 0, (vectors @ vectors[chosen].T).round(6))
        for column in ("text", "sao"):
            graph.vs[column] = [*top[column], *top[column].gather(chosen)]
        graph.vs["candidate"] = [False] * len(top) + [True] * len(chosen)
        parts = centralities(graph, range(len(top), graph.vcount()))
        scores = pl.DataFrame(
            {**dict(zip(CENTRALITIES, parts.T, strict=True)), "score": parts.sum(axis=1).round(6)}
        )
        yield Candidates(top[typical].drop("at"), top[chosen].drop("at").hstack(scores), graph)


def _candidates(top: pl.DataFrame, typical: Rows) -> list[int]:
    """The top SAOs that the representative sentences state, less the faint ones: centrality is blind to sense."""
    sentences, weights = top.select("row", "position").rows(), top["weight"].to_numpy()
    summary = {sentences[at] for at in typical}
    stated = [at for at, sentence in enumerate(sentences) if sentence in summary]
    return [at for at in stated if weights[at] >= FAINTEST_CANDIDATE * weights[stated[0]]]
