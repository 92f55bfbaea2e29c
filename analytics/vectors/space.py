"""What a method makes of an atlas's texts, and how it is kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.corpus import Corpus, Vectors

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class WordVectors:
    words: Sequence[str]
    vectors: Vectors


@dataclass(frozen=True)
class Space:
    patents: Vectors
    """A unit vector for each mined patent, from its own text alone."""
    words: WordVectors
    model: Arrays
    """All that it takes to give a new text its vector."""


def by_row(corpus: Corpus, table: pl.DataFrame) -> pl.DataFrame:
    """A table of the corpus, with each patent's `row`."""
    return table.join(corpus.mined.select("number", "row"), on="number", maintain_order="left")


def centre_of(vectors: Vectors) -> Vectors:
    """The mean, shrunk toward zero: else two patents would be opposites, and identical ones would vanish."""
    return np.asarray(vectors.sum(axis=0, dtype=np.float64) / (len(vectors) + 10), np.float32)


def packed(words: Sequence[str]) -> NDArray[np.uint8]:
    """Words as bytes: a unicode array would pad each to the longest."""
    return np.frombuffer("\0".join(words).encode(), np.uint8)


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\0")
