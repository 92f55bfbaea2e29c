"""A word in its sentence, as the rules that settle its class see it."""

import re
from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.mined import Field

NOMINAL = "NSJO"
CLAUSE = re.compile("(?:D[EG]|[DNSJOI])(?:D[EG]|[DNSJOFI])*[BMZV]")
SHORT_CLAUSE = re.compile("D[JO]*N+(S)[.,;]")
"""As in "as the arm moves.", whose verb the tagger takes for a plural."""
EDGE = Word("", "", 0, kind=".")


class Cursor:
    """Moves through words that have two EDGEs at each end. Those behind it are settled."""

    def __init__(self, words: list[Word], lemmas: Lemmas, field: Field) -> None:
        self._words, self._at = words, 2
        self.lemmas, self.headline = lemmas, field == "title"
        self._claim = field == "claims"
        self.before = self.word = self.after = EDGE
        self.wants_verb = not self.headline
        """The clause has had no finite verb yet."""
        self.verb_kinds = ""
        """The classes of the last two finite verbs or infinitives."""
        self.in_subject = True
        """Nothing but a noun phrase has come since the clause began."""
        self.lists_verbs = False
        """The sentence has had a "configured to:"."""
        self.names_a_part = self._claim
        """This is a claim's preamble or an item of its list, where no clause has begun."""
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
        if self.word.text == "whose":
            self.determiner = "the"
        self.in_subject = kind == "X" or (self.in_subject and kind in "DO")
        if kind in ":;":
            self.names_a_part = self._claim
        elif kind in "XW" or (self.word.text in ("the", "each") and self.before.kind in ",;:C"):
            self.names_a_part = False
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
            self.in_subject = self.word.text == "the" and not self._claim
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
        words = self.rest(12)
        kinds = "".join([word.kind for word in words])
        if last := SHORT_CLAUSE.match(kinds):
            return self.lemma(words[last.start(1)]) in lexicon.ERGATIVE
        return bool(CLAUSE.match(kinds))
