"""Topics that lie far from the rest: often the false hits of a search."""

import numpy as np


def isolation(corpus, topics):
    return np.zeros(topics.max() + 1)


def outlying(isolation, sizes):
    return isolation > 1
