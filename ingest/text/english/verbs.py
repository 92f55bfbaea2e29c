"""Telling "the sensor controls" from "the sensor controls are": how sure the tagger must be, by context."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.cursor import NOMINAL, Cursor
from patent_atlas.ingest.text.english.words import Word

ALWAYS, NEVER = 0.0, 2.0
NOUNS_FIRST = lexicon.word_set("light heat power water air fuel steam sound")
LINKING = lexicon.word_set("remain become stay get appear lie rest stand sit")


def is_verb(cursor: Cursor) -> bool:
    word = cursor.word
    lemma = cursor.lemma(word)
    if lemma not in cursor.lemmas.verbs and word.verbal < (0.95 if cursor.after.kind != "D" else 0.2):
        return False
    if word.kind == "J" and "-" in word.text:
        return False
    in_s = word.text[-1] == "s" and lemma != word.text
    if lemma in ("include", "comprise", "have", "contain", "consist"):
        return True
    if only_a_verb(cursor, word) and (in_s or word.kind != "J") and cursor.before.kind not in "DOPFB'.":
        plain_fits = cursor.before.kind not in "NJVZG" or (cursor.before.kind == "N" and cursor.wants_verb)
        return cursor.after.kind not in "BM" and (in_s or plain_fits)
    if _shares_an_object(cursor):
        return True
    if cursor.names_a_part and cursor.after.kind != "D" and _continues_a_name(cursor):
        return False
    return word.verbal >= (_needed_in_s(cursor) if in_s else _needed_plain(cursor))


def _continues_a_name(cursor: Cursor) -> bool:
    """A claim lists "roof hooks" and "output terminals" with no finite verb, unless it lists what a part does."""
    starts_item = cursor.before.kind in ":;" or (cursor.before.kind == "C" and cursor.ahead(-2).kind == ";")
    if starts_item:
        return not cursor.lists_verbs and cursor.after.kind in "NS"
    return cursor.before.kind in "NSJ"


def _shares_an_object(cursor: Cursor) -> bool:
    """Whether this is the first verb of "heats and dries the grain"."""
    if cursor.after.kind != "C" or not cursor.wants_verb or cursor.before.kind not in "NS":
        return False
    _, second, article = cursor.rest(3)
    alike = second.text.endswith("s") == cursor.word.text.endswith("s")
    return alike and second.kind in "VZ" and article.kind == "D"


def only_a_verb(cursor: Cursor, word: Word) -> bool:
    lemma = cursor.lemma(word)
    return (
        lemma in cursor.lemmas.verbs
        and lemma not in cursor.lemmas.nouns
        and lemma not in lexicon.JARGON_NOUNS
    )


def _needed_in_s(cursor: Cursor) -> float:
    before, word, after = cursor.before, cursor.word, cursor.after
    if before.kind == "W":
        return NEVER if after.kind in "BM" else ALWAYS
    if after.text in ("having", "comprising", "including"):
        return NEVER
    if after.kind == "E" and cursor.ahead(2).kind in "TP" and cursor.lemma(word) not in LINKING:
        return NEVER
    if before.text in ("each", "this", "it", "one") and after.kind not in "FBMV":
        return 0.05
    if before.kind in "DOPFT'.VZGB" or after.kind in "FBMZ" or word.text == "means" or cursor.headline:
        return 0.9 if before.kind in "GO" and after.kind == "D" else NEVER
    if before.kind in "C,;:":
        if not {"Z", "B"} & set(cursor.verb_kinds):
            return 0.5
        return ALWAYS if after.kind == "D" else 0.03 if after.kind in NOMINAL else 0.5
    if after.text in ("each", "all", "both") and cursor.ahead(2).kind not in "NSJOF":
        return NEVER
    if after.kind == "D" or after.text in ("whether", "itself"):
        return ALWAYS
    if cursor.wants_verb and not _verb_follows(cursor):
        singular = cursor.determiner in ("a", "an", "each", "this")
        if before.kind == "N" and (singular or (cursor.in_subject and cursor.determiner)):
            return ALWAYS
        if after.kind in NOMINAL:
            return 0.002
        return 0.05 if cursor.in_subject else 0.9 if after.kind == "," else 0.3
    return 0.5 if after.kind in NOMINAL else 0.9


def _needed_plain(cursor: Cursor) -> float:
    before, word, after, earlier = cursor.before, cursor.word, cursor.after, cursor.ahead(-2)
    if before.kind == "M" or (before.kind == "n" and earlier.kind == "M"):
        return ALWAYS
    if cursor.lists_verbs and (before.kind in ":;" or (before.kind == "C" and earlier.kind == ";")):
        return ALWAYS
    if before.kind == "T":
        governor = cursor.lemma(earlier)
        if after.kind == "D" or (earlier.kind in "EA" and governor in lexicon.ENABLING):
            return ALWAYS
        takes_to = earlier.kind == "A" or (governor, "to") in lexicon.GOVERNED or governor in lexicon.PLACING
        return NEVER if after.kind == "F" else 0.95 if takes_to else 0.2
    names_something = word.text in lexicon.JARGON_NOUNS and before.kind in "NJ" and after.kind in "NS"
    if before.kind in "DOPF'.BVZG" or after.kind in "BMZF" or names_something:
        return NEVER
    if before.kind in "C,:;":
        if "V" not in cursor.verb_kinds and before.kind not in ":;":
            return 0.3 if after.kind == "D" else 0.97
        return ALWAYS if after.kind == "D" else 0.9 if earlier.kind in ",S" else 0.5
    if before.kind == "W":
        return ALWAYS if after.kind == "D" else 0.05
    if cursor.headline:
        return NEVER
    if before.kind == "S" or (word.kind == "V" and cursor.wants_verb and before.text == "data"):
        return (
            ALWAYS if after.kind == "D" else 0.005 if cursor.wants_verb and not _verb_follows(cursor) else 0.7
        )
    return 0.1 if after.kind == "D" else 0.7 if cursor.wants_verb and not _verb_follows(cursor) else NEVER


def _verb_follows(cursor: Cursor) -> bool:
    """Whether the clause has a likelier finite verb further on."""
    before = cursor.word
    for word in cursor.rest(25):
        if word.kind in "XW;" or (word.kind == "D" and before.kind == "C"):
            break
        if before.kind not in "TCDPF," and word.text not in ("being", "be"):
            if word.kind in "BMZ" or (word.kind in "VNS" and only_a_verb(cursor, word)):
                return True
            likelier = word.kind == "V" and before.kind in "SZ"
            its_object = cursor.lemma(before) in lexicon.USUALLY_VERBS or word.text in NOUNS_FIRST
            if likelier and not (before is cursor.word and its_object):
                return True
        before = word
    return False
