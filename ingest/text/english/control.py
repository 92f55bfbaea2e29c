"""The understood subject of participles, gerunds, infinitives, and relative and coordinated verbs."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.clauses import REACH, find_subjects
from patent_atlas.ingest.text.english.lists import join_lists
from patent_atlas.ingest.text.english.phrases import Phrase

VERBS = "ftge"
MOST_SUBJECTS = 6


def link(phrases: list[Phrase]) -> None:
    """Give every verb of a sentence its `subjects`, and every list its `conjuncts`."""
    _Linker(phrases).run()


class _Linker:
    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.kinds = "".join([phrase.kind for phrase in phrases])
        self.stated = find_subjects(phrases, self.kinds)
        self.firsts = join_lists(phrases, self.kinds)
        self.verbs: list[int] = []
        self.steps: dict[str, Phrase] = {}
        """For each form of verb, the one that opened a list of steps."""

    def run(self) -> None:
        for at, verb in enumerate(self.phrases):
            if verb.kind in VERBS:
                verb.subjects = self._subjects(at)
                self.verbs.append(at)

    def _subjects(self, at: int) -> list[Phrase]:
        if at in self.stated:
            return self._with_conjuncts(self.stated[at])
        if at == 0:
            return []
        verb, before = self.phrases[at], self.phrases[at - 1]
        if before.kind == "W":
            return self._relative(at)
        if before.kind in VERBS or before.kind == ":":
            return self._complement(at)
        if before.kind in "PF":
            return self._after_preposition(at)
        if before.kind in ",;C":
            return self._coordinated(at)
        if before.kind != "N":
            return self._latest_subjects() if verb.kind == "t" else []
        if verb.kind == "t":
            return self._purpose(at)
        if verb.kind == "g" and verb.text in lexicon.USING and self.verbs and not self._is_free(self._chain_start(at - 1)):
            return self._doers()
        if verb.text == "comprise" and self._ends_preamble(at) and not before.is_subject:
            return self._with_conjuncts(0)
        return self._host(at - 1, verb) if verb.kind != "f" else []

    def _with_conjuncts(self, at: int) -> list[Phrase]:
        return [self.phrases[at], *self.phrases[at].conjuncts[: MOST_SUBJECTS - 1]]

    def _ends_preamble(self, at: int) -> bool:
        """Whether "comprising" here opens the body of a claim, whose subject is the claim's first phrase."""
        if self.kinds[0] != "N" or at > REACH or any(self.phrases[v].text == "comprise" or v in self.stated for v in self.verbs):
            return False
        restated = self.kinds[at - 1] == "N" and self.kinds[at - 2] in ",C" and self.phrases[at - 1].definite
        return not restated

    def _relative(self, at: int) -> list[Phrase]:
        """The antecedent of "which" or "that"."""
        noun = at - 3 if self.kinds[at - 2] == "," else at - 2
        if noun >= 0 and self.kinds[noun] == "N":
            return self._host(noun, self.phrases[at])
        if self.kinds[at - 2] == "C":
            relatives = [v for v in self.verbs[-5:] if self.kinds[v - 1] in "WN" and v not in self.stated]
            return self.phrases[relatives[-1]].subjects if relatives else []
        return self._latest_subjects() if noun >= 0 and self.phrases[noun].passive else []

    def _host(self, noun: int, verb: Phrase) -> list[Phrase]:
        """What a description after a run of noun phrases is about: the nearest that the text newly introduces."""
        chain = [noun]
        while len(chain) < 6 and not self._is_free(chain[-1]):
            start = self.firsts.get(chain[-1], chain[-1])
            if start < 2 or self.kinds[start - 2 : start] not in ("NF", "NP"):
                break
            chain.append(start - 2)
        agreeing = [at for at in chain if _agree(self.phrases[at], verb)]
        if verb.plural and noun in self.firsts and not self.phrases[noun].plural:
            return self._with_conjuncts(self.firsts[noun])
        for at in agreeing:
            phrase = self.phrases[at]
            owned = self.kinds[at - 1] == "F" and at != agreeing[-1] and not phrase.determiner
            if not phrase.definite and not owned and phrase.head not in lexicon.DRAFTING_NOUNS:
                return self._with_conjuncts(0) if self.firsts.get(at) == 0 else [phrase]
        if not agreeing:
            return []
        start = self.firsts.get(chain[-1], chain[-1])
        describes = verb.kind != "e" or verb.text in lexicon.ENABLING
        if describes and self.verbs and start - self.verbs[-1] <= 2 and not self._is_free(chain[-1]):
            earlier = self.phrases[self.verbs[-1]]
            if earlier.kind in "eg" and earlier.text in lexicon.STRUCTURAL and earlier.text not in lexicon.CONTAINING:
                return earlier.subjects
        return [self.phrases[next((at for at in agreeing if self.kinds[at - 1] != "F"), agreeing[-1])]]

    def _is_free(self, at: int) -> bool:
        """Whether a noun phrase starts a clause or an item of a list of parts."""
        if at == 0 or self.phrases[at].is_subject or self.kinds[at - 1] in ";:X":
            return True
        first = self.firsts.get(at, at)
        return self.kinds[first - 1] == ":" or self.phrases[first - 1].text in lexicon.CONTAINING or first == 0

    def _chain_start(self, at: int) -> int:
        limit = max(at - 8, 1)
        while at > limit and self.kinds[at - 2 : at] in ("NF", "NP"):
            at -= 2
        return at

    def _complement(self, at: int) -> list[Phrase]:
        """ "Configured to detect" and "comprises pumping" hand their subject on."""
        if not self.verbs:
            return []
        verb, governor = self.phrases[at], self.phrases[self.verbs[-1]]
        if self.kinds[at - 1] == ":" or governor.text in lexicon.CONTAINING:
            self.steps[verb.kind] = verb
            if self.kinds[at - 1] == ":" and governor.head in ("perform", "execute"):
                return governor.subjects
        if verb.kind == "g" and verb.text in lexicon.USING and governor.passive:
            return []
        return governor.subjects if verb.kind != "t" or _acts(governor) else []

    def _after_preposition(self, at: int) -> list[Phrase]:
        verb, preposition = self.phrases[at], self.phrases[at - 1].text
        before = self.phrases[at - 2] if at > 1 else verb
        if preposition == "without":
            verb.negated = True
        if verb.kind != "g":
            return []
        if preposition == "from" and before.kind == "N" and self.verbs:
            if self.phrases[self.verbs[-1]].text in lexicon.PREVENTING:
                verb.negated = True
                return [self.phrases[self.verbs[-1] + 1]]
        if preposition not in ("for", "of"):
            return self._doers()
        if before.kind in "C,":
            return self._coordinated(at)
        if before.kind in VERBS:
            return before.subjects if _acts(before) else []
        if before.kind != "N":
            return []
        if before.head in lexicon.METHODS or preposition == "for":
            return self._means(at - 2, verb)
        return []

    def _means(self, noun: int, verb: Phrase) -> list[Phrase]:
        """What serves a purpose that is stated after a noun phrase."""
        start = self._chain_start(noun)
        if self._is_free(start) and self.phrases[noun].head not in lexicon.METHODS:
            return self._with_conjuncts(0) if self.firsts.get(start, start) == 0 else [self.phrases[start]]
        if self.verbs and self.phrases[noun].head not in lexicon.METHODS:
            earlier = self.phrases[self.verbs[-1]]
            if earlier.text in lexicon.PLACING and earlier.passive:
                return earlier.subjects
            if self.phrases[noun].definite and not self._is_free(start):
                return earlier.subjects if _acts(earlier) else []
        return self._host(noun, verb)

    def _purpose(self, at: int) -> list[Phrase]:
        """The subject of an infinitive after a noun phrase."""
        start = self._chain_start(at - 1)
        first = self.firsts.get(start, start)
        governor = self.phrases[first - 1]
        if first and governor.kind in VERBS and not governor.passive:
            if governor.text in lexicon.CAUSING or governor.text in lexicon.USING:
                return [self.phrases[start]]
        if self._is_free(start) or not self.verbs or self.phrases[at - 1].head in lexicon.METHODS:
            return self._means(at - 1, self.phrases[at])
        earlier = self.phrases[self.verbs[-1]]
        return earlier.subjects if _acts(earlier) else []

    def _coordinated(self, at: int) -> list[Phrase]:
        """A verb after "and" or a comma shares the subject of the latest verb of its form."""
        verb = self.phrases[at]
        marks = self.kinds[max(at - 3, 0) : at].rstrip("P")[-2:]
        if verb.text in lexicon.CONTAINING and verb.kind == "g" and self._ends_preamble(at) and (verb.text == "comprise" or "C" not in marks):
            return self._with_conjuncts(0)
        plain = verb.kind == "f" and verb.determiner == verb.text
        step = self.steps.get(verb.kind)
        if step and (";" in marks or ("," in marks and verb.text not in lexicon.CONTAINING and verb.kind != "e")):
            return step.subjects
        if marks[-1] == "," and verb.kind in "eg" and self.kinds[at - 2] == "N" and verb.text not in lexicon.USING:
            if verb.kind == "e" and not self._parallel(at, plain) or verb.text in lexicon.CONTAINING:
                return self._host(at - 2, verb)
        twin = self._parallel(at, plain)
        if twin:
            if verb.kind == "e" and twin.passive:
                verb.determiner = twin.determiner
            return twin.subjects
        if verb.kind == "f":
            relative = self.kinds.rfind("W,", max(at - 12, 0), at)
            return self._host(relative - 1, verb) if relative > 0 and self.kinds[relative - 1] == "N" else []
        return self._doers() if verb.kind == "g" else []

    def _parallel(self, at: int, plain: bool) -> Phrase | None:
        """The earlier verb that this one is coordinated with."""
        verb = self.phrases[at]
        after_for = self.kinds[at - 1] == "P"
        earlier = [v for v in reversed(self.verbs[-8:]) if at - v < REACH]
        if earlier and earlier[0] >= at - 2 and self.phrases[earlier[0]].passive == verb.passive:
            return self.phrases[earlier[0]]
        for v in earlier:
            other = self.phrases[v]
            if after_for:
                fits = self.kinds[v - 1] == "P" and other.kind == "g"
            elif verb.kind == "f":
                fits = (other.kind == "f" and _agree(other, verb) and (not plain or other.text != "be")) or (plain and other.kind == "t")
            elif verb.kind == "t":
                fits = other.kind == "t"
            elif verb.kind == "e" or verb.text in lexicon.STRUCTURAL - lexicon.PLACING:
                fits = other.kind in "eg" or (other.passive and verb.kind == "e")
            else:
                describing = other.text in lexicon.CONTAINING | lexicon.USING and self.kinds[v - 1] == "N"
                fits = other.kind == "g" and not describing
            if fits:
                return other
            if v in self.stated and verb.kind != "f":
                break
        if "C" in self.kinds[at - 2 : at] and verb.kind in "eg" and earlier and earlier[0] not in self.stated:
            return self.phrases[earlier[0]]
        return None

    def _latest_subjects(self) -> list[Phrase]:
        return self.phrases[self.verbs[-1]].subjects if self.verbs else []

    def _doers(self) -> list[Phrase]:
        """Who acts in the clause so far: nobody, if it is passive."""
        for at in reversed(self.verbs[-4:]):
            verb = self.phrases[at]
            if verb.kind != "e":
                return [] if verb.passive or verb.text.startswith("be") else verb.subjects
        return []


def _agree(noun: Phrase, verb: Phrase) -> bool:
    return noun.plural is None or verb.plural is None or noun.plural == verb.plural


def _acts(verb: Phrase) -> bool:
    """Whether a verb's subject also does what follows: "is arranged to hold" but not "is analysed to find"."""
    if verb.text.startswith("be"):
        return verb.head in lexicon.ENABLING or verb.head.endswith("ble") and verb.head != "possible"
    return not verb.passive or verb.text in ACTING


ACTING = lexicon.ENABLING | lexicon.PLACING | lexicon.SUPPLYING | lexicon.REPORTING | lexicon.INTRODUCING | {"train"}
