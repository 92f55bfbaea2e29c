"""Resolve cited numbers to the atlas's patents, across kind codes."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.identity import across_kinds, without_kind
from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import BOOLEAN, TEXT, links, table


def citation_tables(patents: Sequence[Patent], filed_by: pl.DataFrame) -> Tables:
    """Citations within a family are dropped."""
    applicants: dict[str, set[str]] = defaultdict(set)
    for number, name in filed_by.iter_rows():
        applicants[number].add(name)
    cites = {(p.number, cited) for p in patents for record in p.records for cited in record.cites}
    cited = {number for _, number in cites}
    inside = _resolved(cited, patents) if cited else {}
    outside = _references(cited - inside.keys())
    pairs = {(start, inside[end]) for start, end in cites if inside.get(end, start) != start}
    return {
        "Patent-CITES-Patent": links(
            ((start, end, not applicants[start].isdisjoint(applicants[end])) for start, end in pairs),
            self=BOOLEAN,
        ),
        "Patent-CITES-Reference": links({(start, outside[end]) for start, end in cites if end in outside}),
        "Reference": table(zip(set(outside.values())), number=TEXT),
    }


def _resolved(cited: set[str], patents: Sequence[Patent]) -> dict[str, str]:
    """The patent of each cited number: by the number itself, else by its application, else without kind."""
    exact = {record.number: patent.number for patent in patents for record in patent.records}
    by_application: dict[str, set[str]] = defaultdict(set)
    by_stem: dict[str, set[str]] = defaultdict(set)
    for patent in patents:
        for number in patent.known_numbers:
            by_application[across_kinds(number)].add(patent.number)
            by_stem[without_kind(number)].add(patent.number)
    found = {number: exact[number] for number in cited & exact.keys()}
    for number in cited - exact.keys():
        candidates = (
            by_application.get(across_kinds(number))
            or by_stem.get(number)
            or by_application.get(without_kind(number))
        )
        if candidates:
            found[number] = min(candidates)
    return found


def _references(cited: set[str]) -> dict[str, str]:
    """One number for the stages of each cited application: the first that has a kind code."""
    keys = {number: across_kinds(number) for number in cited}
    chosen: dict[str, str] = {}
    for number in sorted(cited, key=lambda number: (number == keys[number], number)):
        chosen.setdefault(keys[number], number)
    return {number: chosen[key] for number, key in keys.items()}
