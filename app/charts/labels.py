"""Finds places for labels that overlap nothing. Everything is in pixels from the plot's lower left corner."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from patent_atlas.app.charts.style import columns

Points = NDArray[np.float64]


def label_size(lines: Sequence[str], font_size: int) -> tuple[float, float]:
    return 0.55 * font_size * max(map(columns, lines)) + 4, 1.3 * font_size * len(lines) + 1


class Room:
    """A plot, and the boxes in it that are taken."""

    def __init__(self, width: float, height: float) -> None:
        self.size = np.array([width, height])
        self._centres, self._sizes = np.empty((0, 2)), np.empty((0, 2))

    def take(self, centres: Points, sizes: Points) -> None:
        self._centres, self._sizes = np.vstack([self._centres, centres]), np.vstack([self._sizes, sizes])

    def claim(self, candidates: Points, size: tuple[float, float]) -> int | None:
        """Take the first of these centres at which a box of this size is free and inside the plot."""
        half = np.array(size) / 2
        inside = ((candidates >= half) & (candidates <= self.size - half)).all(axis=1)
        apart = np.abs(candidates[:, None] - self._centres) >= half + self._sizes / 2 - 1e-6
        free = np.flatnonzero(inside & apart.any(axis=2).all(axis=1))
        if not len(free):
            return None
        self.take(candidates[free[0]], 2 * half)
        return int(free[0])
