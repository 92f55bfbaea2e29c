"""Classified words grouped into noun phrases and verb groups."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word

MODIFIER = r"(?:[JO](?:,?C|,)(?=[JO])|[NSJO]|'(?=[NSJO]))"
NOUN_PHRASE = rf"(?:[DO]{{1,3}}F)?D{{0,2}}{MODIFIER}{{0,14}}[NS]O?"
VERB_GROUP = r"n?T?(?:[Mn]{0,3}B{0,2}n?[EA]|M{0,2}n?B?n?G|[Mn]{0,3}[VZ]|[Mn]{0,3}Bn?B?)"
PHRASE = re.compile(rf"(?P<noun>{NOUN_PHRASE})|(?P<verb>{VERB_GROUP})|(?P<bare>[DO]{{1,3}}J?|I)|[PFT]X|.")
DEFINITE = lexicon.word_set("the each this these those its their every all both")
LONGEST_NAME = 10


@dataclass(slots=True, eq=False)
class Phrase:
    kind: str
    """N for a noun phrase; f, t, g or e for a finite verb, infinitive, gerund or participle; else as its word."""
    text: str
    """A noun phrase's name (empty for a pronoun), a verb's lemma, or the word itself."""
    start: int
    determiner: str = ""
    """A noun phrase's article, a verb group's first word, or the preposition of "on which"."""
    plural: bool | None = None
    """None where the form doesn't tell."""
    participle: str = ""
    """Of a passive verb, as it is written."""
    negated: bool = False
    is_subject: bool = False
    conjuncts: list["Phrase"] = field(default_factory=list)
    """Of the first noun phrase of a list: the others."""
    subjects: list["Phrase"] = field(default_factory=list)
    """Of a verb: its grammatical subjects."""

    variants: tuple[str, ...] = ()
    """Of "upper and lower poles", whose text is "lower pole": "upper pole"."""
    compound_of: str = ""
    """Of "fast weed detection": "weed"."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.variants, self.text)

    def agrees_with(self, other: "Phrase") -> bool:
        return self.plural is None or other.plural is None or self.plural == other.plural

    @property
    def passive(self) -> bool:
        return bool(self.participle)

    @property
    def definite(self) -> bool:
        return self.determiner in DEFINITE

    @property
    def head(self) -> str:
        return self.text.rpartition(" ")[2]


class Statement(NamedTuple):
    """Triples before they are spelled out: each subject does the action to each object."""

    subjects: list[Phrase]
    verb: Phrase
    action: str
    objects: list[Phrase]


def group(words: list[Word], lemmas: Lemmas) -> list[Phrase]:
    phrases: list[Phrase] = []
    for match in PHRASE.finditer("".join([word.kind for word in words])):
        part = words[match.start() : match.end()]
        last = part[-1]
        if match.lastgroup == "noun":
            _add_noun_phrase(phrases, _noun_phrase(part, lemmas))
        elif match.lastgroup == "verb":
            phrases.append(_verb_group(part, lemmas))
        elif match.lastgroup == "bare":
            floating = last.text in ("each", "both", "all") and phrases and phrases[-1].kind in "NWf"
            if not floating:
                phrases.append(Phrase("N", "", last.start, determiner=last.text))
        elif phrases and phrases[-1].kind in "ftge" and (phrases[-1].text, last.text) in lexicon.PARTICLES:
            phrases[-1].text += f" {last.text}"
            phrases[-1].participle += f" {last.text}" if phrases[-1].passive else ""
        elif last.kind == "W" and len(phrases) > 1 and phrases[-1].kind == "F" and _is_every(phrases[-2]):
            phrases[-2:] = [Phrase("W", last.text, last.start)]
        elif last.kind == "X" and len(part) > 1:
            phrases.append(Phrase("X", last.text, last.start, determiner=part[0].text))
        else:
            phrases.append(Phrase("P" if last.kind == "T" else last.kind, last.text, last.start))
    return phrases


def name(words: list[Word], lemmas: Lemmas) -> str:
    """How a run of modifiers and a noun is spelled, as a term and in a triple."""
    return " ".join([word.text for word in words[:-1]] + [lemmas.singular(words[-1].written)])


def _noun_phrase(words: list[Word], lemmas: Lemmas) -> Phrase:
    meaningful: list[Word] = []
    alternative: list[Word] = []
    determiner = words[0].text if words[0].kind == "D" else "some" if words[0].kind == "O" else ""
    partitive = False
    for word in words:
        if word.kind in "NSJ":
            meaningful.append(word)
        elif word.kind == "C" and meaningful:
            alternative, meaningful = meaningful, meaningful[:-1]
        elif word.kind == "'":
            meaningful = []
        elif word.kind in "FD":
            partitive |= word.kind == "F"
            determiner = "the" if word.text == "the" else determiner
    meaningful = meaningful[-LONGEST_NAME:]
    head = meaningful[-1]
    plural = None if partitive or head.text in ("data", "means", "media") else head.kind == "S"
    noun = Phrase("N", name(meaningful, lemmas), words[0].start, determiner, plural)
    noun.negated = determiner in ("no", "neither")
    if alternative and len(meaningful) > len(alternative):
        noun.variants = (name(alternative + meaningful[len(alternative) :], lemmas),)
    nouns = list(takewhile(lambda word: word.kind != "J" and "-" not in word.text, meaningful[-2::-1]))
    noun.compound_of = name(nouns[::-1], lemmas) if nouns else ""
    return noun


def _add_noun_phrase(phrases: list[Phrase], noun: Phrase) -> None:
    """In "a portion of the layer" the thing meant is the layer."""
    if len(phrases) > 1 and phrases[-1].kind == "F" and _is_partitive(phrases[-2]):
        if phrases[-2].text == "part" and len(phrases) > 2 and phrases[-3].text == "be":
            phrases[-3].text = "be part"
            phrases[-2:] = [phrases[-1], noun]
            return
        if phrases[-2].head == "number" and len(phrases) > 2 and phrases[-3].text in lexicon.COUNTING:
            noun.text, noun.variants = f"{noun.text} number", ()
        noun.determiner, noun.plural = phrases[-2].determiner, None
        noun.negated = phrases[-2].text == "none"
        del phrases[-2:]
    phrases.append(noun)


def _is_every(phrase: Phrase) -> bool:
    return not phrase.text and phrase.determiner in ("each", "both", "all")


def _is_partitive(noun: Phrase) -> bool:
    counts = noun.head in lexicon.QUANTITIES and not noun.compound_of
    one_event = noun.text == "operation" and noun.determiner == "an"
    return noun.kind == "N" and (counts or noun.text in lexicon.PARTITIVES) and not one_event


def _verb_group(words: list[Word], lemmas: Lemmas) -> Phrase:
    kinds = "".join([word.kind for word in words])
    first, verb = words[kinds[0] == "n"], words[len(kinds.rstrip("n")) - 1]
    if first.kind == "T":
        kind = "g" if verb.kind == "G" else "t"
    elif first.kind == "G" or first.text == "being":
        kind = "g"
    else:
        kind = "e" if first.kind in "EA" else "f"
    lemma = (
        "be" if verb.kind == "B" else f"be {verb.text}" if verb.kind == "A" else lemmas.infinitive(verb.text)
    )
    plural = None
    if (
        kind == "f"
        and not first.text.endswith("ed")
        and (first.kind != "M" or first.text in ("has", "have", "does", "do"))
    ):
        plural = first.kind != "Z" and first.text not in ("is", "was", "has", "does")
    passive = verb.kind == "E" and ("B" in kinds or kind == "e")
    return Phrase(
        kind, lemma, verb.start, first.text, plural, verb.text if passive else "", negated="n" in kinds
    )
