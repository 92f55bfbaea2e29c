"""An assignment of patents to topics, as the graph holds it."""

import numpy as np
import polars as pl

from patent_atlas.analytics.communities import indicator
from patent_atlas.analytics.duplicates import duplicate_groups
from patent_atlas.analytics.naming.labels import Labels
from patent_atlas.analytics.naming.namer import Namer
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.assignment import Assignment
from patent_atlas.analytics.topics.classes import class_links
from patent_atlas.analytics.topics.figures import network_figures
from patent_atlas.analytics.topics.outliers import isolation, outlying
from patent_atlas.analytics.topics.renaming import matched_names
from patent_atlas.analytics.topics.word2vec import looked_up
from patent_atlas.corpus import Corpus, Earlier, Result, Tables

TERMS, SAOS = 15, 15


def described(corpus: Corpus, earlier: Earlier, found: Assignment, method: str) -> Result:
    members = corpus.mined.select("number", group=pl.Series(found.topics + 1))
    namer, vectors = Namer(corpus, members), earlier["vectors"]
    if found.words is None:
        labels = namer.labels(vectors.arrays["vectors"])
    else:
        labels = namer.labels_from_words(looked_up(found.words, namer.phrases.words))
    own_names = matched_names(corpus.topic_names, dict(members.iter_rows()))
    topics = _nodes(namer, labels, own_names).hstack(_geometry(corpus, vectors, found))
    weights = pl.Series(found.weights.astype(np.float64).round(6))
    tables = {
        "Topic": topics,
        "Label": labels.candidates.select("text").unique().sort("text"),
        "Patent-IN_TOPIC-Topic": _memberships(corpus, members.with_columns(weight=weights)),
        **_links(namer, labels, earlier, members),
    }
    lost = sorted(set(corpus.topic_names) - set(own_names.values()))
    notes = [_headline(topics), *found.notes, *_remarks(topics, lost)]
    figures = {**found.figures, **network_figures(labels.networks, labels.chosen)}
    return Result(tables, notes, {"method": np.array([method])}, figures)


def _memberships(corpus: Corpus, members: pl.DataFrame) -> pl.DataFrame:
    """start, end, weight, rank. Near-duplicates crowd a topic's centre, so all but one of each come last."""
    return (
        members.with_columns(original=duplicate_groups(corpus)["group"])
        .sort(-pl.col("weight"), "number")
        .sort(~pl.struct("group", "original").is_first_distinct(), maintain_order=True)
        .select(
            start="number", end="group", weight="weight", rank=pl.int_range(1, pl.len() + 1).over("group")
        )
        .sort("start")
    )


def _nodes(namer: Namer, labels: Labels, own_names: dict[int, str]) -> pl.DataFrame:
    summaries = labels.summaries.group_by("group").agg(summary="sentence", summary_patents="number")
    return (
        namer.names(given=own_names)
        .with_columns(label=labels.chosen["label"], named_by_user=pl.col("group").is_in(list(own_names)))
        .join(summaries, on="group", how="left", maintain_order="left")
        .with_columns(pl.col("summary", "summary_patents").fill_null([]))
        .rename({"group": "id"})
    )


def _geometry(corpus: Corpus, vectors: Result, found: Assignment) -> pl.DataFrame:
    """size, x, y, cohesion, isolation, outlying."""
    plane = pl.DataFrame(vectors.arrays["map"].astype(np.float64), ["x", "y"], orient="row")
    places = plane.group_by(topic=pl.Series(found.topics)).agg(pl.median("x", "y")).sort("topic")
    sizes = np.bincount(found.topics)
    sums = indicator(found.topics) @ unit_rows(vectors.arrays["unsmoothed"])
    apart = isolation(corpus, found.topics)
    return places.select(
        pl.col("x", "y").round(6),
        size=pl.Series(sizes),
        cohesion=pl.Series(np.linalg.norm(sums, axis=1) / sizes).round(3),
        isolation=pl.Series(apart).round(3),
        outlying=pl.Series(outlying(apart, sizes)),
    )


def _links(namer: Namer, labels: Labels, earlier: Earlier, members: pl.DataFrame) -> Tables:
    technical = pl.Series(dtype=pl.String)
    if "terms" in earlier:
        technical = earlier["terms"].tables["Term"].filter("technical")["name"]
    links = {
        "Topic-HAS_LABEL-Label": labels.candidates.rename({"group": "start", "text": "end"}),
        "Topic-HAS_TERM-Term": namer.terms(TERMS, technical).rename({"group": "start", "term": "end"}),
        "Topic-HAS_SAO-SAO": namer.saos(SAOS).drop("text").rename({"group": "start", "sao": "end"}),
    }
    for scheme in ("CPC", "IPC"):
        classes = namer.corpus.classes.filter(pl.col("scheme") == scheme)
        links[f"Topic-HAS_CLASS-{scheme}"] = class_links(classes, members)
    return {name: table.sort("start", "end") for name, table in links.items()}


def _headline(topics: pl.DataFrame) -> str:
    largest = "; ".join(f"{name} ({size:,})" for name, size in topics.select("name", "size").head(3).rows())
    return f"1 topic: {largest}." if len(topics) == 1 else f"{len(topics)} topics, led by {largest}."


def _remarks(topics: pl.DataFrame, lost: list[str]) -> list[str]:
    remarks = []
    if far := topics.filter("outlying").select("id", "name").rows():
        listed = "; ".join(f"topic {topic}, {name}" for topic, name in far)
        remarks.append(f"Far from the rest, and perhaps worth excluding: {listed}.")
    if lost:
        remarks.append(f"No topic now matches these names of yours, which stay saved: {'; '.join(lost)}.")
    return remarks
