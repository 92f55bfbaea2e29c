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
    r"|(?<=[\dA-Z]{5})\ (?=[A-Z]{2,4}\d{4})"
)
_DATE_BESIDE = re.compile(
    r"(?<=\w)\)?[ ,]{1,40}\(?(\d{4}[-.]\d\d[-.]\d\d|\d\d\.\d\d\.\d{4}|\d\d [A-Z][a-z]{2} \d{4}"
    r"|(?:1[89]|20)\d\d[01]\d[0-3]\d)\b\)?"
)
_REMARK = re.compile(r"\[[^\[\]]*\]|\b(?:Alive|Dead|Indeterminate)\b|\.0$|^https?://\S*/patent/|/[a-z]{2}$")
_US_WORDS = re.compile(r"^U\.?S\.? ?Pat(?:ent|\.)? ?(?:No\.?)?", re.IGNORECASE)
_YEAR = re.compile(r"(?:[A-Z]{2}\W?)?((?:19|20)\d\d)(?=[-/A-Z]|\d{3})")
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
        if number := normalise_number(_US_WORDS.sub("US", text), office=office, kind=kind):
            found.append(Reference(number, when))
        kind = ""
    return found


def applications(cell: str, offices: Sequence[str]) -> list[Reference]:
    """`offices` go with the entries in turn where these name none, and the last serves for the rest."""
    found = []
    for place, (text, when, after) in enumerate(_entries(cell)):
        office = after if after in OFFICES else offices[min(place, len(offices) - 1)] if offices else ""
        year = _YEAR.match(text)
        number = normalise_application(text, office=office) or ""
        found.append(Reference(number, when, int(year[1]) if year else 0))
    return found


def _entries(cell: str) -> Iterator[tuple[str, str, str]]:
    """Each entry's number, its date and what follows the date."""
    for entry in _SEPARATOR.split(cell) if cell else ():
        if entry.isalnum():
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
