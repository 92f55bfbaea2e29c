"""Where more clusters stop paying."""

from collections.abc import Sequence

import numpy as np


def elbow(counts: Sequence[int], costs: Sequence[float]) -> int:
    """The count at which the curve lies farthest below the line between its ends."""
    chord = np.interp(counts, [counts[0], counts[-1]], [costs[0], costs[-1]])
    return counts[int((chord - costs).argmax())]
