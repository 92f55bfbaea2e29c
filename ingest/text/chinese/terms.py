"""Content words, term candidates and acronyms.

The candidates follow Table 1 of "Mining Technical Topic Networks from Chinese Patents" (Han et al., 2014).
"""

import re

from patent_atlas.ingest.text.chinese.cleaning import HAN
from patent_atlas.ingest.text.chinese.lexicon import DRAFTING_WORDS
from patent_atlas.ingest.text.chinese.predicates import with_predicates
from patent_atlas.ingest.text.chinese.tagging import Word, clauses, tags_of, text_of

# The table's adjectives, determiners and numerals (a, b, m) are all `a` here, and formulas are nouns.
TABLE_CLASSES = str.maketrans("ehwj和的", "nnvvcu")
COMPOUND = re.compile("[nva]+")
TERM = re.compile("[nv]|[nva]{1,2}[nv]|[nva]{3,4}n")
LINKED_TERM = re.compile("(?<![nva])(?:[nv]{2}cv[nv]n|[nv]{3}c[nv]{2}|nnuavn|nvunvn)(?![nva])")

ACRONYM = re.compile(rf"([{HAN}]{{2,24}})\((?:[A-Za-z -]{{8,80}},|简称为?)? ?([A-Z][A-Za-z\d-]{{1,8}})\)")
NOT_DEFINING = ("式", "图", "强度", "步骤", "值", "量")
NOT_A_WORD = re.compile(r"[a-zα-ω]")


def content_words(words: list[Word]) -> list[Word]:
    return [
        w
        for w in words
        if w.tag in "nevwjhaV" and w.text not in DRAFTING_WORDS and not NOT_A_WORD.fullmatch(w.text)
    ]


def term_candidates(words: list[Word]) -> list[str]:
    """Each compound of a clause whose predicates are tagged, and each phrase nested in it."""
    classes = tags_of(words).translate(TABLE_CLASSES)
    spans = [
        (start, end)
        for compound in COMPOUND.finditer(classes)
        for start in range(compound.start(), compound.end())
        for end in range(start + 1, min(start + 5, compound.end()) + 1)
        if TERM.fullmatch(classes, start, end)
    ]
    spans += [linked.span() for linked in LINKED_TERM.finditer(classes)]
    return [term for start, end in spans if len(term := text_of(words[start:end])) > 1 and "、" not in term]


def acronyms(sentence: str) -> list[tuple[str, str]]:
    """Definitions such as 氧化石墨烯(GO), in a normalised sentence."""
    found = []
    for before, acronym in ACRONYM.findall(sentence):
        capitals = sum(letter.isupper() for letter in acronym)
        words = [word for clause in clauses(before) for word in with_predicates(clause)]
        compound = re.search("[nvwjha]*[nvjh]$", tags_of(words))
        if compound and capitals > 1 and acronym.strip("IV") and not before.endswith(NOT_DEFINING):
            # Each capital stands for at most one Chinese word, and a formula for one long one: 二氧化碳(CO2).
            count = 1 if acronym[-1].isdigit() and len(words[-1].text) > 3 else capitals
            found.append((acronym.lower(), text_of(words[compound.start() :][-count:])))
    return found
