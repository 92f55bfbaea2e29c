"""What several jobs derive from one corpus is derived once."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from patent_atlas.corpus import Corpus

Derived = TypeVar("Derived")


def once_per_corpus(derive: Callable[[Corpus], Derived]) -> Callable[[Corpus], Derived]:
    """Keep the result while its corpus lives. Callers share it, so none may change it.

    A result that refers to its corpus would keep both alive for good.
    """
    kept: dict[int, Derived] = {}

    @wraps(derive)
    def cached(corpus: Corpus) -> Derived:
        if id(corpus) not in kept:
            kept[id(corpus)] = derive(corpus)
            weakref.finalize(corpus, kept.pop, id(corpus), None)
        return kept[id(corpus)]

    return cached
