"""Applicants that may be the same. These are suggestions, and nothing here merges anything."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, combinations

from patent_atlas.ingest.counting.names import Name, parse_name

MOST_SUGGESTIONS = 10

_FILLER = re.compile("and|at|de|del|der|des|di|du|et|for|fur|in|la|of|the|und")
# The abbreviations of the EPO's and Derwent's standard names.
_ABBREVIATED = re.compile(
    r"acad|agri|chem|coop|dev|elec|eng|found|ind(?=ust|$)|inst(?=it|$)|int(?=ern|$)|lab|mach|med|nat(?=io|l?$)"
    r"|pharm|prod|res(?=ea|$)|sci|sys|tech|univ"
)
_SHORTEST_MISSPELT = 9
_LONGEST_MISSPELT = 60
_SHORTEST_PARENT = 3
_MOST_LISTS = 20

Pair = tuple[str, str]


def suggest_aliases(
    sizes: Mapping[str, int],
    organisations: Set[str],
    inventors: Set[str],
    families: Iterable[Set[frozenset[str]]],
) -> dict[str, list[str]]:
    """Each applicant's possible aliases, the largest first. `families` holds each patent's lists of names."""
    names = {name: parse_name(name) for name in sorted(sizes, key=lambda name: (-sizes[name], name))}
    firms = {shown: name for shown, name in names.items() if shown in organisations}
    found: dict[str, set[str]] = defaultdict(set)
    for one, other in chain(
        _sharing_a_key((shown, [_unordered(name, shown in firms)]) for shown, name in names.items()),
        _sharing_a_key((shown, _one_letter_less(name)) for shown, name in firms.items()),
        _extensions({shown: name for shown, name in names.items() if shown not in inventors}, firms),
        (
            pair
            for lists in families
            for pair in _within_family(lists)
            if (pair[0] in firms) == (pair[1] in firms) or _translated(*pair)
        ),
    ):
        found[one].add(other)
        found[other].add(one)
    return {
        name: sorted(others, key=lambda other: (-sizes[other], other))[:MOST_SUGGESTIONS]
        for name, others in found.items()
    }


def _sharing_a_key(keyed: Iterable[tuple[str, Iterable[str]]]) -> Iterator[Pair]:
    """Each name with the first, and so the largest, that has one of its keys."""
    first: dict[str, str] = {}
    for name, keys in keyed:
        for key in keys:
            if (holder := first.setdefault(key, name)) != name:
                yield holder, name


def _unordered(name: Name, organisation: bool) -> str:
    """UNIV ZHEJIANG and Zhejiang University; SMITH JOHN and John Smith."""
    words: Iterable[str] = name.core
    if organisation:
        kept = [word for word in name.core if not _FILLER.fullmatch(word)] or name.core
        words = (short[0] if (short := _ABBREVIATED.match(word)) else word for word in kept)
    return " ".join(sorted(words))


def _one_letter_less(name: Name) -> list[str]:
    """Names one slip apart share one of these. In Chinese, one character makes another name."""
    letters = name.squeezed
    if not name.is_latin or not _SHORTEST_MISSPELT <= len(letters) <= _LONGEST_MISSPELT:
        return []
    # A slip in a short first word makes another name too: ABB and ABC Technology.
    start = len(name.core[0]) if len(name.core[0]) <= 4 else 1
    return [letters[:cut] + letters[cut + 1 :] for cut in range(start, len(letters) + 1)]


def _extensions(names: Mapping[str, Name], firms: Mapping[str, Name]) -> Iterator[Pair]:
    """A subsidiary or branch with the organisations whose whole names begin its own."""
    parents = {
        name.squeezed: shown for shown, name in firms.items() if len(name.squeezed) >= _SHORTEST_PARENT
    }
    for shown, name in names.items():
        pieces = name.core if name.is_latin else name.squeezed
        for end in range(1, len(pieces)):
            if parent := parents.get("".join(pieces[:end])):
                yield parent, shown


def _within_family(lists: Set[frozenset[str]]) -> Iterator[Pair]:
    """Two names that stand in each other's place on two members, or one name given in two scripts."""
    if len(lists) <= _MOST_LISTS:
        for these, those in combinations(lists, 2):
            if len(these - those) == len(those - these) == 1:
                yield min(these - those), min(those - these)
    for names in lists:
        if len(names) == 2 and _translated(*names):
            yield min(names), max(names)


def _translated(one: str, other: str) -> bool:
    return parse_name(one).is_latin != parse_name(other).is_latin
