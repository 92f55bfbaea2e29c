"""Subject, action and object from a sentence's linked phrases."""

from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.control import MOST_SUBJECTS, VERBS
from patent_atlas.ingest.text.english.drafting import without_drafting
from patent_atlas.ingest.text.english.phrases import Phrase
from patent_atlas.mined import Triple

NOBODY = Phrase("N", "", 0)
END = Phrase(".", "", 0)
Statement = tuple[list[Phrase], str, list[Phrase]]


def read_triples(phrases: list[Phrase]) -> Iterator[tuple[int, Triple]]:
    """Each triple, with the place in the sentence where it is complete."""
    padded = [*phrases, *[END] * 6]
    for at, verb in enumerate(phrases):
        if verb.kind not in VERBS:
            continue
        for subjects, action, objects in _statements(padded, at):
            for subject in subjects[:MOST_SUBJECTS] or [NOBODY]:
                for thing in objects:
                    negated = verb.negated or subject.negated or thing.negated
                    triple = Triple(subject.text, action, thing.text, negated, _kind(action, verb))
                    if kept := without_drafting(triple):
                        yield max(verb.start, thing.start), kept


def _kind(action: str, verb: Phrase) -> str:
    lemma, _, preposition = action.partition(" ")
    if lemma in ("form", "make", "deposit", "plate", "separate", "align", "coat") and not preposition:
        return "function"
    placed = lemma in ("provide", "include") and preposition not in ("", "to")
    return "structure" if lemma in lexicon.STRUCTURAL or placed else "function"


def _statements(phrases: list[Phrase], at: int) -> Iterator[Statement]:
    verb = phrases[at]
    after = _complement_start(phrases, at)
    if verb.text.startswith("be "):
        yield from _relation(verb, phrases, after)
    elif verb.passive:
        yield from _passive(verb, phrases, after)
    else:
        yield from _active(verb, phrases, after)


def _complement_start(phrases: list[Phrase], at: int) -> int:
    """Where a verb's objects start: past the other verbs of "reads and writes", and past an aside."""
    verb, after = phrases[at], at + 1
    for _ in range(4):
        step = 2 if phrases[after].kind == "," and phrases[after + 1].kind == "C" else 1
        other = phrases[after + step]
        if phrases[after].kind not in ",C" or other.kind not in VERBS or other.passive != verb.passive:
            break
        if verb.passive and other.kind == "f" or other.text in lexicon.CONTAINING | lexicon.ENABLING:
            break
        after += step + 1
    if phrases[after].kind == "," and phrases[after + 1].kind in "Pe" and not verb.passive:
        closing = [n for n, phrase in enumerate(phrases[after + 2 : after + 14]) if phrase.kind == ","]
        if closing and phrases[after + 3 + closing[0]].kind == "N":
            return after + 3 + closing[0]
    return after + (phrases[after].kind == ":")


def _list_at(phrases: list[Phrase], at: int) -> list[Phrase]:
    at += phrases[at].kind == ":"
    first = phrases[at]
    return [first, *first.conjuncts] if first.kind == "N" and not first.is_subject else []


def _prepositional(phrases: list[Phrase], at: int) -> Iterator[tuple[str, list[Phrase]]]:
    """The run of prepositional phrases that starts here. "Of" after a noun belongs to that noun."""
    for step in range(at, at + 12):
        phrase = phrases[step]
        if phrase.kind == "P" or (phrase.kind == "F" and step == at):
            yield phrase.text, _list_at(phrases, step + 1)
        elif phrase.kind == "g" and phrase.text in lexicon.USING:
            yield "using", _list_at(phrases, step + 1)
            return
        elif phrase.kind == "C" and phrases[step + 1].kind == "P":
            continue
        elif phrase.kind not in "NF" or (step == at and phrase.text):
            return


def _active(verb: Phrase, phrases: list[Phrase], at: int) -> Iterator[Statement]:
    objects = _list_at(phrases, at)
    if objects:
        if verb.text in lexicon.CAUSING and phrases[at + 1].kind == "t" and phrases[at + 1].passive:
            return
        yield verb.subjects, verb.text, objects
        if verb.text in lexicon.PLACING:
            for preposition, places in _prepositional(phrases, at + 1):
                if preposition in lexicon.PLACES:
                    yield objects, f"{verb.text} {preposition}", places
                break
        return
    for preposition, things in _prepositional(phrases, at):
        if verb.subjects and (preposition in lexicon.PLACES or preposition in ("of", "as", "for")):
            yield verb.subjects, f"{verb.text} {preposition}", things
            return
        break
    if verb.text in lexicon.ERGATIVE and phrases[at].kind not in VERBS:
        yield [], verb.text, verb.subjects


def _passive(verb: Phrase, phrases: list[Phrase], at: int) -> Iterator[Statement]:
    said = False
    for count, (preposition, things) in enumerate(_prepositional(phrases, at)):
        if not things or not things[0].text:
            continue
        if preposition in ("by", "using"):
            said = True
            yield things, verb.text, verb.subjects
        elif verb.subjects and _governs(verb.text, preposition, first=count == 0):
            said = True
            yield verb.subjects, f"{verb.text} {preposition}", things
    handed_on = verb.text in lexicon.ENABLING | lexicon.SUPPLYING and (phrases[at].kind in "t:" or phrases[at + 1].kind == "g")
    stated = verb.kind != "e" or verb.determiner in ("is", "are", "may", "can")
    if stated and not said and not handed_on and verb.text not in lexicon.INTRODUCING | {"include", "configure"}:
        yield [], verb.text, verb.subjects


def _governs(verb: str, preposition: str, *, first: bool) -> bool:
    if verb in lexicon.PLACING and preposition in lexicon.PLACES:
        return first or preposition in ("between", "on", "over", "to")
    return first and (verb, preposition) in lexicon.GOVERNED


def _relation(verb: Phrase, phrases: list[Phrase], at: int) -> Iterator[Statement]:
    """An adjective that relates two things: "parallel to the axis", "thicker than the core"."""
    if not verb.subjects or verb.head in lexicon.ENABLING:
        return
    if phrases[at].kind == "N":
        yield verb.subjects, f"{verb.text} to", _list_at(phrases, at)
    elif phrases[at].kind in "PF" and phrases[at].text not in ("despite", "like", "upon"):
        yield verb.subjects, f"{verb.text} {phrases[at].text}", _list_at(phrases, at + 1)
