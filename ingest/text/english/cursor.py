"""A word in its sentence, as the rules that settle its class see it."""

from collections.abc import Iterator

from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word

NOMINAL = "NSJO"
EDGE = Word("", "", 0, kind=".")


class Cursor:
    """Moves through words that have two EDGEs at each end. Those behind it are settled."""

    def __init__(self, words: list[Word], lemmas: Lemmas, headline: bool) -> None:
        self._words, self._at = words, 2
        self.lemmas, self.headline = lemmas, headline
        self.before = self.word = self.after = EDGE
        self.wants_verb = not headline
        """The clause has had no finite verb yet."""
        self.verb_kinds = ""
        """The classes of the last two finite verbs or infinitives."""
        self.in_subject = True
        """Nothing but a noun phrase has come since the clause began."""
        self.lists_verbs = False
        """The sentence has had a "configured to:"."""
        self.determiner = ""

        """Of the noun phrase under way."""

    def __iter__(self) -> Iterator[Word]:
        for at in range(2, len(self._words) - 2):
            self._at = at
            self.before, self.word, self.after = self._words[at - 1 : at + 2]
            yield self.word
            kind = self.word.kind
            if kind not in "NSJ":
                self._note(kind)

    def _note(self, kind: str) -> None:
        self.determiner = (
            self.word.text if kind == "D" else (self.determiner or "some") if kind == "O" else ""
        )
        if self.word.text == "some" and self.determiner != "the":
            self.determiner = "some"
        self.in_subject = kind == "X" or (self.in_subject and kind in "DO")
        if kind == ":":
            self.lists_verbs = self.before.kind == "T"
        if kind in "X;W":
            self.wants_verb = kind != ";" and not self.headline
        elif kind in "VZBM":
            self.verb_kinds = self.verb_kinds[-1:] + kind
            self.wants_verb = self.wants_verb and (self.before.kind == "T" or self.word.text == "being")
        elif self.word.text in ("comprising", "including", "having") and not self.verb_kinds:
            self.wants_verb = False
        elif kind == "D" and self.before.kind == "C" and self.ahead(-2).kind == ",":
            self.wants_verb = self.wants_verb or self.word.text == "the"

    def ahead(self, steps: int) -> Word:
        return self._words[self._at + steps]

    def rest(self, most: int) -> list[Word]:
        return self._words[self._at + 1 : self._at + 1 + most]

    def lemma(self, word: Word) -> str:
        return self.lemmas.infinitive(word.text)

    def head_after(self) -> Word:
        """The last noun of the run of modifiers and nouns that follows, or EDGE."""
        head = EDGE
        for word in self.rest(7):
            if word.kind in "NS" or (word.kind == "V" and head is EDGE and word.text in self.lemmas.nouns):
                head = word
            elif word.kind not in "JEGOV" or head is not EDGE:
                break
        return head

    def clause_follows(self) -> bool:
        """Whether a subject and a finite verb come next."""
        kinds = "".join([word.kind for word in self.rest(12)])
        return kinds[0] in "DNSJOI" and kinds.lstrip("DNSJOFI")[:1] in ("B", "M", "Z", "V")
