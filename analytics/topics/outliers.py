"""Topics that lie far from the rest: often the false hits of a search."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.communities import Membership, indicator
from patent_atlas.analytics.matrices import word_presence
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.corpus import Corpus

LEAST_ISOLATION = 0.35
DEVIATIONS = 1.5
LARGEST_SHARE = 0.15


def isolation(corpus: Corpus, topics: Membership) -> Floats:
    """One less a topic's mean TF-IDF cosine to the other patents, as a share of the median topic's.

    The patent vectors can't say: they are centred, so every topic points away from the rest.
    """
    uses = word_presence(corpus)[0]
    weighted = uses @ sparse.diags_array(np.log1p(len(topics) / uses.sum(axis=0)))
    unit = sparse.diags_array(((weighted * weighted).sum(axis=1) + 1e-9) ** -0.5) @ weighted
    sums, sizes = indicator(topics) @ unit, np.bincount(topics)
    across = sums @ unit.sum(axis=0) - (sums * sums).sum(axis=1)
    likeness = across / (sizes * (len(topics) - sizes)).clip(min=1) + 1e-6
    return np.asarray((1 - likeness / np.median(likeness)).clip(-1, 1).round(3))


def outlying(isolations: Floats, sizes: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Small topics that are isolated both outright and beside the spread of the others (by their MAD)."""
    floor = max(LEAST_ISOLATION, DEVIATIONS * 1.4826 * float(np.median(np.abs(isolations))))
    return np.asarray((isolations >= floor) & (sizes <= LARGEST_SHARE * sizes.sum()))
