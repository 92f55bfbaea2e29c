"""Splits a cell into the names in it. Merging their spellings is the counting's work."""

import re
from collections.abc import Iterable

from patent_atlas.ingest.reading.markup import without_markup
from patent_atlas.ingest.reading.table import VALUES

_LONGEST = 500
# The first of these that a cell holds is its separator, since the later ones also occur inside names.
_SEPARATORS = [re.compile(pattern) for pattern in (VALUES, r" \| |;;", r"[|;；\r\n]")]
_SUFFIX = re.compile(
    r"(inc|incorporated|ltd|limited|ltda|lda|l\.?l\.?l?\.?[cp]|l\.?p|co|corp|n\.?[av]|s\.?a(\.?[usb]|\.?r\.?l)?"
    r"|s\.?[lr]\.?[lu]?|s\.?p\.?a|b\.?v|a\.?[gbs]|a/s|gmbh|kg|oy|plc|p\.?b?\.?c|pte|pty|k\.?k|jr|sr|i{2,3}|iv"
    r"|ph\.?d|m\.?d|cas|chinese academy of [a-z ]*sciences|(ltd|inc|llc)\b.*|the|an? [a-z -]+ (corporation|company))"
    r"\.?( (ltd|de c\.?v|& co)\b.*)?",
    re.IGNORECASE,
)
"""What follows a comma inside a name."""
_SURNAME = re.compile(
    r"(?:(?i:van|von|de[nlr]?|d[aiu]|l[ae]) )*[^\W\d][\w'’-]*[a-zß-ÿ](?:, (?:[JS]r\.|I{2,3}))?"
)
_ONE_INVERTED = re.compile(_SURNAME.pattern + r"; [^\W\d]+(?: [A-Z]\.(?: et al\.)?| et al\.)")
# Lens dates each owner, and Derwent adds its own code.
_APPENDED = re.compile(
    r"\((?:\d{4}-\d\d-\d\d|[A-Z]{3,5}-(?:[A-Z]|Non-standard|Individual|Soviet Institute))\)$"
)
_ADDRESS = re.compile(r" et al\.?$|\|.*|,(?=\S)(?:.{0,200}, ?)?[A-Z]{2}$|\[[A-Z]{2}\]$")
# Where one name plainly ends, whatever separates it from the next.
_AFTER_COUNTRY = re.compile(r"(?<=\[[A-Z]{2}\]),? (?=\w)")
_CJK_BODY = re.compile(
    r"(?! ?(?:股份)?有限(?:责任)?公司$)(?:.{2,}(?:公司|大学|学院|研究院|研究所|会社)| ?株式会社.+)"
)
_COMPANY = re.compile(r"[A-Z].* (?i:inc|ltd|limited|llc|corp|corporation|gmbh|ag|plc|s\.a|b\.v|n\.v)\.?")
_JAPANESE_PEOPLE = re.compile(r"(?:[一-鿿々ぁ-ヿ]{1,4}[ \u3000][一-鿿々ぁ-ヿ]{1,4}(?:[,，、] ?|$))+")
_CHINESE_PEOPLE = re.compile(r"[一-鿿]{2,4}(?:[,，、 ] ?[一-鿿]{2,4})+")


def inverts_with_semicolon(cells: Iterable[str]) -> bool:
    """Whether the column writes one person as "Surname; Given", as the USPTO's full-text pages did.

    One-word companies look the same, but they also stand alone in other rows.
    """
    distinct = set(cells)
    firsts = {cell.partition("; ")[0] for cell in distinct if "; " in cell}
    surnames = {first for first in firsts if _SURNAME.fullmatch(first)} - distinct
    initials = sum(bool(re.search(r"; \w+ [A-Z]\.?(?:;|$)", cell)) for cell in distinct)
    return len(surnames) >= 5 and len(surnames) > len(firsts) / 4 and initials > len(surnames) / 20


def lists_with_commas(cells: Iterable[str]) -> bool:
    """Whether a column of people proves, by three full names in a cell, that "Ann Lee, Bob Ray" is two."""
    filled = [cell for cell in cells if cell]
    if any(_SEPARATORS[0].search(cell) or _SEPARATORS[-1].search(cell) for cell in filled):
        return False
    lists = [_comma_separated(cell) for cell in filled]
    return all(" " in name for names in lists if len(names) > 1 for name in names) and any(
        len(names) > 2 for names in lists
    )


def split_names(cell: str, *, separator: str = "", people: bool = False, office: str = "") -> list[str]:
    """`separator` overrules the usual ones. Inventors, who are `people`, lose their addresses."""
    cell = without_markup(cell)
    parts = [cell]
    if separator == ", ":
        parts = _comma_separated(cell)
    elif separator:
        parts = [part.replace(";", ",") for part in cell.split(separator)]
    elif people and _ONE_INVERTED.fullmatch(cell):
        parts = [cell.replace(";", ",")]
    elif pattern := next((pattern for pattern in _SEPARATORS if pattern.search(cell)), None):
        parts = pattern.split(cell)
    elif _AFTER_COUNTRY.search(cell):
        parts = _AFTER_COUNTRY.split(cell)
    elif not people and "、" not in cell and all(map(_CJK_BODY.fullmatch, re.split("[,，]", cell))):
        parts = re.split("[,，]", cell)
    elif not people and ", " in cell and all(map(_COMPANY.fullmatch, _comma_separated(cell))):
        parts = _comma_separated(cell)
    elif people and office == "JP" and _JAPANESE_PEOPLE.fullmatch(cell):
        parts = re.split("[,，、]", cell)
    elif people and _CHINESE_PEOPLE.fullmatch(cell):
        parts = re.split("[,，、 ]", cell)
    elif people and cell.count(", ") > 1 and all(" " in part for part in cell.split(", ")):
        parts = cell.split(", ")
    elif "、" in cell:
        parts = cell.split("、")
    names = (_APPENDED.sub("", " ".join(part.split())[:_LONGEST]) for part in parts)
    names = ((_ADDRESS.sub("", name) if people else name).strip(" ,;") for name in names)
    return list(dict.fromkeys(name for name in names if any(map(str.isalnum, name))))


def _comma_separated(cell: str) -> list[str]:
    names: list[list[str]] = []
    for part in cell.split(", "):
        if names and _SUFFIX.fullmatch(part.strip()):
            names[-1].append(part)
        else:
            names.append([part])
    return [", ".join(parts) for parts in names]
