"""Figures and lists as they stand in a sentence."""

from collections.abc import Iterable
from itertools import groupby


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def spans(years: Iterable[int]) -> str:
    """2004–2006 and 2025."""
    runs = [[year for _, year in run] for _, run in groupby(enumerate(years), lambda pair: pair[1] - pair[0])]
    return listed(span(run[0], run[-1]) for run in runs)


def listed(items: Iterable[str], joint: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def percent(share: float) -> str:
    """Never 0% for some, nor 100% for nearly all."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
