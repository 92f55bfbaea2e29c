"""Finding the subject of each finite verb that has its own."""

from patent_atlas.ingest.text.english.parse import MARGIN, REACH, VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase


def find_subjects(parse: Parse) -> None:
    """Each clause's first free noun phrase waits for a verb. Relative and coordinated verbs take none."""
    kinds, claim = parse.kinds, parse.field == "claims"
    waiting: list[int] = []
    opening, last_verb = True, 0
    for at, phrase in enumerate(parse.phrases):
        if claim and waiting[:1] == [MARGIN] and (phrase.kind == "X" or phrase.determiner == "comprising"):
            # What is claimed has no finite verb to wait for.
            del waiting[0]
        if phrase.kind in "X;":
            opening = True
            if phrase.kind == ";" or phrase.text == "wherein":
                waiting = [MARGIN] if waiting[:1] == [MARGIN] and phrase.kind == "X" else []
        elif phrase.kind == "N" and opening and _may_open(parse, at):
            waiting.append(at)
            opening = False
        elif phrase.kind == "f" and not _is_relative(kinds, at):
            subject = _subject(parse, at, waiting, last_verb)
            if subject is not None:
                parse.stated[at], last_verb = subject, at
                parse.phrases[subject].is_subject = True
            opening = False


def _may_open(parse: Parse, at: int) -> bool:
    """Whether a noun phrase stands free, and is not part of an introduction such as "For A and B,"."""
    before = parse.kinds[at - 1]
    return before in ".X;:,N" or (before == "C" and parse.kinds[at - 2] in ",;X.")


def _is_relative(kinds: str, at: int) -> bool:
    return kinds[at - 1] == "W" or (kinds[at - 1] == "," and "W," in kinds[max(at - 12, 0) : at])


def _subject(parse: Parse, at: int, waiting: list[int], last_verb: int) -> int | None:
    kinds, verb = parse.kinds, parse.phrases[at]
    if kinds[at - 1] in "C;:X.":
        return None
    if kinds[at - 1] == ",":
        return (
            waiting.pop()
            if waiting and (waiting[-1] > last_verb or "X" in kinds[max(at - 20, 0) : at] or verb.passive)
            else None
        )
    fresh = waiting.pop() if waiting and waiting[-1] > last_verb else None
    starts = _clause_starts(parse, at, fresh or last_verb)
    if fresh:
        return next((start for start in starts if _restarts(parse, fresh, start)), fresh)
    if starts:
        return _first_conjunct(kinds, starts[0], verb)
    if waiting:
        return waiting.pop()
    return at - 1 if kinds[at - 2 : at] in ("fN", "gN", "tN", "NN") else None


def _clause_starts(parse: Parse, verb: int, limit: int) -> list[int]:
    """Noun phrases after a comma or "and" that could be this verb's subject, the likeliest first."""
    kinds, ranked = parse.kinds, []
    for at in range(verb - 1, max(limit, verb - REACH), -1):
        if kinds[at] == "N" and kinds[at - 1] in ",C":
            between = any(phrase.text == "between" for phrase in parse.phrases[at - 5 : at])
            ranked.append(("," not in kinds[at - 2 : at], between, -at))
    return [-rank[-1] for rank in sorted(ranked)]


def _restarts(parse: Parse, first: int, start: int) -> bool:
    """Whether a new clause starts at `start`, although the phrase at `first` has had no verb."""
    kinds, noun = parse.kinds, parse.phrases[start]
    described = any(kind in VERBS for kind in kinds[max(first, start - REACH) : start])
    return described and "," in kinds[start - 2 : start] and (noun.definite or not noun.text)


def _first_conjunct(kinds: str, start: int, verb: Phrase) -> int:
    """In ", the pump and the fan are", step back from the fan to the pump."""
    return start - 2 if verb.plural and kinds[start - 3 : start] == "CNC" else start
