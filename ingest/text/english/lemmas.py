"""Dictionary forms of nouns and verbs, from the word lists of a spaCy model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from patent_atlas.ingest.text.english.lexicon import word_set

UNCHANGED = word_set(
    "data metadata media multimedia means series species graphics electronics optics physics analytics "
    "dynamics mechanics robotics statistics diagnostics photovoltaics gas lens bias canvas atlas alias "
    "plus mos cmos nmos pmos"
)
IRREGULAR_NOUNS = {
    "axes": "axis",
    "bases": "base",
    "lenses": "lens",
    "dies": "die",
    "vias": "via",
    "writes": "write",
}
IRREGULAR_VERBS = {
    "ground": "ground",
    "feed": "feed",
    "lay": "lay",
    "bore": "bore",
    "saw": "saw",
    "fed": "feed",
}
PREFIX = re.compile(r"^(?:pre|re|de|un|co|sub|over|under|inter|up|down|out|electro)")
SILENT_E = re.compile(r"(?:[iy]z|[^aeo]at|[^o]ur|[^aeiou]l|[^aeiou][aiou]d|[cvu]|[^s]s|[^n]g)$")
CACHED = 200_000


class Lemmas:
    def __init__(
        self, index: Mapping[str, Iterable[str]], exceptions: Mapping[str, Mapping[str, Sequence[str]]]
    ) -> None:
        self.verbs, self.nouns = frozenset(index["verb"]), frozenset(index["noun"])
        self.adjectives = frozenset(index["adj"])
        self._nouns = {form: lemmas[0] for form, lemmas in exceptions["noun"].items()} | IRREGULAR_NOUNS
        self._verbs = {form: lemmas[0] for form, lemmas in exceptions["verb"].items()} | IRREGULAR_VERBS
        self.singular = lru_cache(CACHED)(self._singular)
        self.infinitive = lru_cache(CACHED)(self._infinitive)

    def _singular(self, written: str) -> str:
        """A noun in lower case and in the singular. Its capitals tell GPUs from CMOS."""
        if written[-1] == "s" and written[-2:-1].isupper():
            return written[:-1].lower()
        prefix, hyphen, word = written.lower().rpartition("-")
        if word in UNCHANGED or written[-1] == "S" or len(word) < 3:
            return written.lower()
        if word in self._nouns and (word[-1] == "s" or word not in self.nouns):
            return prefix + hyphen + self._nouns[word]
        return prefix + hyphen + _without_s(word, self.nouns)

    def _infinitive(self, form: str) -> str:
        if "/" in form:
            return "/".join(map(self._infinitive, form.split("/")))
        prefix, hyphen, word = form.rpartition("-")
        if word in self._verbs and not word.endswith(("stalled", "stalling", "filled", "filling")):
            return prefix + hyphen + self._verbs[word]
        stem = re.sub(r"(?<=\w\w)(?:ed|ing)$", "", word)
        if word in self.verbs:
            return form
        if stem == word:
            return prefix + hyphen + _without_s(word, self.verbs)
        guesses = [stem + "e", stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)]
        known = [guess for guess in guesses if guess in self.verbs]
        known += [guess for guess in guesses if PREFIX.sub("", guess) in self.verbs]
        known += [guess for guess in guesses[:2] if guess in self.nouns]
        return prefix + hyphen + (known[0] if known else stem + "e" if SILENT_E.search(stem) else stem)


def _without_s(word: str, known: frozenset[str]) -> str:
    if not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and (word[:-3] + "y" in known or word[:-1] not in known):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes")):
        return word[:-2]
    if (
        word[:-1] not in known
        and word.endswith("es")
        and (word[:-2] in known or word[:-2].endswith(("ch", "sh")))
    ):
        return word[:-2]
    return word[:-1]
