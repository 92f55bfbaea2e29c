"""A sentence's phrases, and what the grammar has worked out about them so far."""

import dataclasses

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.phrases import Phrase
from patent_atlas.mined import Field

REACH = 60
"""How many phrases any rule looks back or ahead. It keeps the time linear in a sentence's length."""
MOST_SUBJECTS = 6
MARGIN = 8
"""How many empty phrases stand at each end, so that rules can look around without checking."""
VERBS = "ftge"
EMPTY = Phrase(".", "", 0)


@dataclasses.dataclass(slots=True)
class Parse:
    field: Field
    phrases: list[Phrase]
    kinds: str
    """The kind of each phrase."""
    stated: dict[int, int] = dataclasses.field(default_factory=dict)
    """Where each finite verb that has its own subject finds it."""
    firsts: dict[int, int] = dataclasses.field(default_factory=dict)
    """Where the list of each later conjunct starts."""
    verbs: list[int] = dataclasses.field(default_factory=list)
    """The verbs whose subjects are settled."""

    @classmethod
    def of(cls, phrases: list[Phrase], field: Field) -> "Parse":
        padded = [*[EMPTY] * MARGIN, *phrases, *[EMPTY] * MARGIN]
        return cls(field, padded, "".join([phrase.kind for phrase in padded]))

    @property
    def last_verb(self) -> Phrase:
        return self.phrases[self.verbs[-1]] if self.verbs else EMPTY

    @property
    def topic(self) -> list[Phrase]:
        """The noun phrases that open the sentence: in a claim, what is claimed."""
        return self.as_subjects(MARGIN) if self.kinds[MARGIN] == "N" else []

    def first(self, noun: int) -> int:
        return self.firsts.get(noun, noun)

    def as_subjects(self, noun: int) -> list[Phrase]:
        return [self.phrases[noun], *self.phrases[noun].conjuncts[: MOST_SUBJECTS - 1]]

    def list_at(self, at: int) -> list[Phrase]:
        """The noun phrases of the list that starts here, unless they are the next clause's subject."""
        first = self.phrases[at + (self.kinds[at] == ":")]
        return [first, *first.conjuncts] if first.kind == "N" and not first.is_subject else []

    def starts_item(self, at: int) -> bool:
        """Whether a phrase comes right after a colon, a semicolon or "; and"."""
        return self.kinds.endswith((":", ";", ";C"), 0, at)

    def is_free(self, noun: int) -> bool:
        """Whether a noun phrase starts a clause, or is an item in a list of parts."""
        first = self.first(noun)
        if self.phrases[noun].is_subject or self.kinds[noun - 1] in ".X" or self.kinds[first - 1] in ".:":
            return True
        return self.starts_item(noun) or self.phrases[first - 1].text in lexicon.CONTAINING

    def item_before(self, at: int) -> list[Phrase]:
        """The subject or the part that the sentence was last describing."""
        nouns = (noun for noun in range(at - 1, max(at - REACH, 0), -1) if self.kinds[noun] == "N")
        return next(([self.phrases[noun]] for noun in nouns if self.is_free(noun)), [])

    def chain(self, noun: int) -> list[int]:
        """A noun phrase and those it hangs on by prepositions, nearest first: in "a coil on the core", both."""
        chain = [noun]
        while len(chain) < 6 and not self.is_free(chain[-1]):
            start = self.first(chain[-1])
            if self.kinds[start - 2 : start] not in ("NF", "NP"):
                break
            chain.append(start - 2)
        return chain

    def is_described(self, noun: int) -> bool:
        """Whether a participle, a relative clause or a purpose follows a noun phrase."""
        return self.kinds.startswith(("g", "e", "W", "t", "Pg", "FNg", "FNe"), noun + 1)
