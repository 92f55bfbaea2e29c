"""How long work reports its progress, without knowing who watches."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None:
        """Report that `done` of `total` units of a step are finished. With no total, it is a plain line."""


def silent(step: str, done: int = 0, total: int | None = None) -> None:
    """Report nothing."""
