"""From what the files said to the patents, parties, classes and years of one landscape."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

import polars as pl
from msgspec import Struct

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.applicants import applicant_tables
from patent_atlas.ingest.counting.citations import citation_tables
from patent_atlas.ingest.counting.classes import Scheme, class_tables
from patent_atlas.ingest.counting.families import Family, join_families
from patent_atlas.ingest.counting.identity import without_kind
from patent_atlas.ingest.counting.inventors import inventor_tables
from patent_atlas.ingest.counting.notes import counting_notes
from patent_atlas.ingest.counting.patents import Patent, has_text, patent_of, patent_row
from patent_atlas.ingest.counting.publications import merge_records
from patent_atlas.ingest.counting.tables import BOOLEAN, DATE, INTEGER, TEXT, TEXTS, links, table
from patent_atlas.ingest.counting.years import year_table
from patent_atlas.mined import Language
from patent_atlas.numbers import split_number
from patent_atlas.records import Source

ENGLISH_SHARE = 0.9

_PATENT_COLUMNS = {
    "number": TEXT,
    "title": TEXT,
    "abstract": TEXT,
    "claims": TEXT,
    "mined": BOOLEAN,
    "date": DATE,
    "year": INTEGER,
    "dated_by": TEXT,
    "status": TEXT,
    "origin": TEXT,
    "markets": TEXTS,
    "joined_by": TEXTS,
    "cited_by_count": INTEGER,
    "link": TEXT,
    "sources": TEXTS,
    "tags": TEXTS,
}


class Exclusions(Struct, frozen=True):
    """What the analyst set aside."""

    numbers: frozenset[str] = frozenset()
    """Any member's number, with or without its kind code, sets the whole patent aside."""
    classes: frozenset[str] = frozenset()
    """A CPC or IPC code at any level covers everything below it."""


class Landscape(Struct):
    tables: Tables
    """A table for every part of the patents' schema, sorted by key or by start and end."""
    excluded: pl.DataFrame
    """number, title: the patents set aside."""
    notes: list[str]


def choose_language(sources: Sequence[Source]) -> Language:
    """English where it covers at least 90% as many patents as Chinese does."""
    if not any(has_text(record, "zh") for source in sources for record in source.records):
        return "en"
    families = join_families(merge_records(sources))
    english, chinese = (
        sum(any(has_text(member.record, language) for member in family.members) for family in families)
        for language in ("en", "zh")
    )
    return "en" if english >= ENGLISH_SHARE * chinese else "zh"


def count(
    sources: Sequence[Source],
    *,
    language: Language,
    families: bool,
    thesaurus: Mapping[str, str],
    exclusions: Exclusions,
) -> Landscape:
    """`thesaurus` maps a casefolded label to its replacement, or to "" to drop it."""
    publications = merge_records(sources)
    groups = join_families(publications) if families else [Family([one], []) for one in publications]
    schemes = [Scheme("CPC", sources), Scheme("IPC", [])]
    found = [patent_of(group, language) for group in groups]
    excluded = _set_aside(found, exclusions, schemes)
    patents = [patent for patent in found if patent.number not in excluded]
    aside = [patent for patent in found if patent.number in excluded]

    tables, applicant_notes = applicant_tables(patents, thesaurus)
    tables |= {"Patent": _patent_table(patents, language), "Year": year_table(patents)}
    tables |= _publication_tables(patents) | inventor_tables(patents)
    tables |= citation_tables(patents, tables["Patent-FILED_BY-Applicant"])
    for scheme in schemes:
        tables |= class_tables(patents, scheme)
    notes = counting_notes(patents, tables["Year"], language) + applicant_notes
    return Landscape(tables, _patent_table(aside, language).select("number", "title"), notes)


def _set_aside(patents: Sequence[Patent], exclusions: Exclusions, schemes: Sequence[Scheme]) -> set[str]:
    """Either the list or the file may lack a number's kind code."""
    aside: set[str] = set()
    if listed := exclusions.numbers:
        spellings = listed.union(map(without_kind, listed))
        aside.update(
            patent.number
            for patent in patents
            if any(number in spellings or without_kind(number) in listed for number in patent.known_numbers)
        )
    for scheme in schemes if exclusions.classes else ():
        aside.update(
            patent.number
            for patent in patents
            if any(exclusions.classes.intersection(scheme.lineage(code)) for code in scheme.codes(patent))
        )
    return aside


def _patent_table(patents: Sequence[Patent], language: Language) -> pl.DataFrame:
    in_order = itemgetter(*_PATENT_COLUMNS)
    return table((in_order(patent_row(patent, language)) for patent in patents), **_PATENT_COLUMNS)


def _publication_tables(patents: Sequence[Patent]) -> Tables:
    rows = (
        (r.number, office or None, kind or None, r.publication_date, r.filing_date, r.status)
        for patent in patents
        for r in patent.records
        for office, _, kind in [split_number(r.number)]
    )
    return {
        "Publication": table(
            rows, number=TEXT, office=TEXT, kind=TEXT, published=DATE, filed=DATE, status=TEXT
        ),
        "Patent-PUBLISHED_AS-Publication": links((p.number, r.number) for p in patents for r in p.records),
    }
