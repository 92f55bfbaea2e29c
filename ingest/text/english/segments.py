"""Cutting a field into sentences, and a long sentence into clauses. Every piece is a substring."""

import re
from collections.abc import Iterator

LONGEST_CLAUSE = 600

SENTENCE_END = re.compile(r"(?<=[.!?])(?:\s+(?=[\"“(\[]?[A-Z0-9])|(?<=[a-z]{3}\.)(?=[A-Z][a-z ]))")
ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|figs?|nos?|pat|ser|approx|vs|wt|at|vol|ca|cf|resp|deg|u\.s|et al)|^\W*\d+)\.$",
    re.IGNORECASE,
)
CLAUSE_ENDS = [
    re.compile(r"[;:](?:\s+(?:and|or)\b,?)?\s+|(?<=,)\n\s*"),
    re.compile(r",\s+(?=(?:and )?(?:wherein|whereby|where|said|the|each|an?)\b)"),
    re.compile(r",\s+"),
    re.compile(r"\s+"),
]


SHORTEST_CLAUSES = [10, 150, 300, 550]


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in SENTENCE_END.finditer(text):
        if not ABBREVIATION.search(text[max(start, end.start() - 12) : end.start()]):
            found.append(text[start : end.start()])
            start = end.end()
    found.append(text[start:])
    return [sentence.strip() for sentence in found if sentence.strip()]


def clause_starts(sentence: str) -> list[int]:
    """Where the stored pieces of a sentence start: just 0, unless it is very long."""
    return list(_cut(sentence, 0, len(sentence), 0))


def _cut(sentence: str, start: int, end: int, level: int) -> Iterator[int]:
    """Cut at the strongest punctuation that makes the pieces short enough."""
    if end - start <= LONGEST_CLAUSE or level == len(CLAUSE_ENDS):
        yield start
        return
    shortest = SHORTEST_CLAUSES[level]
    for match in CLAUSE_ENDS[level].finditer(sentence, start, end):
        if match.end() - start >= shortest and match.end() < end:
            yield from _cut(sentence, start, match.end(), level + 1)
            start = match.end()
    yield from _cut(sentence, start, end, level + 1)
