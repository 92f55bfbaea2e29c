"""Summaries and labels beside other methods': "Developing Automatic-Labeled Topic Modeling", section 4.4."""

from collections.abc import Iterator

import igraph
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.naming.namer import Namer
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.rouge import rouge_l, rouge_n
from patent_atlas.analytics.vectors.phrases import SLOTS
from patent_atlas.corpus import Result, Vectors

TOPIC_WORDS = 20

Rows = NDArray[np.intp]


def summary_scores(namer: Namer, topics: pl.DataFrame) -> pl.DataFrame:
    """Mean ROUGE against the text that was summarised: the sentences that state a topic's top SAOs."""
    sentences = (
        namer.top.select("group", "number", "position")
        .join(namer.corpus.sentences, on=["number", "position"], maintain_order="left")
        .unique(["group", "text"], keep="first", maintain_order=True)
    )
    summaries, random = dict(topics.select("id", "summary").rows()), np.random.default_rng(namer.corpus.seed)
    rows = []
    for (topic,), text in sentences.partition_by("group", as_dict=True, maintain_order=True).items():
        ours = np.flatnonzero(text["text"].is_in(summaries[topic]))
        others = {"PageRank": _by_pagerank(text), "random sentences": random.permutation(len(text))}
        reference = text["words"].explode().drop_nulls().to_list()
        for method, order in {"SAO clusters": ours, **others}.items():
            summary = text["words"].gather(np.sort(order[: len(ours)])).explode().drop_nulls().to_list()
            rows.append(
                (method, *(rouge_n(summary, reference, n) for n in (1, 2)), rouge_l(summary, reference))
            )
    table = pl.DataFrame(rows, ["method", "rouge_1", "rouge_2", "rouge_l"], orient="row")
    return table.group_by("method", maintain_order=True).mean().with_columns(pl.exclude("method").round(3))


def label_scores(namer: Namer, topics: Result, words: Vectors) -> pl.DataFrame:
    """Table 9's three measures, and `reach`: the share of a topic's patents that use a word of its label."""
    saos = namer.corpus.triples.unique("sao").sort("sao")
    spelled = sum(namer.phrases.rows(saos[slot]) for slot in SLOTS[1:]) + namer.phrases.rows(saos["subject"])
    meanings = unit_rows(spelled @ words)
    chosen = topics.tables["Topic-HAS_LABEL-Label"].filter("chosen")
    members = namer.groups.members[namer.groups.ids.search_sorted(chosen["start"]).to_numpy()]
    stated = (members @ patent_matrix(namer.corpus.mined, namer.corpus.triples, "sao")[0]).sign()
    shares = (members @ namer.phrases.uses).toarray() / members.sum(axis=1)[:, None]
    top = namer.top.filter(pl.col("group").is_in(chosen["start"].implode())).partition_by("group")
    top_words = np.array(
        [sum(namer.phrases.rows(each[slot]).sum(axis=0) for slot in SLOTS) > 0 for each in top]
    )
    labellers = {
        "SAO network": saos["sao"].search_sorted(chosen["sao"]).to_numpy(),
        **dict(_other_labels(namer, shares, spelled, words, (saos["subject"] != "").to_numpy())),
    }
    rows = []
    for method, labels in labellers.items():
        own = spelled[labels].toarray() > 0
        relevance = (stated * np.abs(meanings[labels] @ meanings.T)).sum(axis=1) / stated.sum(axis=1)
        coverage, reach = ((own * each).sum(axis=1) / own.sum(axis=1) for each in (top_words, shares))
        rows.append(
            (method, relevance.mean(), coverage.mean(), discrimination(meanings[labels]), reach.mean())
        )
    table = pl.DataFrame(rows, ["method", "relevance", "coverage", "discrimination", "reach"], orient="row")
    return table.with_columns(pl.exclude("method").cast(pl.Float64).round(3))


def discrimination(labels: Vectors) -> float | None:
    """One less the mean absolute cosine between two topics' labels."""
    cosines = np.abs(labels @ labels.T)[np.triu_indices(len(labels), 1)]
    return 1 - float(cosines.mean()) if len(cosines) else None


def _other_labels(
    namer: Namer, shares: Floats, spelled: sparse.csr_array, words: Vectors, whole: NDArray[np.bool_]
) -> Iterator[tuple[str, Rows]]:
    """Both choose among all the atlas's whole triples, by a topic's likeliest words.

    The probabilistic labeller takes the greatest expected pointwise mutual information with them, and the
    word-embedding labeller the greatest cosine to their weighted mean.
    """
    uses = namer.phrases.uses.tocsc()
    totals, meanings = uses.sum(axis=0), unit_rows(spelled @ words)
    informative, near = [], []
    for share in shares:
        top = np.argsort(-share, kind="stable")[:TOPIC_WORDS]
        together = (uses[:, top].T @ uses).toarray()
        information = np.log((together + 0.1) * uses.shape[0] / np.outer(totals[top] + 1, totals + 1))
        informative.append(np.where(whole, spelled @ (share[top] @ information), -np.inf).argmax())
        near.append(np.where(whole, meanings @ (share[top] @ words[top]), -np.inf).argmax())
    yield "probabilistic", np.array(informative)
    yield "word embedding", np.array(near)


def _by_pagerank(text: pl.DataFrame) -> Rows:
    """Sentences from the most central down, in a network weighted by the cosine of their word counts."""
    keyed = text.select("words").with_row_index("number")
    counts = unit_rows(patent_matrix(keyed, keyed, "words")[0].toarray())
    cosines = np.triu(counts @ counts.T, 1)
    graph = igraph.Graph(n=len(text), edges=np.argwhere(cosines).tolist())
    ranks = np.array(graph.pagerank(weights=cosines[cosines != 0].tolist() or None))
    return np.argsort(-ranks.round(9), kind="stable")
