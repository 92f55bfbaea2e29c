"""Each group's top SAOs. Exact triples hardly repeat, so a triple is weighed by its parts."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.naming.groups import Floats, Groups, ranked
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.wording import (
    EMPTY_ACTIONS,
    EMPTY_NOUNS,
    WEAK_ACTIONS,
    is_empty,
    word_count,
)
from patent_atlas.analytics.vectors.phrases import SLOTS
from patent_atlas.corpus import Corpus

FLAW = 0.15
ANONYMOUS = 0.3
MOST_WORDS = 3
MOST_PER_PATENT = 3


def top_saos(corpus: Corpus, groups: Groups, phrases: Phrases, count: int) -> pl.DataFrame:
    """place, sao, its parts, patents, weight, rank, and the row and position of one sentence that states it."""
    stated = _stated(corpus, groups)
    marks, places = phrases.marks(groups).sqrt(), stated["place"].to_numpy()
    telling = {slot: pl.lit(0.02 + _mean(marks, places, phrases.rows(stated[slot]))) for slot in SLOTS}
    # A slip of the parser is seldom made twice, so both halves should be said by other patents too.
    subject, object_ = (
        telling[slot] ** 0.4 * _votes(f"{slot}_head", "action").log1p() ** 0.4 * _votes(slot).log1p() ** 0.2
        for slot in ("subject", "object")
    )
    doer = pl.when("anonymous").then(ANONYMOUS * object_).otherwise(subject)
    action = telling["action"] ** 0.35 * pl.lit(_verb_shares(corpus, phrases, stated["action"]) ** 0.3)
    best = (
        stated.with_columns(weight=doer * action * object_ * pl.col("form"))
        .with_columns(patents=pl.len().over("place", "sao").cast(pl.Int64))
        .with_columns((pl.col("weight") / pl.max("weight").over("place")).round(6))
        .unique(["place", "sao"], keep="first", maintain_order=True)
        .sort(-pl.col("weight"), "sao")
        .filter(pl.int_range(pl.len()).over("place", "row") < MOST_PER_PATENT * _room(count))
    )
    return ranked(best, count, "sao")


def _verb_shares(corpus: Corpus, phrases: Phrases, actions: pl.Series) -> Floats:
    """Of the patents that use an action's words, the share in which it is an action. Low for a misread noun."""
    acting = corpus.triples.group_by("action").agg(pl.col("number").n_unique())
    patents = actions.to_frame().join(acting, on="action", maintain_order="left")["number"].to_numpy()
    return np.asarray((patents / (phrases.rows(actions) @ phrases.uses.sum(axis=0) + 2)).clip(max=0.5))


def _room(count: int) -> pl.Expr:
    """A group of few patents must take more from each."""
    return (count / pl.col("row").n_unique().over("place")).clip(lower_bound=1)


def _votes(*keys: str) -> pl.Expr:
    """How many of the group's patents say this, with near-duplicates sharing a vote, and at least one."""
    once = pl.struct("place", "row", *keys).is_first_distinct()
    return (pl.col("vote") * once).sum().over("place", *keys).clip(1000) / 1000


def _stated(corpus: Corpus, groups: Groups) -> pl.DataFrame:
    """A row for each triple of each patent of each group. Votes are integers, so that sums are exact."""
    members = groups.members.tocoo()
    votes = np.rint(1000 * groups.votes[members.col]).astype(np.int64)
    placed = pl.DataFrame({"place": members.row, "row": members.col, "vote": votes}).cast(pl.Int64)
    head = "(.{0,2})$" if corpus.language == "zh" else r"(\S*)$"
    return (
        corpus.triples.with_columns(pl.col("subject", "object").str.extract(head).name.suffix("_head"))
        .join(corpus.sentences.select("number", "position", "field"), on=["number", "position"])
        .with_columns(anonymous=~_names_something(pl.col("subject"), corpus))
        .with_columns(form=_form(corpus))
        .join(corpus.mined.select("number", pl.col("row").cast(pl.Int64)), on="number")
        .join(placed, on="row")
        .sort("place", "row", "sao", "position")
        .unique(["place", "row", "sao"], keep="first", maintain_order=True)
    )


def _names_something(thing: pl.Expr, corpus: Corpus) -> pl.Expr:
    """Drafting language is never a term candidate."""
    return thing.is_in(corpus.candidates["term"].unique().implode()) & ~is_empty(thing)


def _form(corpus: Corpus) -> pl.Expr:
    """1 for a triple that reads as a function, and less for each flaw. Titles are often misread as clauses."""
    subject, action, object_ = (pl.col(slot) for slot in SLOTS)
    circular = subject.str.contains(object_, literal=True) | object_.str.contains(subject, literal=True)
    flaws = [
        pl.col("kind") != "function",
        pl.col("negated"),
        (pl.col("field") == "title") * 0.3,
        (circular & (subject != "")) | (subject == action),
        ~_names_something(object_, corpus),
        action.str.split(" ").list.first().is_in(EMPTY_ACTIONS),
        action.str.contains(" ") * 0.5,
        action.is_in(WEAK_ACTIONS) * (0.2 + 0.3 * pl.col("anonymous")),
        pl.col("subject_head").is_in(EMPTY_NOUNS) * 0.1,
    ]
    for thing in (subject, object_):
        words = word_count(thing, corpus.language).cast(pl.Int64)
        flaws += [(words - MOST_WORDS).clip(0) * 0.3, (words == 1) * 0.2]
    return FLAW ** pl.sum_horizontal(flaw.cast(pl.Float64) for flaw in flaws)


def _mean(marks: sparse.csr_array, places: NDArray[np.int64], spelled: sparse.csr_array) -> Floats:
    """For each phrase, the mean of its words' marks in its group."""
    cells = spelled.tocoo()
    found = marks[places[cells.row], cells.col] if cells.nnz else np.zeros(0)
    return np.asarray(np.bincount(cells.row, cells.data * found, len(places)), np.float64)
