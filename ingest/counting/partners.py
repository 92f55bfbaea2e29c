"""Applicants that filed together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations

import polars as pl

from patent_atlas.ingest.counting.names import parse_name
from patent_atlas.ingest.counting.tables import INTEGER, links

_FEWEST_BILINGUAL = 5


def filed_together(filed: Mapping[str, Set[frozenset[str]]], names: Mapping[str, str]) -> pl.DataFrame:
    """`filed` holds each patent's raw applicants row by row, since two exports may spell one name two ways."""
    bilingual = _bilingual(raws for lists in filed.values() for raws in lists if len(raws) > 1)

    def pairs(raws: frozenset[str]) -> Iterator[tuple[str, str]]:
        for part in _by_script(raws) if raws in bilingual else [raws]:
            yield from combinations(sorted({names[raw] for raw in part} - {""}), 2)

    together = Counter(
        pair for lists in filed.values() for pair in {pair for raws in lists for pair in pairs(raws)}
    )
    return links(((*pair, patents) for pair, patents in together.items()), patents=INTEGER)


def _by_script(raws: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    latin = frozenset(raw for raw in raws if parse_name(raw).is_latin)
    return latin, raws - latin


def _bilingual(lists: Iterable[frozenset[str]]) -> set[frozenset[str]]:
    """The lists that give each name in two scripts, where that is the export's habit, as in PATENTSCOPE."""
    split = [(latin, other) for latin, other in map(_by_script, set(lists)) if other]
    even = {latin | other for latin, other in split if len(latin) == len(other)}
    return even if len(even) >= max(_FEWEST_BILINGUAL, len(split) / 2) else set()
