"""Each word's class in the grammar, with the tagger's regular mistakes on patent prose put right.

    N noun        S plural noun   J adjective    O numeral or idle modifier   D determiner   I pronoun
    V plain verb  Z verb in -s    G verb in -ing E participle                 B be           M auxiliary
    P preposition F of            T to           C and, or                    W which, that  X wherein, when
    A adjective that relates two things          n not                        ' possessive   x anything else
"""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word

CLOSED_CLASSES = {
    "D": "a an the some each every any another no its their this these those all both either neither",
    "I": "it they them itself themselves we you there what",
    "B": "is are was were be been being",
    "M": "may can could might must shall should will would do does did",
    "P": "on onto in into with at between over under above below within inside around along across through "
    "from near atop beneath underneath behind against beside outside about toward towards beyond upon among by "
    "for without during via like despite than per throughout thereby versus",
    "F": "of",
    "T": "to",
    "C": "and or but nor",
    "W": "which that who",
    "X": "wherein whereby when whenever where while whilst whereas if whether because although though unless "
    "until since once after before as whose how whereupon",
    "n": "not never",
    "'": "'s ’s",
    ",": ",",
    ";": ";",
    ":": ":",
    "x": "= < >",
    "O": " ".join([*lexicon.IDLE_MODIFIERS, "%"]),
    "R": "then thus so also very well even still again together apart away therefore however hence thereafter",
}
CLOSED = {word: kind for kind, words in CLOSED_CLASSES.items() for word in words.split()}
BY_TAG = {"VB": "V", "VBP": "V", "VBZ": "Z", "VBG": "G", "VBN": "E", "VBD": "E", "IN": "P", "RP": "P"}
BY_TAG |= dict.fromkeys(("JJ", "JJR", "JJS"), "J") | dict.fromkeys(("RB", "RBR", "RBS"), "R")
ALSO_NOUNS = frozenset("inside outside via can above below through".split())
PARTICLES = frozenset(particle for _, particle in lexicon.PARTICLES)
NOMINAL = "NSJO"
EDGE = Word("", "", 0, kind=".")


def classify(words: list[Word], lemmas: Lemmas, *, headline: bool = False) -> list[Word]:
    """The words with their classes, adverbs left out. A headline has no main verb."""
    kept = [EDGE]
    for word in words:
        word.kind = CLOSED.get(word.text) or _open_class(word, kept[-1], lemmas)
        if word.kind != "R":
            kept.append(word)
    kept += [EDGE, EDGE]
    reader = _Reader(kept, lemmas, headline)
    for at in range(1, len(kept) - 2):
        reader.repair(at)
    return kept[1:-2]


def _open_class(word: Word, before: Word, lemmas: Lemmas) -> str:
    text = word.text
    if not any(map(str.isalpha, text)):
        return "O"
    kind = BY_TAG.get(word.tag, "N")
    if text in PARTICLES:
        return "J" if before.kind == "D" else "P"
    if kind in "RP" and (text in lemmas.nouns or not text.endswith("ly")) and before.kind in "DJO":
        return "J"
    if text.endswith("ly") and text not in lemmas.nouns and text not in lemmas.verbs and "-" not in text:
        return "R"
    if kind in "NJVZ" and len(text) > 5 and "-" not in text and lemmas.infinitive(text) != text:
        if text.endswith("ed"):
            return "E"
        if text.endswith("ing") and (word.verbal > 0.1 or text not in lemmas.nouns):
            return "G"
    if "-" in text and kind in "EG" and len(text.partition("-")[0]) > 3:
        return "J" if kind == "E" else "N"
    return "S" if kind == "N" and lemmas.singular(word.written) != text else kind


class _Reader:
    """Reads a sentence from the left, and settles each doubtful word by its neighbours."""

    def __init__(self, words: list[Word], lemmas: Lemmas, headline: bool) -> None:
        self.words, self.lemmas, self.headline = words, lemmas, headline
        self.wants_verb = not headline
        """The clause has had no finite verb yet."""
        self.last_verb = ""
        """The class of the latest finite verb or infinitive."""

    def repair(self, at: int) -> None:
        before, word, after = self.words[at - 1 : at + 2]
        kind = word.kind
        if kind in "NSVZJ":
            kind = self._noun_or_verb(at)
            if kind == "J" and self._relates(before, word, after):
                kind = "A"
        elif kind == "G" or (kind == "O" and word.text == "corresponding" and after.kind == "T"):
            kind = self._gerund(at)
        elif kind == "E":
            kind = self._participle(at)
        elif kind == "O" and word.text.endswith("ed") and (before.kind == "B" or after.kind in "PTX"):
            kind = "E"
        elif kind == "O" and word.text == "suitable" and after.kind in "PT":
            kind = "A"
        elif kind in "WX":
            kind = self._connective(at)
        elif word.text in ALSO_NOUNS and before.text in ("a", "an", "the"):
            kind = "N"
        word.kind = kind
        if kind in "X;W":
            self.wants_verb = kind != ";" and not self.headline
        elif kind in "VZBM":
            self.last_verb = kind
            self.wants_verb = self.wants_verb and (before.kind == "T" or word.text == "being")

    def _noun_or_verb(self, at: int) -> str:
        before, word, after = self.words[at - 1 : at + 2]
        in_s = word.text.endswith("s") and self.lemmas.infinitive(word.text) != word.text
        if word.kind in "VZ" or self.lemmas.infinitive(word.text) in self.lemmas.verbs:
            needed = self._doubt_of_verb_in_s(at) if in_s else self._doubt_of_plain_verb(at)
            if word.verbal >= needed:
                if word.text in ("has", "have") and after.kind in "BE" and self.words[at + 2].kind not in NOMINAL:
                    return "M"
                return "Z" if in_s else "V"
        if word.kind in "VZ":
            return "S" if in_s else "N"
        if word.kind == "J" and before.kind in "DNJO" and after.kind in "FBMZW.;:" and word.text in self.lemmas.nouns:
            return "N"
        return word.kind

    def _doubt_of_verb_in_s(self, at: int) -> float:
        """How sure the tagger must be for "controls" to be a verb here: 0 is always, above 1 never."""
        before, word, after = self.words[at - 1 : at + 2]
        if word.text in ("includes", "comprises", "has", "contains", "consists") or before.kind == "W":
            return 0 if after.kind not in "BM" else 2
        if before.text in ("each", "this", "it", "one") and after.kind not in "FBMV":
            return 0.05
        if before.kind in "DOPFT'.VZG" or after.kind in "FBMZ" or word.text == "means" or self.headline:
            return 0.9 if before.kind in "GO" and after.kind == "D" else 2
        if before.kind in "C,":
            return 0.5 if self.last_verb not in "ZB" else 0 if after.kind == "D" else 0.1 if after.kind in NOMINAL else 0.5
        if after.kind == "D" or after.text in ("whether", "itself"):
            return 0
        if self.wants_verb and not self._verb_follows(at):
            return 0.002 if after.kind in NOMINAL else 0.05
        return 0.5 if after.kind in NOMINAL else 0.8

    def _doubt_of_plain_verb(self, at: int) -> float:
        before, word, after = self.words[at - 1 : at + 2]
        earlier = self.words[at - 2]
        if before.kind == "M" or (before.kind == "n" and earlier.kind == "M"):
            return 0
        if word.text in ("include", "comprise", "have"):
            return 0
        if before.kind == "T":
            if after.kind == "D" or (earlier.kind in "EA" and self._lemma(earlier) in lexicon.ENABLING):
                return 0
            return 2 if after.kind == "F" else 0.9 if self._lemma(earlier) in lexicon.PLACING else 0.3
        if before.kind in "DOPF'.BVZG" or after.kind in "BMZ" or (after.kind == "F" and word.text != "consist"):
            return 2
        if before.kind in "C,:;":
            return 0.6 if self.last_verb != "V" else 0 if after.kind == "D" else 0.3
        if before.kind == "W":
            return 0 if after.kind == "D" else 0.05
        if self.headline:
            return 2
        if before.kind == "S":
            return 0 if after.kind == "D" else 0.1 if self.wants_verb and not self._verb_follows(at) else 0.6
        return 0.3 if after.kind == "D" else 0.9

    def _verb_follows(self, at: int) -> bool:
        """Whether the clause has a likelier finite verb further on."""
        before = self.words[at]
        for word in self.words[at + 1 : at + 25]:
            if word.kind in "XW;":
                break
            if word.kind in "BMZV" and before.kind not in "TC" and word.text not in ("being", "be"):
                return True
            before = word
        return False

    def _gerund(self, at: int) -> str:
        """Tell "a sensor detecting moisture" from "a graphics processing unit" and "the coating is"."""
        before, word, after = self.words[at - 1 : at + 2]
        if before.kind in "DO'" and before.text not in ("each", "both", "all", "one"):
            return "N" if after.kind != "D" else "G"
        if word.text in lexicon.TRANSITIVE_GERUNDS or after.kind in "DI":
            return "G"
        if after.kind in "FBMZ" and word.text != "consisting":
            return "N"
        if before.kind == "J" or before.text == "each" and after.kind in "NS":
            return "N"
        compound = word.text in lexicon.COMPOUND_GERUNDS
        if after.kind not in "NSJEG":
            closing = after.kind in ".;W" or (compound and before.kind in "NPF" and after.kind != "O")
            return "N" if closing and self.words[at + 2].kind != "G" else "G"
        if before.text in ("for", "by", "thereby", "without", "while", "when", "before", "after") or before.kind == "B":
            return "G"
        head = self._head_after(at)
        countable = head.kind == "N" and head.text not in lexicon.MASS_NOUNS and not head.text.endswith("ion")
        if head.text == "means":
            return "N"
        if before.kind in "PFT":
            return "G" if self._lemma(self.words[at - 2]) in lexicon.METHODS | lexicon.ENABLING else "N"
        if before.kind == "N":
            return "N" if countable and after.kind != "J" or compound and after.kind != "J" else "G"
        if before.kind in "VZG" and self._lemma(before) not in lexicon.CONTAINING:
            return "N"
        return "N" if countable and (compound or word.verbal < 0.9) and after.kind != "J" else "G"

    def _participle(self, at: int) -> str:
        """Tell "a layer formed on" from "the formed layer" and "a spring loaded switch"."""
        before, word, after = self.words[at - 1 : at + 2]
        if before.kind in "BMn":
            return "E"
        if before.kind in "DO'" and before.text not in ("each", "both", "all", "one", "those"):
            return "J"
        opens_phrase = after.kind in "NS" or (after.kind in "JEG" and self._head_after(at).kind in "NS")
        if after.text in lexicon.RELATIONAL_ADJECTIVES or after.text in lexicon.TRANSITIVE_GERUNDS:
            return "E"
        if before.kind in "PFTJVZG" and (opens_phrase or after.kind in "VZ"):
            return "J"
        return "J" if opens_phrase and (after.kind in "NS" or before.kind not in "NS") else "E"

    def _connective(self, at: int) -> str:
        before, word, after = self.words[at - 1 : at + 2]
        if word.text == "that":
            if after.kind == "F" or before.kind in "PFT":
                return "I"
            verbal = after.kind in "VZBM," or after.verbal > 0.02 and after.kind in "NS"
            return "W" if before.kind in "NS,CJ" and verbal or after.kind in "BM" else "X"
        if word.text == "which":
            return "X" if before.kind in "PFT" and after.kind not in "VZBM" or after.kind == "D" else "W"
        if word.text in ("as", "after", "before", "since", "until"):
            return "X" if after.kind != "G" and word.text != "as" and self._verb_follows(at) and self._clause_at(at) else "P"
        return "P" if after.kind == "G" else word.kind

    def _clause_at(self, at: int) -> bool:
        kinds = "".join(word.kind for word in self.words[at + 1 : at + 12]).lstrip("DNSJOFI")
        return kinds[:1] in ("B", "M", "Z", "V")

    def _relates(self, before: Word, word: Word, after: Word) -> bool:
        """Whether an adjective links what stands before it to what follows, as "parallel to" does."""
        if before.kind in "DO":
            return False
        return after.kind in "PTF" or (after.kind == "D" and word.text in lexicon.RELATIONAL_ADJECTIVES)

    def _head_after(self, at: int) -> Word:
        """The last noun of the run of modifiers and nouns that follows."""
        head = EDGE
        for word in self.words[at + 1 : at + 7]:
            if word.kind in "NS":
                head = word
            elif word.kind not in "JEGO" or head is not EDGE:
                break
        return head

    def _lemma(self, word: Word) -> str:
        return self.lemmas.infinitive(word.text)
