"""Classified words grouped into noun phrases and verb groups."""

import re
from dataclasses import dataclass, field

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word

MODIFIER = r"(?:[JO](?:,?C|,)(?=[JO])|[NSJO]|'(?=[NSJO]))"
NOUN_PHRASE = rf"(?:[DO]{{1,3}}F)?D{{0,2}}{MODIFIER}{{0,14}}[NS]O?"
VERB_GROUP = r"n?T?(?:[Mn]{0,3}B{0,2}n?[EA]|M{0,2}n?B?n?G|[Mn]{0,3}[VZ]|[Mn]{0,3}Bn?B?)"
PHRASE = re.compile(rf"(?P<noun>{NOUN_PHRASE})|(?P<verb>{VERB_GROUP})|(?P<bare>[DO]{{1,3}}J?|I)|[PF]X|.")
DEFINITE = frozenset("the each this these those its their every all both".split())
LONGEST_NAME = 7


@dataclass(slots=True, eq=False)
class Phrase:
    kind: str
    """N for a noun phrase; f, t, g or e for a finite verb, infinitive, gerund or participle; else as its word."""
    text: str
    """A noun phrase's name (empty for a pronoun), a verb's lemma, or the word itself."""
    start: int
    determiner: str = ""
    plural: bool | None = None
    """None where the form doesn't tell."""
    passive: bool = False
    negated: bool = False
    is_subject: bool = False
    conjuncts: list["Phrase"] = field(default_factory=list)
    """Of the first noun phrase of a list: the others."""
    subjects: list["Phrase"] = field(default_factory=list)
    """Of a verb: its grammatical subjects."""

    @property
    def definite(self) -> bool:
        return self.determiner in DEFINITE

    @property
    def head(self) -> str:
        return self.text.rpartition(" ")[2]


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
        elif last.kind == "W" and len(phrases) > 1 and phrases[-1].kind == "F" and not phrases[-2].text:
            phrases[-2:] = [Phrase("W", last.text, last.start)]
        else:
            phrases.append(Phrase("P" if last.kind == "T" else last.kind, last.text, last.start))
    return phrases


def name(words: list[Word], lemmas: Lemmas) -> str:
    """How a run of modifiers and a noun is spelled, as a term and in a triple."""
    return " ".join([*(word.text for word in words[:-1]), lemmas.singular(words[-1].written)])


def _noun_phrase(words: list[Word], lemmas: Lemmas) -> Phrase:
    meaningful: list[Word] = []
    for word in words:
        if word.kind in "NSJ":
            meaningful.append(word)
        elif word.kind in "'C":
            meaningful = [*meaningful, word] if meaningful and word.kind == "C" else []
    meaningful = [w for w, after in zip(meaningful, [*meaningful[1:], None], strict=True) if w.kind != "C" or after]
    determiner = words[0].text if words[0].kind == "D" else "some" if words[0].kind == "O" else ""
    head = meaningful[-1]
    partitive = any(word.kind == "F" for word in words)
    plural = None if partitive or head.text in ("data", "means", "media") else head.kind == "S"
    if partitive and any(word.text == "the" for word in words):
        determiner = "the"
    text = name(meaningful[-LONGEST_NAME:], lemmas)
    return Phrase("N", text, words[0].start, determiner, plural, negated=determiner in ("no", "neither"))


def _add_noun_phrase(phrases: list[Phrase], noun: Phrase) -> None:
    """In "a portion of the layer" the thing meant is the layer."""
    if len(phrases) > 1 and phrases[-1].kind == "F" and phrases[-2].text in lexicon.PARTITIVES and phrases[-2].kind == "N":
        noun.determiner, noun.plural = phrases[-2].determiner, None
        del phrases[-2:]
    phrases.append(noun)


def _verb_group(words: list[Word], lemmas: Lemmas) -> Phrase:
    kinds = "".join([word.kind for word in words])
    first, verb = words[kinds[0] == "n"], words[len(kinds.rstrip("n")) - 1]
    if first.kind == "T":
        kind = "g" if verb.kind == "G" else "t"
    elif first.kind == "G" or first.text == "being":
        kind = "g"
    else:
        kind = "e" if first.kind in "EA" else "f"
    lemma = "be" if verb.kind == "B" else f"be {verb.text}" if verb.kind == "A" else lemmas.infinitive(verb.text)
    plural = None
    if kind == "f" and (first.kind != "M" or first.text in ("has", "have", "does", "do")):
        plural = first.kind != "Z" and first.text not in ("is", "was", "has", "does")
    passive = verb.kind == "E" and ("B" in kinds or kind == "e")
    return Phrase(kind, lemma, verb.start, first.text, plural, passive, negated="n" in kinds)
