"""The office of a publication's earliest priority, which is where the invention comes from."""

from collections.abc import Sequence
from datetime import date

from patent_atlas.ingest.reading.references import Reference


def first_office(
    claimed: Sequence[Reference], offices: Sequence[str], dates: Sequence[date], own: str
) -> str:
    """Nothing where the row doesn't show which priority is the earliest.

    Vendors list priorities and their dates in no fixed order, so the year inside a number counts for more
    than its place. `own` is the publication's own application, which can't be earlier than the others.
    """
    offices = [reference.number[:2] for reference in claimed] or offices
    candidates = [offices]
    if claimed:
        earliest = min(dates).year if dates else min(reference.year for reference in claimed)
        if earliest:
            candidates.append([number[:2] for number, _, year in claimed if year in (earliest, 0)])
    if dates and len(dates) == len(offices):
        candidates.append([offices[dates.index(min(dates))]])
    later = {place for place, reference in enumerate(claimed) if reference.number == own}
    candidates.append(
        [office for place, office in enumerate(offices) if place not in later and office != "WO"]
    )
    return next((found[0] for found in candidates if len(set(found)) == 1), "")
