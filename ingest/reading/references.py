"""Cells that list publication or application numbers, often with a date beside each."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from patent_atlas.ingest.reading.table import VALUES
from patent_atlas.numbers import OFFICES, normalise_application, normalise_number

_SEPARATOR = re.compile(
    rf"[;；|\r\n{VALUES}、，]|,\ ?(?=[A-Za-z]{{2}})|(?<=\d{{5}}),\ ?(?=\d{{5}})"
    r"|(?:(?<=[\dA-Z]{5})|(?<=\d\ [A-Z]\d)|(?<=\d\ [A-Z])|(?<=\d\)))[ \t](?=[A-Z]{2,4}\d{4})"
    r"|\ (?:/|&|and)\ (?=[A-Z]{2})|(?:(?<=\d,\d{3})|(?<=[\d ][A-Z]\d)),\ (?=\d[\d,]{6}(?<!(?:19|20)\d{5}))"
)
_DATE_BESIDE = re.compile(
    r"(?:(?<=\w)\)?[ ,]{1,40}\(?|(?<=\d[A-Z]\d)[-_]|(?<=_[A-Z]\d)_)"
    r"(\d{4}[-.]\d\d[-.]\d\d|\d\d\.\d\d\.\d{4}|\d\d [A-Z][a-z]{2} \d{4}"
    r"|(?:1[89]|20)\d\d[01]\d[0-3]\d)\b\)?"
)
_REMARK = re.compile(
    r"\[[^\[\]]*\]|\b(?:Alive|Dead|Indeterminate)\b|\.0$|/[a-z]{2}$"
    r"|\([A-Za-z][a-z]{2}[^()]*\)|\([A-Z]{4,}\)|(?<=\d)(?= ?\(?[A-Z]\d?, ?[A-Z]\d?\)?$).*"
)
_LINK = re.compile(r"https?://\S{0,200}/(?:patent|publication)/([A-Z]{2}\w+)\S*")
_AMBIGUOUS_DATE = re.compile(r"(?<=\w)[ ,]{1,9}\(?\d\d?/\d\d?/\d{4}\)?$")
_LABEL = re.compile(r"^(?:(?i:pat(?:ent|\.) ?(?:no\b\.?)?)|No\.) ?#? ?")
# "Page 1" would be Panama's number GE1.
_NO_NUMBER = re.compile(r"\b[A-Z][a-z]{2,}\b|^(?i:total|page|note|pct|zl)")
_US_WORDS = re.compile(r"^U\.?S\.? ?Pat(?:ent|\.)? ?(?:No\.?)?", re.IGNORECASE)
_YEAR = re.compile(r"(?:[A-Z]{2}\W?)?((?:19|20)\d\d)(?=[-/A-Z]|\d{3})")
_YEARLESS = re.compile(r"CN\d{8}|[A-Z]{2}\d{6}[A-Z]?")
_JAPANESE = re.compile(r"(特[開表公]|特許|実[開登])第?([平昭]?)0?(\d+)-?(\d*)号?")
_JAPANESE_KINDS = {"特開": "A", "特表": "A", "特公": "B", "特許": "B", "実開": "U", "実登": "U"}
_LONGEST = 200


class Reference(NamedTuple):
    number: str
    date: str
    """As written, or empty."""
    year: int = 0
    """Of filing, where an application's number shows it."""


def office_code(text: str) -> str:
    """The code of an office that is given by code or by name; empty if unknown."""
    name = text.strip().upper()
    return name if name in OFFICES else _office_names().get(name, "")


@cache
def _office_names() -> dict[str, str]:
    lines = files(__package__).joinpath("offices.tsv").read_text(encoding="utf-8").upper().splitlines()
    return {name: code for code, *names in (line.split("\t") for line in lines) for name in names}


def office_codes(cell: str) -> list[str]:
    return [office_code(part) for part in re.split(rf"[;；|,\n{VALUES}]+", cell) if part.strip()]


def publications(cell: str, *, office: str = "", kind: str = "") -> list[Reference]:
    found = []
    for text, when, _ in _entries(cell):
        text = _without_words(text)
        if not _NO_NUMBER.search(text) and (number := normalise_number(text, office=office, kind=kind)):
            found.append(Reference(number, when))
        kind = ""
    return found


def _without_words(text: str) -> str:
    """For "U.S. Patent No. 9,000,001", and for 特開平10-123456 as Japan's own gazettes write it."""
    if japanese := _JAPANESE.fullmatch(text):
        kind, era, year, serial = japanese.groups()
        year = {"平": "H", "昭": "S", "": ""}[era] + year.zfill(2)
        return f"JP{year}{serial}{_JAPANESE_KINDS[kind]}"
    return _LABEL.sub("", _US_WORDS.sub("US", _AMBIGUOUS_DATE.sub("", text)))


def applications(cell: str, offices: Sequence[str]) -> list[Reference]:
    """`offices` go with the entries in turn where these name none, and the last serves for the rest."""
    found = []
    for place, (text, when, after) in enumerate(_entries(cell)):
        office = after if after in OFFICES else offices[min(place, len(offices) - 1)] if offices else ""
        # Derwent's tagged text leaves the year out of serials that start afresh each year.
        if _YEARLESS.fullmatch(text) and " " in when:
            text = text[:2] + when[-4:] + text[2:]
        text = re.sub(r"^[特実]願(?=\d{4})", "JP", text)
        year = _YEAR.match(text)
        number = normalise_application(text, office=office) or ""
        found.append(Reference(number, when, int(year[1]) if year else 0))
    return found


def _entries(cell: str) -> Iterator[tuple[str, str, str]]:
    """Each entry's number, its date and what follows the date."""
    if "://" in cell:
        cell = _LINK.sub(r"\1", cell)
    for entry in _SEPARATOR.split(cell) if cell else ():
        if entry.isalnum() and len(entry) < _LONGEST:
            yield entry, "", ""
            continue
        entry = _REMARK.sub("", entry.strip()[:_LONGEST]).strip()
        # A colon marks a labelled line, such as Orbit's "AP : ...".
        if not entry or ":" in entry:
            continue
        beside = _DATE_BESIDE.search(entry)
        if beside and any(map(str.isdigit, entry[: beside.start()])):
            yield entry[: beside.start()], beside[1], entry[beside.end() :].strip()
        else:
            yield entry, "", ""
