"""Statements whose preposition stands before the clause: "on which", "whose", "On the base, ..."."""

from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.attachment import host
from patent_atlas.ingest.text.english.parse import MARGIN, Parse
from patent_atlas.ingest.text.english.phrases import Phrase, Statement
from patent_atlas.ingest.text.english.prepositions import governs, is_place, places, undergone

INDEFINITE = ("a", "an", "some")


def fronted_statements(parse: Parse) -> Iterator[Statement]:
    for count, (at, subject) in enumerate(parse.stated.items()):
        if parse.kinds[subject - 1] == "X":
            yield from _relative(parse, parse.phrases[at], subject - 1)
        elif count == 0 and parse.kinds.startswith("PN", MARGIN):
            yield from _opening(parse, parse.phrases[at])


def _relative(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """In "a base on which a coil is formed" the coil is formed on the base."""
    opener, noun = parse.phrases[at], at - 1 - (parse.kinds[at - 1] == ",")
    if parse.kinds[noun] != "N":
        return
    if opener.text == "whose":
        yield Statement(host(parse, noun, opener), opener, "have", verb.subjects)
    elif parse.chain(noun)[-1] == MARGIN and (opener.text == "wherein" or opener.determiner == "in"):
        if verb.subjects[0].determiner in INDEFINITE and parse.phrases[MARGIN].head not in lexicon.METHODS:
            yield Statement(parse.topic, opener, "have", verb.subjects)
    elif verb.passive and governs(verb.text, opener.determiner, parse.phrases[noun], 0):
        yield Statement(verb.subjects, verb, undergone(verb, opener.determiner), host(parse, noun, opener))


def _opening(parse: Parse, verb: Phrase) -> Iterator[Statement]:
    """The coil is placed by "On the base, a coil is formed", and is a part in "In a head, a coil is formed"."""
    preposition, thing = parse.phrases[MARGIN : MARGIN + 2]
    if preposition.text == "in":
        introduced = verb.subjects[0].determiner in INDEFINITE and verb.text in lexicon.STRUCTURAL
        if introduced and is_place(thing, "in") and thing.head not in lexicon.METHODS:
            yield Statement([thing], preposition, "have", verb.subjects)
    elif (
        verb.passive and preposition.text in lexicon.LOCATIVES and places(verb.text, preposition.text, thing)
    ):
        yield Statement(verb.subjects, verb, undergone(verb, preposition.text), [thing])
