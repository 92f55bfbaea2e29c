"""Finding the subject of each finite verb."""

from patent_atlas.ingest.text.english.phrases import Phrase

REACH = 60
"""How many phrases any rule looks back or ahead. It keeps the time linear in a sentence's length."""


def find_subjects(phrases: list[Phrase], kinds: str) -> dict[int, int]:
    """Where each finite verb's subject stands. Relative and coordinated verbs are left to `control`."""
    subjects: dict[int, int] = {}
    waiting: list[int] = []
    opening, last_verb = True, -1
    for at, phrase in enumerate(phrases):
        kind, before = phrase.kind, kinds[at - 1] if at else ";"
        if kind in "X;":
            opening = True
            if kind == ";" or phrase.text in ("wherein", "whereby"):
                waiting = waiting[:1] if kind == "X" else []
        elif kind == "N" and opening and before in "X;:,CN":
            waiting.append(at)
            opening = False
        elif kind == "f" and not _is_relative(kinds, at):
            subject = _subject(phrases, kinds, at, waiting, last_verb)
            if subject is not None:
                subjects[at] = subject
                phrases[subject].is_subject = True
                last_verb = at
            opening = False
    return subjects


def _is_relative(kinds: str, at: int) -> bool:
    return kinds[at - 1 : at] == "W" or (kinds[at - 1 : at] == "," and "W," in kinds[max(at - 12, 0) : at])


def _subject(phrases: list[Phrase], kinds: str, at: int, waiting: list[int], last_verb: int) -> int | None:
    before = kinds[at - 1] if at else ";"
    if before in "C;:X":
        return None
    if before == ",":
        return waiting.pop() if waiting else None
    fresh = waiting[-1] if waiting and waiting[-1] > last_verb else None
    starts = _clause_starts(phrases, kinds, at, last_verb if fresh is None else fresh)
    if fresh is not None:
        waiting.pop()
        restated = [start for start in starts if _restarts(phrases, kinds, fresh, start)]
        return restated[0] if restated else fresh
    if starts:
        return _first_conjunct(phrases, kinds, starts[0], phrases[at])
    if waiting:
        return waiting.pop()
    return at - 1 if kinds[at - 2 : at] in ("fN", "gN", "tN") or phrases[at - 2].text == "as" else None


def _clause_starts(phrases: list[Phrase], kinds: str, verb: int, limit: int) -> list[int]:
    """Noun phrases after a comma or "and" that could be this verb's subject, the likeliest first."""
    starts = []
    for at in range(verb - 1, max(limit, verb - REACH, 0), -1):
        if kinds[at] == "N" and (kinds[at - 1] in ",C" or phrases[at - 1].text == "as"):
            between = any(phrase.text == "between" for phrase in phrases[max(at - 5, 0) : at])
            starts.append((phrases[at - 1].text == "as", "," not in kinds[at - 2 : at], between, -at))
    return [-start[-1] for start in sorted(starts)]


def _restarts(phrases: list[Phrase], kinds: str, first: int, start: int) -> bool:
    """Whether a new clause starts at `start`, although the phrase at `first` has had no verb."""
    if "," not in kinds[start - 2 : start] or not {"g", "e", "f", "t"} & set(kinds[max(first, start - REACH) : start]):
        return False
    return phrases[start].definite or not phrases[start].text


def _first_conjunct(phrases: list[Phrase], kinds: str, start: int, verb: Phrase) -> int:
    """In ", the pump and the fan are", step back from the fan to the pump."""
    if verb.plural is not False and kinds[max(start - 3, 0) : start] in (",NC", "CNC"):
        return start - 2
    return start
