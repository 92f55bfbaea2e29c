"""Splits a cell into the names in it. Merging their spellings is the counting's work."""

import re
from collections.abc import Iterable

from patent_atlas.ingest.reading.prose import without_markup
from patent_atlas.ingest.reading.table import VALUES

# The first of these that a cell holds is its separator, since the later ones also occur inside names.
_SEPARATORS = [re.compile(pattern) for pattern in (VALUES, r" \| |;;", r"[|;；\r\n]")]
_SUFFIX = re.compile(
    r"(inc|incorporated|ltd|limited|ltda|lda|l\.?l\.?l?\.?[cp]|l\.?p|co|corp|n\.?[av]|s\.?a(\.?[usb]|\.?r\.?l)?"
    r"|s\.?[lr]\.?[lu]?|s\.?p\.?a|b\.?v|a\.?[gbs]|a/s|gmbh|kg|oy|plc|p\.?b?\.?c|pte|pty|k\.?k|jr|sr|i{2,3}|iv"
    r"|ph\.?d|m\.?d|cas|the|a [a-z ]+ (corporation|company))\.?( (ltd|de c\.?v|& co)\b.*)?",
    re.IGNORECASE,
)
_INVERTED = re.compile(r"(?:[a-z]+ )*[^\W\d][\w'’-]+(?:, [JS]r\.)?; [A-Z][a-z][^;]*")
# Lens dates each owner, and Derwent adds its own code.
_APPENDED = re.compile(
    r"\((?:\d{4}-\d\d-\d\d|[A-Z]{3,5}-(?:[A-Z]|Non-standard|Individual|Soviet Institute))\)$"
)
_ADDRESS = re.compile(r"\|.*|,(?=\S)(?:.{0,200}, ?)?[A-Z]{2}$|\[[A-Z]{2}\]$")
_CHINESE_PEOPLE = re.compile(r"[一-鿿]{2,4}(?:[,，、 ] ?[一-鿿]{2,4})+")


def inverts_with_semicolon(cells: Iterable[str]) -> bool:
    """Whether the column writes one person as "Surname; Given", as the USPTO's full-text pages did."""
    split = {cell for cell in cells if ";" in cell}
    inverted = [cell for cell in split if _INVERTED.fullmatch(cell)]
    people = [cell for cell in inverted if not _SUFFIX.fullmatch(cell.rpartition(" ")[2])]
    return (
        len(people) >= 5
        and len(people) > 0.7 * len(split)
        and any(" " in c.partition("; ")[2] for c in people)
    )


def split_names(cell: str, *, separator: str = "", people: bool = False) -> list[str]:
    """`separator` overrules the usual ones. Inventors, who are `people`, lose their addresses."""
    cell = without_markup(cell)
    parts = [cell]
    if separator == ", ":
        parts = _comma_separated(cell)
    elif separator:
        parts = [part.replace(";", ",") for part in cell.split(separator)]
    elif pattern := next((pattern for pattern in _SEPARATORS if pattern.search(cell)), None):
        parts = pattern.split(cell)
    elif people and _CHINESE_PEOPLE.fullmatch(cell):
        parts = re.split("[,，、 ]", cell)
    elif people and cell.count(", ") > 1 and all(" " in part for part in cell.split(", ")):
        parts = cell.split(", ")
    elif "、" in cell:
        parts = cell.split("、")
    names = (_APPENDED.sub("", " ".join(part.split())) for part in parts)
    names = ((_ADDRESS.sub("", name) if people else name).strip(" ,;") for name in names)
    return list(dict.fromkeys(name for name in names if any(map(str.isalnum, name))))


def _comma_separated(cell: str) -> list[str]:
    names: list[str] = []
    for part in cell.split(", "):
        if names and _SUFFIX.fullmatch(part.strip()):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
