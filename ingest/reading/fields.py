"""The fields that a column can feed, and which of them a header names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from patent_atlas.ingest.reading.options import ReadOptions


class _Field(msgspec.Struct, forbid_unknown_fields=True):
    meaning: str
    headers: list[str]
    vague: list[str] = []


class Match(NamedTuple):
    field: str
    vague: bool
    rank: int
    qualified: bool
    """Whether a qualifier such as "(English)" had to be dropped."""


_DECLARED = msgspec.toml.decode(
    files(__package__).joinpath("fields.toml").read_bytes(), type=dict[str, _Field]
)
FIELDS = {name: field.meaning for name, field in _DECLARED.items()}

_QUALIFIERS = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|\b(english|en|zh|cn|chinese|original|language|translated|translation|machine|dwpi|"
    r"cleaned|localized|text|value|list|all|full|names?)\b|翻译|原文|中文|英文|译文"
)
# Qualifiers that change what a column means, as in "Family members (INPADOC)" or "Inventors (count)".
_OTHER_MEANING = re.compile(
    r"inpadoc|extended|扩展|[(（\[][^)）\]]{0,20}(count(ry|ries)?\b|address|size|length|type|city|"
    r"nationality|forward|citing|数量|地址|国别|类型[)）]|省市|被引)",
    re.IGNORECASE,
)
_LONGEST_HEADER = 200


def header_key(header: str) -> str:
    """What is left of a header when case, punctuation, spacing and plurals are set aside."""
    return "".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", _worded(header)))


def _worded(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", unicodedata.normalize("NFKC", header))
    return spaced.lower().replace("(s)", "").replace("#", " no ")


@cache
def _synonyms() -> dict[str, Match]:
    return {
        header_key(header): Match(name, header in field.vague, rank, False)
        for name, field in _DECLARED.items()
        for rank, header in reversed(list(enumerate([*field.headers, *field.vague, name])))
    }


@lru_cache(maxsize=20_000)
def match_header(header: str) -> Match | None:
    if match := _synonyms().get(header_key(header)):
        return match
    turned = re.fullmatch(r"([^()]+)\(([^()]+)\)", header.strip())
    if turned and (match := _synonyms().get(header_key(f"{turned[2]} {turned[1]}"))):
        return match._replace(qualified=True)
    if _OTHER_MEANING.search(header):
        return None
    first_line = _worded(header.strip().partition("\n")[0])
    # CNKI heads a column in two languages, as in "Title-题名".
    halves = re.fullmatch(r"[a-z ]+-([一-鿿]+)", first_line)
    unbracketed = re.sub(r"(?<=.)\([^()]*\)\s*$|\[[^\[\]]*\]", "", first_line)
    for spelling in (halves[1] if halves else first_line, unbracketed, _QUALIFIERS.sub(" ", first_line)):
        if match := _synonyms().get(header_key(spelling)):
            return match._replace(qualified=True)
    return None


def unnumbered(header: str) -> str:
    """Both "Inventor 2" and a data frame's "Inventor.1" are the header Inventor."""
    return re.sub(r"(?<=[^\d\s._#-])[ ._#-]{0,3}(?:\d\d?|\(\d\d?\))$", "", header)


def fields_named(headers: Iterable[str], options: ReadOptions) -> set[str]:
    """The fields that these headers name, by the user's word or by a known synonym."""
    short = [header for header in headers if len(header) <= _LONGEST_HEADER]
    named = {match.field for match in map(match_header, short) if match}
    if options.columns:
        keys = set(map(header_key, short))
        named.update(field for field, header in options.columns.items() if header_key(header) in keys)
    return named
