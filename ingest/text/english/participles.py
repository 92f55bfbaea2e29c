"""Telling forms in -ing and -ed that are verbs from those that are part of a name."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.cursor import EDGE, Cursor
from patent_atlas.ingest.text.english.words import Word

FLOATING = frozenset({"each", "both", "all", "one", "those"})
BEFORE_A_GERUND = frozenset(
    {"for", "by", "thereby", "without", "while", "when", "before", "after", "upon", "despite"}
)
TAKE_A_GERUND = lexicon.STRUCTURAL | lexicon.ENABLING | lexicon.PREVENTING
LEAD_TO_A_GERUND = lexicon.METHODS | lexicon.ENABLING | lexicon.PREVENTING
VERBS_IN_HEADLINES = lexicon.STRUCTURAL | lexicon.SUPPLYING | lexicon.CAUSING
NEVER_PASSIVE = lexicon.word_set("occur happen exist arrive remain")
DOERS_WITHOUT_ARTICLE = lexicon.word_set(
    "data information code logic circuitry means software hardware media"
)


def gerund_class(cursor: Cursor) -> str:
    """Tell "a sensor detecting moisture" from "a graphics processing unit" and "the coating is"."""
    kind, text = _gerund_or_noun(cursor), cursor.word.text
    only_modifies = cursor.after.kind in "NSJ" and text not in cursor.lemmas.nouns
    return "J" if kind == "N" and only_modifies and text not in lexicon.COMPOUND_GERUNDS else kind


def _gerund_or_noun(cursor: Cursor) -> str:
    before, word, after = cursor.before, cursor.word, cursor.after
    if word.text in lexicon.NEVER_MODIFIERS or after.kind in "DI":
        return "G"
    if after.text == "that" and (before.kind in ":;,CG" or before.text in BEFORE_A_GERUND):
        return "G"
    if before.kind in "Bn" and after.kind not in "NSJ":
        return "G"
    if after.kind in "FBMZ" or (before.kind in "DOJ'" and not _floats(cursor)):
        return "N"
    if _second_modifier(cursor):
        return "J"
    if before.kind == "C" and after.kind in ",;." and cursor.ahead(-2).kind == "N":
        return "N"
    if after.kind in "NSJEGV" and cursor.head_after() is not EDGE:
        return "G" if _takes_bare_object(cursor) else "N"
    if after.kind == "O":
        return "G"
    if before.text in ("by", "for") and after.kind in ".;,C" and cursor.ahead(2).kind not in "GP":
        return "N"
    if after.kind in "C," and cursor.ahead(2).kind in "GC" and before.kind != "N":
        return "G"
    if before.kind == "N":
        return "N" if _ends_a_compound(cursor) else "G"
    return "N" if after.kind in ".;W" or _is_an_object(cursor) else "G"


def _is_an_object(cursor: Cursor) -> bool:
    """Tell "detects overheating in" and "of cooling in" from "starts rotating in" and "from sliding in"."""
    before = cursor.before
    if before.kind in "VZG":
        return cursor.lemma(before) not in TAKE_A_GERUND
    prevented = before.text == "from" and cursor.word.verbal > 0.5
    return before.kind in "PF" and before.text not in BEFORE_A_GERUND and not prevented


def _ends_a_compound(cursor: Cursor) -> bool:
    """Tell "by ray tracing in" from "a rod extending in"."""
    word = cursor.word
    if cursor.after.kind in ".;" or (cursor.headline and not cursor.determiner):
        return True
    signs = (not cursor.determiner, word.text in cursor.lemmas.nouns, word.verbal < 0.9)
    if sum(signs) >= 2 or word.verbal < 0.3:
        return True
    compound = word.text in lexicon.COMPOUND_GERUNDS or cursor.after.kind in ",CW"
    return compound and cursor.lemma(word) not in lexicon.STRUCTURAL


def _takes_bare_object(cursor: Cursor) -> bool:
    """Whether the nouns after a gerund are its object, and not the rest of a compound."""
    before, word, head = cursor.before, cursor.word, cursor.head_after()
    compound = word.text in lexicon.COMPOUND_GERUNDS
    # A countable noun in the singular would need an article to be an object.
    countable = head.kind in "NV" and head.text not in lexicon.MASS_NOUNS
    if (
        head.text == "means"
        or word.text == "opposing"
        or (word.text, cursor.after.text) in lexicon.FIXED_COMPOUNDS
    ):
        return False
    if before.text in BEFORE_A_GERUND or before.kind == "B":
        return True
    if head.text in lexicon.DEVICES and head is cursor.after and before.kind not in "S":
        return False
    if before.kind in "PFT":
        return cursor.lemma(cursor.ahead(-2)) in LEAD_TO_A_GERUND
    if before.kind in "ND":
        if cursor.determiner == "some" and before.kind == "N" and head.kind == "S":
            # "Some roof engaging members": the plural is still to come.
            return False
        if cursor.determiner == "the" and _is_described(cursor, head):
            return False
        if cursor.headline and not cursor.determiner:
            return cursor.lemma(word) in VERBS_IN_HEADLINES and not compound
        if not cursor.determiner and cursor.after.kind != "J" and before.text not in DOERS_WITHOUT_ARTICLE:
            return False
        if cursor.determiner in ("a", "an") and head.kind == "S" and head.verbal < 0.1:
            return True
        return not compound and (cursor.after.kind == "J" or not countable) and _sounds_like_a_verb(cursor)
    if before.kind in "VZG" and cursor.lemma(before) not in ("comprise", "include", "involve"):
        return False
    if countable and not head.text.endswith(("ion", "ity", "ance", "ence")):
        return not compound and word.verbal > 0.9 and (before.kind != "S" or cursor.after.kind == "J")
    return word.verbal > 0.5 or not compound


def _is_described(cursor: Cursor, head: Word) -> bool:
    """In "the rail engaging members having", the members are what the phrase is about."""
    following = cursor.ahead(2)
    return head is cursor.after and (
        following.kind in "BM" or following.text in lexicon.NEVER_MODIFIERS - {"using"}
    )


def _sounds_like_a_verb(cursor: Cursor) -> bool:
    return cursor.word.verbal > (0.98 if cursor.word.text in cursor.lemmas.nouns else 0.6)


def participle_class(cursor: Cursor) -> str:
    """Tell "a layer formed on" from "the formed layer" and "a spring loaded switch"."""
    before, word, after = cursor.before, cursor.word, cursor.after
    if word.text == "based" and before.kind != "B" and after.text in ("on", "upon"):
        return "x"
    if before.kind in "BMn":
        return "E"
    if (before.kind in "DO'" and not _floats(cursor)) or _second_modifier(cursor):
        return "J"
    if before.kind == "," and cursor.ahead(-2).kind == "J" and cursor.head_after() is not EDGE:
        return "J"
    active = after.kind == "D" or cursor.lemma(word) in NEVER_PASSIVE
    if active and before.kind in "NSW" and cursor.wants_verb and word.text.endswith("ed"):
        return "V"
    if after.text in lexicon.RELATIONAL_ADJECTIVES or after.text in lexicon.NEVER_MODIFIERS:
        return "E"
    in_a_name = after.kind in "NS" or (after.kind in "JEGV" and cursor.head_after() is not EDGE)
    if before.kind in "PFTJVZG":
        return "J" if in_a_name or after.kind in "VZC" else "E"
    return "J" if in_a_name and (after.kind in "NSJ" or before.kind not in "NS") else "E"


def _floats(cursor: Cursor) -> bool:
    """Whether the word before is the "each" of "arms each carrying motors", and no determiner."""
    return cursor.before.text in FLOATING and (
        cursor.ahead(-2).kind in "NSC," or cursor.after.kind not in "NSJ"
    )


def _second_modifier(cursor: Cursor) -> bool:
    """Whether this is the second of two modifiers, as in "a recording and reproducing head". Marks the first."""
    first = cursor.ahead(-2)
    if cursor.before.kind != "C" or cursor.after.kind not in "NS":
        return False
    if (
        first.kind == "J"
        or first.text == "write"
        or (first.kind == "N" and first.text[-3:] == cursor.word.text[-3:])
    ):
        first.kind = "J"
        return True
    return False
