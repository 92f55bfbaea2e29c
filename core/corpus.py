"""What the analytics jobs take and give."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.mined import Language

Tables = dict[str, pl.DataFrame]
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Corpus:
    """An atlas's patents after families, exclusions and the thesaurus. Every table is sorted by patent."""

    language: Language
    seed: int
    patents: pl.DataFrame
    """number, title, abstract, mined (it has text in the language); year, date, cited_by_count (or null)."""
    years: pl.DataFrame
    """year, complete: every year from the first to the last."""
    sentences: pl.DataFrame
    """number, position, field, text, words, nouns, terms (three lists), key (it is a key sentence)."""
    triples: pl.DataFrame
    """number, position (of its sentence), sao (the SAO node's id), subject, action, object, negated, kind."""
    embeddings: Vectors | None
    """The encoder's vector of each mined patent, in order. None when no encoder serves the language."""
    classes: pl.DataFrame
    """number, scheme (CPC or IPC), code (as given: G06F21/10), main (it is the patent's first code)."""
    applicants: pl.DataFrame
    """number, applicant."""
    co_applicants: pl.DataFrame
    """start, end, patents: applicants named together on one publication."""
    citations: pl.DataFrame
    """number, cited: both are patents of the atlas."""
    topic_names: Mapping[str, list[str]] = field(default_factory=dict)
    """The user's own names for topics, each with the patents that the topic had when it was named."""

    @cached_property
    def mined(self) -> pl.DataFrame:
        """The patents that have text. `row` is a patent's row in every matrix."""
        return self.patents.filter("mined").with_row_index("row")

    @cached_property
    def candidates(self) -> pl.DataFrame:
        """number, term, count: every term candidate of every patent."""
        return (
            self.sentences.select("number", term="terms")
            .explode("term")
            .drop_nulls()
            .group_by("number", "term")
            .len("count")
            .sort("number", "term")
        )


@dataclass(frozen=True)
class Result:
    """What a job found."""

    tables: Mapping[str, pl.DataFrame]
    """Nodes, relationships and properties, each under the name that the schema gives it."""
    notes: list[str]
    """Plain sentences for the closing summary and the Run. The first is the headline."""
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Fitted models and vectors, as plain arrays."""
    figures: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    """Small tables that only charts need: curves, planes, heat maps."""


Earlier = Mapping[str, Result]
"""The results of the jobs that a job builds on, by job. A job that could not run is absent."""
