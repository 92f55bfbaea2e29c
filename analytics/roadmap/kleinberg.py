"""The two-state batch model of Kleinberg's "Bursty and Hierarchical Structure in Streams"."""

import numpy as np

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.roadmap.draft import Mask

SCALE, GAMMA = 2.0, 1.0


def burst_gains(counts: Floats, totals: Floats) -> Floats:
    """Items by batches: the log-likelihood that the burst state gains over the item's overall share.

    The burst state doubles the share. Above a third, where doubling nears certainty, it halves the rest.
    """
    usual = (counts.sum(axis=1, keepdims=True) / max(totals.sum(), 1e-9)).clip(1e-9, 1 - 1e-9)
    raised = np.minimum(SCALE * usual, 1 - (1 - usual) / SCALE)
    return np.asarray(
        counts * np.log(raised / usual) + (totals - counts) * np.log((1 - raised) / (1 - usual))
    )


def burst_states(gains: Floats) -> Mask:
    """The cheapest sequence of states, by Viterbi. Entering a burst costs γ ln n, and leaving is free."""
    items, batches = gains.shape
    entry = GAMMA * np.log(max(batches, 1))
    # How much cheaper the best path into the burst state is than the best path into the usual one.
    leads, lead = np.zeros(gains.shape), np.full(items, -np.inf)
    for batch in range(batches):
        leads[:, batch] = lead = lead.clip(-entry, 0) + gains[:, batch]
    states, state = np.zeros(gains.shape, bool), np.zeros(items, bool)
    for batch in reversed(range(batches)):
        states[:, batch] = state = leads[:, batch] > np.where(state, -entry, 0)
    return states
