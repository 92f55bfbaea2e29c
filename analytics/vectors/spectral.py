"""The validation of "SAO2Vec", section 5.1: spectral clusters, judged by their commonest codes."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import k_means

from patent_atlas.analytics.neighbours import highest_cells, unit_rows
from patent_atlas.corpus import Vectors

NEIGHBOURS = 15
FEWEST_CLUSTERS, MOST_CLUSTERS = 10, 100
TOP_CODES = 5


def spectral_clusters(similarities: Vectors, seed: int) -> NDArray[np.intp]:
    """Clusters of the neighbour graph, as many as its widest eigengap says. The diagonal must be -inf."""
    size = len(similarities)
    near, weights = highest_cells(similarities, min(NEIGHBOURS, size // 4))
    affinity = np.zeros((size, size))
    np.put_along_axis(affinity, near, weights.clip(min=1e-3), axis=1)
    affinity += affinity.T
    degrees = affinity.sum(axis=1)
    values, vectors = np.linalg.eigh(-affinity / np.sqrt(np.outer(degrees, degrees)))
    fewest, most = max(min(FEWEST_CLUSTERS, size // 50), 2), min(MOST_CLUSTERS, size // 4)
    count = fewest + int(np.diff(values)[fewest - 1 : most].argmax())
    return np.asarray(k_means(unit_rows(vectors[:, :count]), count, n_init=3, random_state=seed)[1], np.intp)


def top_code_accuracy(codes: sparse.csr_array, clusters: NDArray[np.intp]) -> float:
    """The share of patents that carry one of their cluster's five commonest codes."""
    right = 0
    for cluster in np.unique(clusters):
        members = codes[np.flatnonzero(clusters == cluster)]
        top = np.argsort(-members.sum(axis=0), kind="stable")[:TOP_CODES]
        right += int((members[:, top].sum(axis=1) > 0).sum())
    return right / len(clusters)
