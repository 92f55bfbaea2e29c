"""Acronyms that a text defines, after Schwartz and Hearst's "A Simple Algorithm for Identifying
Abbreviation Definitions in Biomedical Text"."""

import re
from collections.abc import Iterator

DEFINITION = re.compile(r"\(\s?[\"“”'‘]?([A-Za-z0-9][A-Za-z0-9/&-]{1,9}?)(?:['’]?s)?[\"“”'’]?\s?\)")
WORD = re.compile(r"[^\W_]+")
NEVER_INSIDE = frozenset({"a", "an", "the", "said", "is", "are", "that", "which", "comprising", "having"})
SKIPPED = frozenset({"of", "and", "or", "to", "on", "for", "in", "per", "by", "with", "as", "at"})


NO_FIT = 2.0


def defined_acronyms(sentence: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, with the words before it that spell it, as written."""
    for match in DEFINITION.finditer(sentence):
        acronym = match[1]
        if sum(map(str.isupper, acronym)) < 2:
            continue
        before = re.split(r"[,;:()]", sentence[max(match.start() - 120, 0) : match.start()])[-1].rstrip()
        letters = "".join(WORD.findall(acronym.lower()))
        words = list(WORD.finditer(before))[-len(letters) - 3 :]
        spelled = [word[0].lower() for word in words]
        fits = [(_misfit(letters, spelled[start:]), -start) for start in range(len(words))]
        misfit, start = min(fits, default=(NO_FIT, 0))
        if misfit < NO_FIT and spelled[-start:] != [letters]:
            yield acronym, before[words[-start].start() :]


def _misfit(letters: str, words: list[str]) -> float:
    """0 when the letters are the words' initials; more for each idle word and each letter inside a word."""
    if words[0][0] != letters[0] or words[0] in SKIPPED or not NEVER_INSIDE.isdisjoint(words[:1] + words[2:]):
        return NO_FIT
    costs = {0: 0.0}
    for word in words:
        idle = 0.0 if word in SKIPPED else 1.0
        after = {used: cost + idle for used, cost in costs.items()}
        for used, cost in costs.items():
            for taken in range(1, _letters_in(word, letters[used:]) + 1):
                after[used + taken] = min(after.get(used + taken, NO_FIT), cost + 0.3 * (taken - 1))
        costs = after
    return costs.get(len(letters), NO_FIT)


def _letters_in(word: str, letters: str) -> int:
    """How many of the leading letters a word can spell, starting with its initial."""
    if not letters or word[0] != letters[0]:
        return 0
    rest = iter(word)
    return next((count for count, letter in enumerate(letters) if letter not in rest), len(letters))
