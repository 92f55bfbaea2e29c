import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.analytics import neighbours
from patent_atlas.analytics.neighbours import nearest, nearest_in_cells, smoothed, unit_rows


def scattered(size, seed=0, topics=30):
    random = np.random.default_rng(seed)
    centres = random.normal(size=(topics, 24))
    return unit_rows(centres[random.integers(topics, size=size)] + random.normal(0, 0.7, (size, 24)))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(size=st.integers(1, 900), count=st.integers(1, 12), seed=st.integers(0, 9))
def test_neighbours_are_those_of_a_full_sort(size, count, seed):
    vectors = scattered(size, seed)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -2)
    indices, scores = nearest(vectors, count)
    expected = -np.sort(-cosines, axis=1)[:, : min(count, size - 1)]
    assert scores.shape == expected.shape
    assert np.allclose(scores, expected, atol=2e-3)
    assert np.allclose(np.take_along_axis(cosines, indices, 1), expected, atol=4e-3)


def test_ties_go_to_the_lower_row():
    indices, _ = nearest(unit_rows(np.ones((700, 5))), 3)
    assert indices[[0, 1, 699]].tolist() == [[1, 2, 3], [0, 2, 3], [0, 1, 2]]


def test_a_query_scores_the_same_alone_as_in_a_block():
    vectors = scattered(500)
    assert (nearest(vectors, 5, vectors[7:8])[1] == nearest(vectors, 5, vectors)[1][7]).all()


def test_cells_find_nearly_all_true_neighbours(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_ROWS", 100)
    monkeypatch.setattr(neighbours, "CELL_SIZE", 25)
    vectors = scattered(3000)
    exact, found = nearest(vectors, 10, vectors)[0], nearest_in_cells(vectors, 10, vectors)[0]
    assert np.mean([len(set(a) & set(b)) for a, b in zip(exact, found, strict=True)]) > 9.8


def test_a_row_of_zeros_stays_zero():
    assert unit_rows(np.array([[0, 0], [0, 2]])).tolist() == [[0, 0], [0, 1]]


def test_smoothing_draws_a_row_toward_its_neighbours():
    vectors = unit_rows(np.eye(3))
    drawn = smoothed(vectors[:1], vectors, np.array([[1, 2]]))
    assert np.allclose(drawn, unit_rows(np.array([[1, 0.5, 0.5]])))
