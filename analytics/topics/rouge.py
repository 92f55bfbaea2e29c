"""ROUGE F-scores (Lin, 2004) over lists of words, so that they serve Chinese too."""

from collections import Counter, defaultdict
from collections.abc import Sequence


def rouge_n(summary: Sequence[str], reference: Sequence[str], n: int) -> float:
    ours, theirs = (
        Counter(zip(*(words[start:] for start in range(n)), strict=False)) for words in (summary, reference)
    )
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def rouge_l(summary: Sequence[str], reference: Sequence[str]) -> float:
    """By the longest common subsequence, with a row of its table held in the bits of one integer."""
    places: dict[str, int] = defaultdict(int)
    for place, word in enumerate(reference):
        places[word] |= 1 << place
    row = full = (1 << len(reference)) - 1
    for word in summary:
        matched = row & places[word]
        row = ((row + matched) | (row - matched)) & full
    return 2 * (len(reference) - row.bit_count()) / max(len(summary) + len(reference), 1)
