"""Statements without a verb: "cooling of battery packs", "a drone with arms", "a groove in the frame"."""

import re
from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.parse import VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase, Statement

SUFFIXES = [
    (re.compile(f"{ending}$"), replacement)
    for ending, replacement in [
        ("ification", "ify"),
        ("ation", "ate"),
        ("ation", "e"),
        ("ation", ""),
        ("duction", "duce"),
        ("mission", "mit"),
        ("version", "vert"),
        ("ryption", "rypt"),
        ("(?<=[ts])ion", ""),
        ("ution", "ute"),
        ("ment", ""),
    ]
]
IRREGULAR = {
    "recognition": "recognize",
    "analysis": "analyze",
    "synthesis": "synthesize",
    "removal": "remove",
    "retrieval": "retrieve",
    "traversal": "traverse",
    "recovery": "recover",
    "delivery": "deliver",
    "avoidance": "avoid",
    "acquisition": "acquire",
    "multiplication": "multiply",
    **{word: word for word in ("control", "transfer", "manufacture", "reuse", "capture", "repair")},
}
NOT_ACTIONS = lexicon.word_set(
    """information application communication station position configuration instruction equipment arrangement
    environment operation section function condition direction connection formation combination location
    attachment computing learning housing building bearing coating wiring winding lighting opening setting
    interaction foundation construction installation solution resolution transaction session basement
    movement improvement orientation representation implementation migration engineering roofing"""
)
QUALITY_ENDINGS = ("ness", "th", "ity", "ance", "type", "size", "shape")
MATERIALS = lexicon.word_set("material alloy metal oxide polymer resin ceramic compound glass")


def verb_of(noun: str, lemmas: Lemmas) -> str:
    """The verb behind a noun of action, or nothing."""
    if noun in NOT_ACTIONS or "-" in noun:
        return ""
    guesses = [lemmas.infinitive(noun)] if noun.endswith("ing") else [s.sub(by, noun) for s, by in SUFFIXES]
    return IRREGULAR.get(noun) or next(
        (g for g in guesses if g != noun and g in lemmas.verbs and len(g) > 3), ""
    )


def nominal_statements(parse: Parse, lemmas: Lemmas) -> Iterator[Statement]:
    """ "Detection of weeds" and "weed detection" both detect weeds, as a title or as a device's purpose."""
    headline = parse.field == "title"
    for at, noun in enumerate(parse.phrases):
        before = parse.phrases[at - 1]
        if noun.kind != "N" or not (before.text == "for" or (headline and before.kind == ".")):
            continue
        subjects = _served(parse, at - 2) if before.text == "for" else []
        if noun.plural or not (subjects or headline) or not (verb := verb_of(noun.head, lemmas)):
            continue
        action = Phrase("g", verb, noun.start)
        if parse.kinds[at + 1] == "F":
            yield Statement(subjects, action, verb, parse.list_at(at + 2))
        elif noun.compound_of and parse.kinds[at + 1] != "C":
            yield Statement(subjects, action, verb, [Phrase("N", noun.compound_of, noun.start)])


def _served(parse: Parse, at: int) -> list[Phrase]:
    """The methods or devices that stand before "for", or before "are provided for"."""
    phrase = parse.phrases[at]
    things = phrase.subjects if phrase.passive else parse.as_subjects(parse.first(at))
    introduced = phrase.kind == "N" or phrase.text in lexicon.REPORTING | lexicon.INTRODUCING
    return [thing for thing in things if introduced and thing.head in lexicon.DEVICES]


def verbless_statements(parse: Parse) -> Iterator[Statement]:
    """Where a newly introduced part is, what it has and what it is made of."""
    phrases, kinds = parse.phrases, parse.kinds
    for match in re.finditer("N(?=[PF]N)", kinds):
        at = match.start()
        noun, preposition, other = phrases[at : at + 3]
        if not noun.text or noun.head in lexicon.METHODS:
            continue
        if preposition.kind == "F":
            action = "be made of" if noun.head in lexicon.SHEETS and _is_a_substance(other) else ""
        elif preposition.text == "like":
            action = "include"
        else:
            action = _placement(parse, at)
        if action:
            yield Statement([noun], Phrase("e", "be", preposition.start), action, parse.list_at(at + 2))


def _is_a_substance(noun: Phrase) -> bool:
    uncounted = not noun.determiner and not noun.plural
    return (
        (noun.head in MATERIALS or uncounted)
        and not noun.definite
        and not noun.head.endswith(QUALITY_ENDINGS)
    )


def _placement(parse: Parse, at: int) -> str:
    noun, preposition, other = parse.phrases[at : at + 3]
    governor = parse.phrases[parse.first(at) - 1]
    introduced = parse.is_free(at) or (governor.kind in VERBS and governor.text == "define")
    if (
        preposition.text in ("between", "with")
        and noun.determiner in ("a", "an")
        and governor.kind not in VERBS
    ):
        introduced = True
    if parse.field == "claims":
        introduced &= not noun.definite and governor.kind != "P"
    if not introduced or not lexicon.CIRCUMSTANCES.isdisjoint((noun.head, other.head)):
        return ""
    if preposition.text == "for":
        whole = parse.kinds[at + 3] != "F" and not other.head.endswith(lexicon.ACTION_ENDINGS)
        return (
            "be for" if whole and noun.determiner in ("a", "an") and noun.head not in lexicon.DEVICES else ""
        )
    if preposition.text == "with":
        return "" if other.definite or noun.definite or noun.head.endswith(("ion", "ing")) else "have"
    return f"be {preposition.text}" if preposition.text in lexicon.LOCATIVES and noun.determiner else ""
