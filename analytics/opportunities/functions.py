"""The triples that say what something does, and the groups of them that say the same."""

import polars as pl

from patent_atlas.analytics.naming.wording import EMPTY_ACTIONS, is_empty
from patent_atlas.analytics.vectors.phrases import slot_words
from patent_atlas.corpus import Corpus
from patent_atlas.mined import Language

OBJECT_WORDS = 2


def functional_triples(corpus: Corpus) -> pl.DataFrame:
    return corpus.triples.filter(
        pl.col("kind").cast(pl.String) == "function",
        ~pl.col("negated"),
        ~pl.col("action").str.split(" ").list.first().is_in(EMPTY_ACTIONS),
        ~is_empty(pl.col("object")),
        pl.col("object") != "",
    )


def with_functions(triples: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Adds `function`. Triples share one if their verbs are synonyms and their objects end in the same words.

    It is worded as most of them word it.
    """
    space = "" if language == "zh" else " "
    actions, objects = (slot_words(triples[slot], language) for slot in ("action", "object"))
    keyed = triples.with_columns(
        key=actions.list.join(" ") + " " + objects.list.tail(OBJECT_WORDS).list.join(" ")
    )
    worded = keyed.with_columns(function=pl.concat_str("action", "object", separator=space))
    commonest = (
        worded.group_by("key", "function")
        .agg(pl.n_unique("number"))
        .sort(-pl.col("number").cast(pl.Int64), pl.col("function").str.len_chars(), "function")
        .unique("key", keep="first")
    )
    return keyed.join(commonest.select("key", "function"), on="key", maintain_order="left").drop("key")
