"""Key sentences by TextRank with title and position weights.

After "Exploring the Evolution of Core Technologies in Agricultural Machinery", section 4.1.
"""

import numpy as np
from numpy.typing import NDArray

from patent_atlas.mined import MinedText

KEY_SENTENCES = 4
DAMPING = 0.85
MOST_CANDIDATES = 60


def key_sentences(mined: MinedText) -> list[int]:
    """Positions of the abstract's four best sentences, in order. The claims, then the title, stand in."""
    positions = _candidates(mined)[:MOST_CANDIDATES]
    if len(positions) <= KEY_SENTENCES:
        return positions
    title = [word for sentence in mined.sentences if sentence.field == "title" for word in sentence.words]
    ranks = text_rank([mined.sentences[position].words for position in positions], title)
    best = np.argsort(-ranks.round(9), kind="stable")[:KEY_SENTENCES]
    return sorted(positions[index] for index in best)


def text_rank(sentences: list[list[str]], title: list[str]) -> NDArray[np.float64]:
    """Each sentence's weight by equations 1 to 5, solved exactly rather than by iteration."""
    count = len(sentences)
    cosines = _cosines([*sentences, title])
    position = (count - np.arange(count)) / count
    prior = (cosines[:count, count] + position) / 2
    inflow = cosines[:count, :count] + prior[:, None]
    np.fill_diagonal(inflow, 0)
    inflow /= inflow.sum(axis=0)
    return np.linalg.solve(np.eye(count) - DAMPING * inflow, np.full(count, 1 - DAMPING)).astype(np.float64)


def _candidates(mined: MinedText) -> list[int]:
    for field in ("abstract", "claims", "title"):
        found = [at for at, each in enumerate(mined.sentences) if each.field == field and each.words]
        if found:
            return found
    return []


def _cosines(bags: list[list[str]]) -> NDArray[np.float64]:
    columns: dict[str, int] = {}
    held = [[columns.setdefault(word, len(columns)) for word in bag] for bag in bags]
    present = np.zeros((len(bags), len(columns)))
    for row, words in zip(present, held, strict=True):
        row[words] = 1
    lengths = np.sqrt(present.sum(axis=1).clip(min=1))
    return np.asarray(present @ present.T / np.outer(lengths, lengths))
