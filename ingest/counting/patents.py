"""What a patent takes from its members."""

from collections import defaultdict
from datetime import date
from typing import Any

from msgspec import Struct

from patent_atlas.ingest.counting.families import Family
from patent_atlas.ingest.counting.identity import across_kinds
from patent_atlas.ingest.counting.publications import STAGES, Publication, Row, earliest_office, newest, union
from patent_atlas.mined import Language
from patent_atlas.numbers import split_number
from patent_atlas.records import Record, Status

DATED_BY = ("priority", "filing", "publication")
# A family is alive while any member is.
_BEST_FIRST: tuple[Status, ...] = ("granted", "pending", "dead", "unknown")


class Patent(Struct, gc=False):
    """One invention. Its representative is the first of its members."""

    number: str
    members: list[Publication]
    records: list[Record]
    rows: list[Row]
    joined_by: list[str]
    date: date | None
    dated_by: str | None

    @property
    def known_numbers(self) -> set[str]:
        """The numbers of its members, in the files or only listed there."""
        return {number for record in self.records for number in (record.number, *record.members)}


def patent_of(family: Family, language: Language) -> Patent:
    members = sorted(family.members, key=lambda member: _preference(member.record, language))
    records = [member.record for member in members]
    dated = min(filter(None, map(_dated, records)), default=None)
    day, dated_by = (dated[0], DATED_BY[dated[1]]) if dated else (None, None)
    rows = [row for member in members for row in member.rows]
    return Patent(records[0].number, members, records, rows, family.joined_by, day, dated_by)


def has_text(record: Record, language: str) -> bool:
    return bool(record.abstract.get(language) or record.title.get(language) or record.claims.get(language))


def _preference(record: Record, language: Language) -> tuple[bool, bool, bool, bool, bool, date, str]:
    """The fullest text in the language, then the first published, which later members can't displace."""
    return (
        not record.abstract.get(language),
        not record.claims.get(language),
        not record.title.get(language),
        not record.abstract,
        not record.title,
        record.publication_date or record.filing_date or date.max,
        record.number,
    )


def _dated(record: Record) -> tuple[date, int] | None:
    dates = (record.priority_date, record.filing_date, record.publication_date)
    return next(((day, rank) for rank, day in enumerate(dates) if day), None)


def patent_row(patent: Patent, language: Language) -> dict[str, Any]:
    first, rows = patent.records[0], patent.rows
    mined = has_text(first, language)
    shown = (language,) if mined else ("en", "zh", "other")
    offices = {split_number(number).office for number in patent.known_numbers} - {""}
    counts = [record.cited_by_count for record in patent.records if record.cited_by_count is not None]
    return {
        "number": patent.number,
        "title": _text(first.title, shown),
        "abstract": _text(first.abstract, shown),
        "claims": _text(first.claims, shown),
        "mined": mined,
        "date": patent.date,
        "year": patent.date and patent.date.year,
        "dated_by": patent.dated_by,
        "status": _status(patent),
        "origin": earliest_office(patent.records) or None,
        "markets": union([offices, *(record.markets for record in patent.records)]),
        "joined_by": patent.joined_by,
        "cited_by_count": max(counts, default=None),
        "link": next((record.link for record in patent.records if record.link), None),
        "sources": sorted({row.source for row in rows}),
        "tags": union((f"{header}: {value}" for header, value in row.record.tags.items()) for row in rows),
    }


def _text(versions: dict[str, str], languages: tuple[str, ...]) -> str:
    for language in languages:
        if text := versions.get(language):
            return text
    return ""


def _status(patent: Patent) -> Status:
    """Each application has the status that the newest export gives it, and the patent the best of those."""
    reports: dict[str, list[tuple[date, Status]]] = defaultdict(list)
    for member in patent.members:
        for row in member.rows:
            if row.record.status != "unknown":
                filed = min(filter(None, (other.record.application for other in member.rows)), default="")
                reports[filed or across_kinds(member.number)].append((row.as_of, row.record.status))
    statuses = [max(newest(given), key=STAGES.index) for given in reports.values()]
    return min(statuses, key=_BEST_FIRST.index, default="unknown")
