"""Merge the rows that describe one publication, by rules that ignore their order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TypeVar

from msgspec import Struct

from patent_atlas.ingest.counting.identity import without_kind
from patent_atlas.records import Record, Source, Status

T = TypeVar("T")

# Between exports of one day, the later stage in a publication's life wins.
STAGES: tuple[Status, ...] = ("unknown", "pending", "granted", "dead")


class Row(Struct, gc=False):
    record: Record
    source: str
    as_of: date


class Publication(Struct, gc=False):
    """One document: the rows that describe it, and their merged fields."""

    record: Record
    rows: list[Row]

    @property
    def number(self) -> str:
        return self.record.number


def merge_records(sources: Sequence[Source]) -> list[Publication]:
    """One publication for each document, sorted by number."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for source in sources:
        for record in source.records:
            rows[record.number].append(Row(record, source.name, source.as_of or date.min))
    for bare, full in _completed_numbers(rows).items():
        rows[full] += rows.pop(bare)
    return [Publication(_merged(number, rows[number]), rows[number]) for number in sorted(rows)]


def newest(values: Iterable[tuple[date, T]]) -> list[T]:
    """The values that the newest export gave."""
    dated = list(values)
    latest = max((as_of for as_of, _ in dated), default=None)
    return [value for as_of, value in dated if as_of == latest]


def union(lists: Iterable[Iterable[str]]) -> list[str]:
    return sorted({value for values in lists for value in values})


def _completed_numbers(rows: dict[str, list[Row]]) -> dict[str, str]:
    """The full number of each number with no kind code that has one candidate, whose dates agree."""
    candidates: dict[str, list[str]] = defaultdict(list)
    for number in rows:
        stem = without_kind(number)
        if stem != number and stem in rows:
            candidates[stem].append(number)
    return {
        bare: full[0]
        for bare, full in candidates.items()
        if len(full) == 1 and _dates_agree(rows[bare], rows[full[0]])
    }


def _dates_agree(these: list[Row], those: list[Row]) -> bool:
    for field in ("publication_date", "filing_date"):
        ours, theirs = ({getattr(row.record, field) for row in rows} - {None} for rows in (these, those))
        if ours and theirs and ours.isdisjoint(theirs):
            return False
    return True


def _merged(number: str, rows: list[Row]) -> Record:
    """Family ids, applications, priorities and owners are not merged: they are read from the rows."""
    if len(rows) == 1:
        return rows[0].record
    records = [row.record for row in rows]
    counts = newest((r.as_of, n) for r in rows if (n := r.record.cited_by_count) is not None)
    statuses = newest((r.as_of, r.record.status) for r in rows if r.record.status != "unknown")
    return Record(
        number,
        title=_longest(record.title for record in records),
        abstract=_longest(record.abstract for record in records),
        claims=_longest(record.claims for record in records),
        priority_date=_earliest(record.priority_date for record in records),
        filing_date=_earliest(record.filing_date for record in records),
        publication_date=_earliest(record.publication_date for record in records),
        priority_office=earliest_office(records),
        applicants=union(record.applicants for record in records),
        inventors=union(record.inventors for record in records),
        cpc=_codes([record.cpc for record in records]),
        ipc=_codes([record.ipc for record in records]),
        members=union(record.members for record in records),
        markets=union(record.markets for record in records),
        cites=union(record.cites for record in records),
        cited_by_count=max(counts, default=None),
        status=max(statuses, key=STAGES.index, default="unknown"),
        link=min((record.link for record in records if record.link), default=""),
    )


def earliest_office(records: Iterable[Record]) -> str:
    """The office of the earliest priority that names one."""
    offices = [(r.priority_date or date.max, r.priority_office) for r in records if r.priority_office]
    return min(offices)[1] if offices else ""


def _earliest(dates: Iterable[date | None]) -> date | None:
    return min(filter(None, dates), default=None)


def _longest(texts: Iterable[dict[str, str]]) -> dict[str, str]:
    versions = (version for text in texts for version in text.items())
    return dict(sorted(versions, key=lambda version: (len(version[1]), version[1])))


def _codes(lists: list[list[str]]) -> list[str]:
    """Every code, led by the main code of the fullest list."""
    fullest = min(lists, key=lambda codes: (-len(codes), codes))
    return list(dict.fromkeys(fullest[:1] + union(lists)))
