"""One spelling for publication and application numbers, whichever vendor wrote them."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

OFFICES = frozenset(
    re.findall(
        "..",
        "ADAEAFAGALAMAOAPARATAUAZBABBBDBEBGBHBNBOBRBSBTBWBXBYBZCACHCLCNCOCRCSCUCYCZDDDEDKDMDODZEAECEEEGEMEPES"
        "ETFIFRGBGCGEGHGMGRGTHKHNHRHTHUIBIDIEILINIQIRISITJMJOJPKEKGKHKPKRKWKZLALBLILKLSLTLULVLYMAMCMDMEMGMKMM"
        "MNMOMTMUMWMXMYMZNANGNINLNONPNZOAOMPAPEPGPHPKPLPSPTPYQARORSRURWSASCSDSESGSISKSMSTSUSVSYTHTJTMTNTRTTTW"
        "TZUAUGUSUYUZVEVNWOXXYEYUZAZMZW",
    )
)
"""WIPO ST.3 codes of the offices that publish or once published patents, and XX for an unknown one."""

# Singapore's serials end in a check letter, and India's hold the letters of a branch office.
_PARTS = re.compile(r"([A-Z]{2})([A-Z]{0,5}\d+(?:[A-Z]{1,6}\d{2,})?(?:[P-Y](?=[A-C]\d?$))?)([A-Z]\d?)?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_US_SERIAL = re.compile(r"(?:D|RE|PP|H|T)?\d")
# Espacenet repeats the kind code's letter, as in KR200367531Y (Y1).
_DOUBLED_KIND = re.compile(r"(?<=\d)([A-Z])(?=\1\d?$)")
# A spreadsheet has made a long number 2.02E+11, which many rows would share.
_ROUNDED = re.compile(r"\d[eE]\+\d")
_LONGEST = 48


class NumberParts(NamedTuple):
    office: str
    serial: str
    kind: str


def split_number(number: str) -> NumberParts:
    """US10001996B2 is US, 10001996 and B2. An analyst's own reference is all serial."""
    match = _PARTS.fullmatch(number)
    if match is None or match[1] not in OFFICES:
        return NumberParts("", number, "")
    return NumberParts(match[1], match[2], match[3] or "")


def compact(text: str) -> str:
    """Letters and digits alone, in capitals."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text)).upper()


def normalise_number(text: str, *, office: str = "", kind: str = "") -> str | None:
    """The compact spelling of a publication number, or None if the text is none.

    `office` and `kind` stand in where the text has none of its own.
    """
    if len(text) > _LONGEST or _ROUNDED.search(text):
        return None
    number = _DOUBLED_KIND.sub("", compact(text))
    if number[:2] not in OFFICES or (office == "US" and _US_SERIAL.match(number)):
        number = office + number
    parts = split_number(number)
    if not parts.office or not number.isascii():
        return None
    kind = parts.kind or (kind if re.fullmatch(r"[A-Z]\d?", kind) else "")
    if not parts.serial.strip("0"):
        return None
    if parts.office == "US" and kind in ("S", "E"):
        kind += "1"
    return parts.office + _SERIAL_RULES.get(parts.office, _unpadded)(parts.serial, kind) + kind


def _unpadded(serial: str, kind: str) -> str:
    return serial.lstrip("0") if serial.isdecimal() else serial


def _as_written(serial: str, kind: str) -> str:
    """For offices whose serials start with a two-digit year, so that a leading zero means something."""
    return serial


def _united_states(serial: str, kind: str) -> str:
    serial = _PADDING.sub("", serial, count=1)
    # The EPO's databases drop a zero from pre-grant numbers.
    return f"{serial[:4]}0{serial[4:]}" if re.fullmatch(r"20\d{8}", serial) else serial


def _european(serial: str, kind: str) -> str:
    return _unpadded(serial, kind).zfill(7)


def _international(serial: str, kind: str) -> str:
    if match := re.fullmatch(r"(19[789]\d|20\d\d)(\d{5,6})", serial):
        return match[1] + match[2].zfill(6)
    if match := re.fullmatch(r"(7[89]|[89]\d|0[0-4])(\d{5,6})", serial):
        return ("20" if match[1] < "78" else "19") + match[1] + match[2].zfill(6)
    return serial


def _japanese(serial: str, kind: str) -> str:
    """Numbers before 2000 count years of the Showa (S) or Heisei (H) era, and some vendors omit the letter."""
    if match := re.fullmatch(r"([HS]\d\d)(\d+)", serial):
        return match[1] + str(int(match[2]))
    if match := re.fullmatch(r"(20\d\d)(\d{5})", serial):
        return f"{match[1]}0{match[2]}"
    serial = _unpadded(serial, kind)
    if kind == "A" and (match := re.fullmatch(r"([1-9]|1[01]|4[6-9]|5\d|6[0-4])(\d{6})", serial)):
        return ("H" if int(match[1]) < 12 else "S") + match[1].zfill(2) + str(int(match[2]))
    return serial


def _korean(serial: str, kind: str) -> str:
    """KIPO's own form starts with 10 for a patent or 20 for a utility model, which vendors often drop."""
    right = "20" if kind[:1] in ("U", "Y") else "10"
    if re.fullmatch(r"[12]0(?!19[89]|20[0-4])[0-2]\d{6}0000", serial):
        return serial[:9]
    # Nine digits are a grant's number, unless the kind code says that they are a year and a short serial.
    shortest = 5 if kind[:1] in ("A", "U") else 6
    if re.fullmatch(rf"(?:19|20)\d\d\d{{{shortest},7}}", serial):
        return right + serial[:4] + serial[4:].zfill(7)
    if kind[:1] in ("B", "Y") and re.fullmatch(r"\d{6,7}", serial):
        return right + serial.zfill(7)
    return serial


_SERIAL_RULES: dict[str, Callable[[str, str], str]] = {
    "US": _united_states,
    "EP": _european,
    "WO": _international,
    "JP": _japanese,
    "KR": _korean,
    **dict.fromkeys(("BR", "MX", "HU", "SE", "GB", "XX"), _as_written),
}

_APPLICATION_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:WO)?PCT([A-Z]{2})(\d{4})0?(\d{5,6})[AW]?$", r"WO\2\1\3"),
        (r"^WO(\d{4})([A-Z]{2})0?(\d{5,6})[AW]?$", r"WO\1\2\3"),
        (r"^(?!WO)([A-Z]{2})(\d{4})0?(\d{5,6})W$", r"WO\2\1\3"),
        (r"^US(?:19|20)\d\d(\d{8})[AFP]?$", r"US\1"),
        (r"^US(6\d{7})P$", r"US\1"),
        (r"^EP(?:19|20)(\d\d)0?(\d{6})A?$", r"EP\1\2"),
        (r"^CN(\d{12})[\dX]?[AUF]?$", r"CN\1"),
        (r"^KR10(\d{11})A?$", r"KR\1"),
        # The EPO's old US form, serial then year, keeps its A: 12345608A is not 12/345,608.
        (r"^(?!US\d{8}A)(.*\d)A$", r"\1"),
    )
]


def normalise_application(text: str, *, office: str = "") -> str | None:
    """The compact spelling of an application or priority number, without its check digit."""
    if len(text) > _LONGEST or _ROUNDED.search(text):
        return None
    number = compact(re.sub(r"(?<=\d{3})\.[\dXx]$", "", text.strip()))
    # China writes a granted patent's application number after ZL.
    number = re.sub("^(?:CN)?ZL", "CN", number)
    if office != "IN" and (
        year_first := re.fullmatch(r"((?:19|20)\d\d)([A-Z]{2})([A-Z]{0,2}\d+[A-Z]?)", number)
    ):
        number = year_first[2] + year_first[1] + year_first[3]
    if number[:2] not in OFFICES and not number.startswith("PCT"):
        number = office + number
    for pattern, replacement in _APPLICATION_RULES:
        number = pattern.sub(replacement, number)
    known = number[:2] in OFFICES and number.isascii() and re.search(r"[1-9]\d|\d[1-9]", number)
    return number if known else None
