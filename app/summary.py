"""What an atlas holds, and what a command did to it, in plain words."""

from dataclasses import dataclass, field
from textwrap import indent

from patent_atlas.graph.database import Database
from patent_atlas.graph.retire import count_retired
from patent_atlas.graph.runs import Run, read_runs
from patent_atlas.graph.schema import LOAD, PARTS
from patent_atlas.graph.sources import StoredSource, list_sources
from patent_atlas.records import ImportReport, Rejection

ROWS_SHOWN = 10


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class Contents:
    patents: int
    publications: int
    triples: int
    first_year: int | None
    last_year: int | None
    sources: list[StoredSource]
    runs: dict[str, Run]
    retired: dict[str, int]
    """Nodes that left the landscape and were kept for an analyst's notes, by their former label."""

    @property
    def size(self) -> str:
        return f"{counted(self.publications, 'publication')} of {counted(self.patents, 'patent')}"

    @property
    def pending_jobs(self) -> list[str]:
        """The jobs that haven't run on the atlas as it is."""
        current = {job for job, run in self.runs.items() if run.state != "writing" and not run.out_of_date}
        return [job for job in PARTS if job != LOAD and job not in current]

    def __str__(self) -> str:
        years = sorted({self.first_year, self.last_year} - {None}, key=str)
        dated = f", dated {' to '.join(map(str, years))}" if years else ""
        lines = [
            f"{self.size}{dated}, from {counted(len(self.sources), 'file')}; {counted(self.triples, 'SAO triple')}."
        ]
        for job, run in ((job, self.runs[job]) for job in PARTS if job in self.runs):
            notes = (
                ["Not whole: its write is under way or was interrupted."]
                if run.state == "writing"
                else run.notes
            )
            if not run.out_of_date:
                name = "" if job == LOAD else job
                lines += [
                    f"  {name if at == 0 else '':<14}{note}" if name else f"  {note}"
                    for at, note in enumerate(notes)
                ]
        if self.retired:
            kept = ", ".join(f"{count:,} {label}" for label, count in self.retired.items())
            lines.append(f"Kept as Retired nodes, because they carry your own additions: {kept}.")
        if self.pending_jobs and self.patents:
            lines.append(
                f"Not yet run on these patents: {', '.join(self.pending_jobs)}. `patent-atlas analyze` runs them."
            )
        return "\n".join(lines)


@dataclass(frozen=True)
class Import:
    name: str
    outcome: str
    """added, already there, or read again."""
    report: ImportReport

    def __str__(self) -> str:
        if self.outcome == "already there":
            return f"{self.name}: already in the atlas."
        return f"{self.name}: {self.outcome}.\n{indent(describe_report(self.report, ROWS_SHOWN), '  ')}"


@dataclass(frozen=True)
class Summary:
    contents: Contents
    changed: bool
    imports: list[Import] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        remarks = self.remarks if self.changed else [*self.remarks, "Nothing changed."]
        return "\n".join(map(str, [*self.imports, *remarks, self.contents]))

    __repr__ = __str__


def read_contents(database: Database) -> Contents:
    [counts] = database.read(
        "CALL () { MATCH (p:Patent) RETURN count(p) AS patents, min(p.year) AS first, max(p.year) AS last } "
        "RETURN patents, COUNT { (:Publication) }, COUNT { (:SAO) }, first, last"
    )
    patents, publications, triples, first, last = counts
    sources, runs = list_sources(database), read_runs(database)
    return Contents(patents, publications, triples, first, last, sources, runs, count_retired(database))


def describe_report(report: ImportReport, most_rows: int | None = None) -> str:
    lines = [f"Read as {report.format}: {counted(report.rows, 'row')}."] if report.format else []
    for name in report.columns | report.coverage:
        headers = ", ".join(" ".join(header.split()) for header in report.columns.get(name, []))
        lines.append(
            f"  {name:<17}{report.coverage.get(name, 0):>8,}  {headers and 'from ' + headers}".rstrip()
        )
    if unused := [" ".join(header.split()) for header in report.unused_columns]:
        more = len(unused) - len(unused[:most_rows])
        lines.append(f"Not used: {', '.join(unused[:most_rows])}{f' and {more} more' if more else ''}.")
    lines += _listed("Duplicates", report.duplicates, most_rows) + _listed(
        "Left out", report.rejected, most_rows
    )
    return "\n".join([*lines, *(f"Warning: {warning}" for warning in report.warnings)])


def _listed(heading: str, rows: list[Rejection], most: int | None) -> list[str]:
    lines = [f"  line {row.line}: {row.reason}" for row in rows[:most]]
    if len(lines) < len(rows):
        lines.append(
            f"  and {len(rows) - len(lines):,} more: `patent-atlas status --imports` lists them all."
        )
    return [f"{heading} ({len(rows):,}):", *lines] if rows else []
