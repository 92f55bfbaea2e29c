"""Each word's class in the grammar, one letter, so that patterns can be regular expressions.

N noun         S plural noun  J adjective  O numeral or idle modifier  D determiner    I pronoun
V plain verb   Z verb in -s   G -ing form  E participle                B be            M auxiliary
P preposition  F of           T to         C and, or                   W which, that   X wherein, when
A adjective that relates two things        R adverb     n not          ' possessive    x anything else
"""

import re
from itertools import pairwise

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.cursor import EDGE, NOMINAL, Cursor
from patent_atlas.ingest.text.english.lemmas import PREFIX, Lemmas
from patent_atlas.ingest.text.english.participles import gerund_class, participle_class
from patent_atlas.ingest.text.english.verbs import is_verb, only_a_verb
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.mined import Field

CLOSED_CLASSES = {
    "D": "a an the some each every any another no its their this these those all both either neither",
    "I": "it they them itself themselves we you there what",
    "B": "is are was were be been being",
    "M": "may can could might must shall should will would do does did",
    "P": "on onto in into with at between over under above below within inside around along across through "
    "from near atop beneath underneath behind against beside outside about toward towards beyond upon among by "
    "for without during via like despite than per throughout thereby versus unlike except regarding concerning",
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
    "R": "then thus so also very well even still again together apart away therefore however hence thereafter "
    "therealong thereat thereabove thereunder thereabout hereinafter rearward only least just yet already otherwise",
    "J": "left right remaining upper inner outer pending incoming outgoing existing upstanding forthcoming",
}
CLOSED = {word: kind for kind, words in CLOSED_CLASSES.items() for word in words.split()}
BY_TAG = {"VB": "V", "VBP": "V", "VBZ": "Z", "VBG": "G", "VBN": "E", "VBD": "E", "IN": "P", "RP": "P"}
BY_TAG |= dict.fromkeys(("JJ", "JJR", "JJS"), "J") | dict.fromkeys(("RB", "RBR", "RBS"), "R")
ALSO_NOUNS = frozenset({"inside", "outside", "via", "can", "through"})
REFERENCE_SIGN = re.compile(r"\d{1,4}[a-c]?|[B-Z]|[A-Za-z]\d{1,2}|[A-Za-z]\.sub\.\w+")
LETTERED = frozenset({"vitamin", "hepatitis", "protein", "type", "class", "group"})
PARTICLES = frozenset({"up", "down", "out", "off", "forth"})


def classify(words: list[Word], lemmas: Lemmas, field: Field) -> list[Word]:
    """The words with their classes, adverbs left out."""
    kept = _first_guesses(words, lemmas)
    cursor = Cursor([EDGE, EDGE, *kept, EDGE, EDGE], lemmas, field)
    for word in cursor:
        if settle := DOUBTFUL.get(word.kind):
            word.kind = settle(cursor)
        if word.kind == "J" and word.text in lexicon.NEED_THEIR_ADVERB:
            word.kind = "O"
    return kept


def _first_guesses(words: list[Word], lemmas: Lemmas) -> list[Word]:
    kept = [EDGE]
    for last, word in pairwise([EDGE, *words]):
        before = kept[-1]
        word.kind = CLOSED.get(word.text) or _open_class(word, before, lemmas)
        if word.text == "some" and before.kind in "DOJ":
            word.kind = "O"
        elif word.kind == ";" and before.text in ("comprising", "comprises"):
            word.kind = ":"
        elif before.text == "about" and word.text[0].isdigit():
            kept.pop()
        elif word.kind == "R" and last.kind == "C" and before is last and kept[-2].kind in "PFTMW.":
            # "For quickly and safely charging" loses its "and" with its adverbs.
            kept.pop()
        if not _is_noise(word, before):
            kept.append(word)
    return kept[1:]


def _is_noise(word: Word, before: Word) -> bool:
    """Adverbs, the commas that they leave behind, and reference signs such as "layer 16a" and "distance D"."""
    if word.kind == ",":
        return before.kind in ",;:."
    if word.text == "first":
        return before.kind in "BM" or (word.tag == "RB" and before.kind in "NSW")
    if before.kind in "NS" and (len(word.text) < 6 or "." in word.text) and before.text not in LETTERED:
        return word.kind == "R" or bool(REFERENCE_SIGN.fullmatch(word.written))
    return word.kind == "R"


def _open_class(word: Word, before: Word, lemmas: Lemmas) -> str:
    """The tagger's guess, unless the word's form rules it out."""
    text, kind = word.text, BY_TAG.get(word.tag, "N")
    if text[0].isdigit() and not any(map(str.isalpha, text)):
        return "O"
    if text in PARTICLES:
        return "J" if before.kind == "D" else "P"
    if "-" in text:
        return _hyphenated_class(word, kind, before, lemmas)
    if (text in lexicon.RELATIONAL_ADJECTIVES and kind != "V") or (
        text.endswith(("able", "ible")) and text not in lemmas.nouns
    ):
        return "J"
    if text.endswith("wise") and before.kind in "VZGE":
        return "R"
    if text.endswith("ly") and text not in lemmas.verbs:
        if text not in lemmas.nouns and PREFIX.sub("", text) not in lemmas.nouns:
            return "R"
        if kind == "R" and text not in lemmas.adjectives and PREFIX.sub("", text) not in lemmas.adjectives:
            return "N"
    if kind in "RP" and before.kind in "DJO":
        return "J"
    if kind in "EG" and lemmas.infinitive(text) == text and text not in lemmas.verbs:
        return "N"
    if (
        len(text) > 4
        and text.endswith(("ed", "ing"))
        and lemmas.infinitive(text) != text
        and (len(text) > 5 or text[-1] == "d")
    ):
        if text.startswith("un") and text.endswith("ed") and lemmas.infinitive(text) not in lemmas.verbs:
            return "J"
        noun = (
            kind == "N" and word.verbal < 0.02 and text in lemmas.nouns and before.text not in ("for", "by")
        )
        return "E" if text.endswith("ed") else "N" if noun else "G"
    if word.tag == "JJ" and text in lemmas.nouns and text not in lemmas.adjectives:
        kind = "N"
    return "S" if kind == "N" and lemmas.singular(word.written) != text else kind


def _hyphenated_class(word: Word, kind: str, before: Word, lemmas: Lemmas) -> str:
    """ "Pre-charges" can be a verb; "gap-forming" and "spring-loaded" only modify."""
    if word.text.startswith(("re-", "pre-", "de-", "co-", "self-")) and kind in "VZEG":
        return kind
    if word.text.endswith("ing") and before.text in ("for", "by") and word.verbal > 0.5:
        return "J" if word.text.startswith("non-") else "G"
    counted = word.text.startswith(("one-", "two-", "three-", "four-", "single-")) and word.text[-1] != "s"
    if kind in "EJRP" or counted or word.text.endswith("ed"):
        return "J"
    return "S" if lemmas.singular(word.written) != word.text else "N"


def _content_class(cursor: Cursor) -> str:
    before, word, after = cursor.before, cursor.word, cursor.after
    relates = after.kind in "TFD" or after.text == "from"
    if (
        word.text in lexicon.RELATIONAL_ADJECTIVES
        and before.kind not in "DOPTM"
        and relates
        and (word.text != "separate" or after.kind != "D")
    ):
        return "A"
    plainly_a_noun = (
        word.kind == "N" and word.verbal < 0.0005 and after.kind not in "DC" and before.kind not in "MTW:;C"
    )
    if not plainly_a_noun and is_verb(cursor):
        if word.text in ("has", "have") and _is_perfect(cursor):
            return "M"
        return "Z" if cursor.lemma(word) != word.text and word.text[-1] == "s" else "V"
    if after.kind == "C" and _is_first_modifier(cursor):
        return "J"
    if word.kind in "VZ":
        return "S" if cursor.lemmas.singular(word.written) != word.text else "N"
    if word.text in lexicon.DRAFTING_MODIFIERS and after.kind in "NSJ" and not only_a_verb(cursor, after):
        return "O"
    return _adjective_class(cursor) if word.kind == "J" else word.kind


def _is_first_modifier(cursor: Cursor) -> bool:
    """Nouns pair up as adjectives do in "input and output ports". Marks the second."""
    second = cursor.ahead(2)
    pair = (cursor.word.text, second.text)
    paired = (
        pair in lexicon.PAIRS
        or pair[::-1] in lexicon.PAIRS
        or (pair[0].endswith("al") and second.kind == "J" and cursor.before.kind != "N")
    )
    # "A conversion and transmission unit" has one article, and so is one thing.
    paired |= (
        cursor.determiner in ("a", "an")
        and pair[0].endswith(lexicon.ACTION_ENDINGS)
        and (cursor.before.kind != "N" or pair[1].endswith(lexicon.ACTION_ENDINGS))
        and second.kind + cursor.rest(3)[2].kind == "NN"
    )
    if paired and cursor.rest(3)[2].kind in "NSJGZ" and cursor.before.kind not in "TM":
        second.kind, second.verbal = "J", 0.0
        return True
    return False


def _is_perfect(cursor: Cursor) -> bool:
    """Tell "has received data" from "has reduced resistance"."""
    if cursor.after.kind == "E" and cursor.ahead(2).kind in NOMINAL:
        return cursor.lemma(cursor.after) in lexicon.EVENTS
    return cursor.after.kind in "BEn"


def _adjective_class(cursor: Cursor) -> str:
    before, word, after = cursor.before, cursor.word, cursor.after
    noun = word.text in cursor.lemmas.nouns
    if noun and before.kind in "DOJN" and after.kind in "FBMZW.;:PDX" and after.text != "than":
        return "N"
    if noun and before.kind == "N" and after.kind in "C,":
        return "N"
    if word.text in lexicon.MASS_NOUNS and before.kind != "B" and after.kind not in "NSJC,":
        return "N"
    if (
        noun
        and before.kind in "DOJN"
        and after.text.endswith(("ed", "ing"))
        and cursor.ahead(2).kind in "DPTFX"
    ):
        return "N"
    return "A" if before.kind not in "DO" and after.kind in "PTF" else "J"


def _idle_class(cursor: Cursor) -> str:
    """ "Associated" adds nothing to "the associated data", but is a verb in "associated with"."""
    text, after = cursor.word.text, cursor.after
    if text.endswith("ed") and (cursor.before.kind == "B" or after.kind in "PTX."):
        return "E"
    if text in ("two", "three", "four", "multiple") and cursor.before.text in ("a", "an", "the"):
        # "A three phase output" is one output.
        head = cursor.head_after()
        one = cursor.before.text != "the" or (head.kind == "N" and head is not after and head.text != "means")
        return "J" if one else "O"
    if text == "following" and cursor.before.kind != "D":
        return "P"
    if text == "corresponding" and after.kind == "T":
        return "G"
    return "A" if text in ("suitable", "different") and after.kind in "PT" else "O"


def _connective_class(cursor: Cursor) -> str:
    before, word, after = cursor.before, cursor.word, cursor.after
    if word.text == "that":
        if after.kind == "F" or before.kind in "PFT":
            return "I"
        verbal = after.kind in "VZ," or (
            after.kind in "NSE" and (after.verbal > 0.02 or only_a_verb(cursor, after))
        )
        return "W" if after.kind in "BM" or (verbal and before.kind in "NSJEC,") else "X"
    if word.text == "which":
        return "X" if after.kind == "D" or (before.kind in "PT" and after.kind not in "VZBM") else "W"
    if word.text in ("as", "after", "before", "since", "until"):
        return "X" if cursor.clause_follows() else "P"
    return "P" if after.kind == "G" and cursor.ahead(2).kind not in "FB" else word.kind


def _preposition_class(cursor: Cursor) -> str:
    return (
        "N"
        if cursor.word.text in ALSO_NOUNS and cursor.before.text in ("a", "an", "the")
        else cursor.word.kind
    )


DOUBTFUL = {"G": gerund_class, "E": participle_class, "O": _idle_class}
DOUBTFUL |= dict.fromkeys("NSVZJ", _content_class) | dict.fromkeys("WX", _connective_class)
DOUBTFUL |= dict.fromkeys("PM", _preposition_class)
