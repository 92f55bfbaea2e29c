"""Inventors. Only case, punctuation and tags are merged: similar names are often different people."""

from collections import Counter
from collections.abc import Sequence

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.names import commonest, names_somebody, parse_name, person_key
from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import TEXT, links, table


def inventor_tables(patents: Sequence[Patent]) -> Tables:
    named = [(patent.number, raw) for patent in patents for raw in _inventors(patent)]
    names = commonest(Counter(raw for _, raw in named), person_key)
    return {
        "Inventor": table(zip(set(names.values())), name=TEXT),
        "Patent-INVENTED_BY-Inventor": links({(number, names[raw]) for number, raw in named}),
    }


def _inventors(patent: Patent) -> set[str]:
    """Within one family, SMITH JOHN on one row and John Smith on another are one person."""
    lists = [row.record.inventors for row in patent.rows]
    if len(lists) == 1:
        return set(filter(names_somebody, lists[0]))
    found: set[str] = set()
    seen: set[frozenset[str]] = set()
    for names in sorted(lists):
        words = {raw: frozenset(parse_name(raw).words) for raw in filter(names_somebody, names)}
        found.update(raw for raw in words if words[raw] not in seen)
        seen.update(words.values())
    return found
