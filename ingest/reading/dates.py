"""Dates in any usual spelling. Day-first or month-first is decided by a column, never by a cell."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from patent_atlas.ingest.reading.options import DateOrder

FIRST_YEAR, LAST_YEAR = 1790, 2099
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan ene gen", "feb fév fev", "mar mär mrz", "apr avr abr", "may mai mag", "jun juin giu",
            "jul juil lug", "aug aoû ago", "sep set", "oct okt out ott", "nov", "dec dez déc dic",
        ),
        1,
    )
    for name in names.split()
}  # fmt: skip
_DATE = re.compile(
    r"""(?<![\d.])(?:
      (?P<year>\d{4})\ ?[-/.年년]\ ?(?P<month>\d\d?)(?:\ ?[-/.月월]\ ?(?P<day>\d\d?))?
    | (?<![-/])(?P<month_alone>\d\d?)[-/.](?P<its_year>\d{4})(?![-/.]\d)
    | (?P<first>\d\d?)(?P<mark>[-/.])\ ?(?P<second>\d\d?)(?P=mark)\ ?(?P<last>\d{4}|\d\d)
    | (?:(?P<day_before>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?)?(?<![^\W\d])(?P<name>[^\W\d_]{3,10})\.?[-/ ]?
      (?:(?P<day_after>\d\d?)(?:st|nd|rd|th)?[-/, ]{1,2})?,?\ ?(?P<named_year>\d{4}|\d\d)
    | (?P<digits>\d{4,13})(?:\.\d+)?
    )(?!\d)""",
    re.VERBOSE,
)
_TIME = re.compile(
    r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? "
    r"|[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?"
)
_YEAR_THEN_NAME = re.compile(r"^(\d{4})[-/ ]([^\W\d_]{3,10})\.?(?:[-/ ](\d\d?))?$")
_SPACED = re.compile(r"^(\d{4}) (\d\d?) (\d\d?)$")
_FILLER = re.compile(r"(?<=\w) (?:de|del|of) |(?<=^\d{4})\.0$")
_DASHES = str.maketrans("‐‑‒–—−", "------")
_SHORT = re.compile(r"(\d\d)[-/.]\d\d[-/.](\d\d)")
_AMBIGUOUS = re.compile(r"(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


def is_iso(cell: str) -> bool:
    return len(cell) == 10 and cell[4] == cell[7] == "-" and cell.isascii()


def column_order(cells: Iterable[str]) -> DateOrder | None:
    """The order that the cells prove by a part above 12. Dates with dots are day-first everywhere."""
    votes: Counter[DateOrder] = Counter()
    dotted = False
    for first, mark, second in _AMBIGUOUS.findall("\n".join(cells).translate(_DASHES)):
        dotted |= mark == "."
        if (int(first) > 12) != (int(second) > 12):
            votes["day-first" if int(first) > 12 else "month-first"] += 1
    if votes["day-first"] != votes["month-first"]:
        return votes.most_common(1)[0][0]
    return "day-first" if dotted else None


def header_order(header: str) -> DateOrder | None:
    """The order that a header such as "Filed (DD/MM/YYYY)" states."""
    if stated := re.search(r"(?i)\b(?:(dd?)\Wmm?|mm?\Wdd?)\Wyy", re.sub(r"(?i)y{2,4}\Wmm?\Wdd?", "", header)):
        return "day-first" if stated[1] else "month-first"
    return None


def could_be_year_first(cells: Iterable[str], this_year: int) -> bool:
    """Whether all the dates are like 15/03/04, which in East Asia is 4 March 2015."""
    found = [_SHORT.fullmatch(cell) for cell in cells if cell]
    return bool(found) and all(
        match and int(match[1]) <= this_year % 100 and 1 <= int(match[2]) <= 31 for match in found
    )


def first_ambiguous(cells: Iterable[str]) -> str | None:
    """The first date that depends on the order."""
    for match in _AMBIGUOUS.finditer("\n".join(cells).translate(_DASHES)):
        if int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) <= 12:
            return match[0]
    return None


def find_dates(text: str, order: DateOrder, latest_year: int) -> list[date]:
    """The valid dates in a cell. A two-digit year is the last such year up to `latest_year`."""
    if not is_iso(text):
        text = _FILLER.sub(" ", _TIME.sub(" ", unicodedata.normalize("NFKC", text).translate(_DASHES)))
        text = _SPACED.sub(r"\1-\2-\3", _YEAR_THEN_NAME.sub(r"\3 \2 \1", text.strip()))
    found = []
    for match in _DATE.finditer(text):
        try:
            day = _date(match, order, latest_year)
        except (ValueError, KeyError, OverflowError):
            continue
        if FIRST_YEAR <= day.year <= LAST_YEAR and not _is_part_of_unread_date(match):
            found.append(day)
    return found


def _is_part_of_unread_date(match: re.Match[str]) -> bool:
    """The year of "04 03 2015" is not 1 January."""
    around = match.string[max(0, match.start() - 20) : match.end() + 20]
    return len(match["digits"] or "") == 4 and bool(re.search(r"(?<!\w)\d\d?(?!\d)", around))


def _date(match: re.Match[str], order: DateOrder, latest_year: int) -> date:
    if match["year"]:
        return date(int(match["year"]), int(match["month"]), int(match["day"] or 1) or 1)
    if match["its_year"]:
        return date(int(match["its_year"]), int(match["month_alone"]), 1)
    if match["digits"]:
        return _from_digits(match["digits"], negative=match.string[: match.start()] == "-")
    if match["name"]:
        name = match["name"].lower()
        month = _MONTHS.get(name[:4]) or _MONTHS[name[:3]]
        day = int(match["day_before"] or match["day_after"] or 1)
        return date(_full_year(match["named_year"], latest_year), month, day)
    day, month = int(match["first"]), int(match["second"])
    if month > 12 or (order == "month-first" and day <= 12):
        day, month = month, day
    return date(_full_year(match["last"], latest_year), month, day)


def _from_digits(digits: str, *, negative: bool) -> date:
    """A year, Excel's count of days, YYYYMMDD with or without the day, or a Unix time."""
    if len(digits) == 5:
        return _EXCEL_EPOCH + timedelta(days=int(digits))
    if len(digits) > 8:
        seconds = int(digits) // (1000 if len(digits) > 10 else 1)
        return _UNIX_EPOCH + timedelta(seconds=-seconds if negative else seconds)
    if len(digits) == 7:
        raise ValueError(digits)
    return date(int(digits[:4]), int(digits[4:6] or 1) or 1, int(digits[6:] or 1) or 1)


def _full_year(digits: str, latest_year: int) -> int:
    return int(digits) if len(digits) == 4 else latest_year - (latest_year - int(digits)) % 100
