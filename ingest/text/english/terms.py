"""Term candidates by part-of-speech pattern: adjectives and nouns that end in a noun."""

import re
from collections.abc import Iterator

from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.phrases import name
from patent_atlas.ingest.text.english.words import Word

NOUN_RUN = re.compile(r"[JNS]+")
LONGEST_TERM = 6


def term_candidates(words: list[Word], lemmas: Lemmas) -> Iterator[str]:
    """Each noun phrase, and the phrases of two words or more inside it, which C-value needs."""
    for run in NOUN_RUN.finditer("".join([word.kind for word in words])):
        first, last = run.start(), run.start() + len(run[0].rstrip("J"))
        if last - first == 1:
            yield name(words[first:last], lemmas)
        for end in range(first + 2, last + 1):
            if words[end - 1].kind != "J":
                for start in range(max(first, end - LONGEST_TERM), end - 1):
                    yield name(words[start:end], lemmas)
