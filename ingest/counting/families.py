"""Join publications into simple families."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from patent_atlas.ingest.counting.identity import across_kinds
from patent_atlas.ingest.counting.names import names_somebody, parse_name
from patent_atlas.ingest.counting.publications import Publication

SHORTEST_GLOBAL_ID = 7
MIN_WORDS = 20
MIN_CHINESE_CHARACTERS = 40


class Family(Struct, gc=False):
    members: list[Publication]
    joined_by: list[str]


class _Forest:
    """Disjoint sets of publications, with the evidence that each publication was joined by."""

    def __init__(self, size: int) -> None:
        self.parent = list(range(size))
        self.evidence: dict[int, set[str]] = defaultdict(set)

    def root(self, item: int) -> int:
        while (parent := self.parent[item]) != item:
            self.parent[item] = self.parent[parent]
            item = parent
        return item

    def join(self, items: Iterable[int], evidence: str) -> None:
        first, *others = sorted({self.root(item) for item in items})
        for other in others:
            self.parent[other] = first
            self.evidence[first].add(evidence)


def join_families(publications: Sequence[Publication]) -> list[Family]:
    """The strongest evidence is tried first, and a family names only the evidence that it needed."""
    forest = _Forest(len(publications))
    for evidence, keys in (
        ("family id", partial(_family_keys, doubtful=_doubtful_ids(publications))),
        ("application", _applications),
        ("member list", _listed_members),
        ("priorities", _priorities),
    ):
        for group in _sharing(keys(publication) for publication in publications):
            forest.join(group, evidence)
    _join_by_abstract(publications, forest)

    families: dict[int, Family] = defaultdict(lambda: Family([], []))
    for index, publication in enumerate(publications):
        family = families[forest.root(index)]
        family.members.append(publication)
        if index in forest.evidence:
            family.joined_by = sorted(forest.evidence[index].union(family.joined_by))
    return list(families.values())


def _sharing(keys: Iterable[Iterable[Hashable]]) -> list[list[int]]:
    """The positions that share each key, where there are several."""
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for index, own in enumerate(keys):
        for key in own:
            holders[key].append(index)
    return sorted(group for group in holders.values() if len(group) > 1)


def _family_ids(publication: Publication) -> set[str]:
    return {row.record.family for row in publication.rows if row.record.family}


def _family_keys(publication: Publication, doubtful: set[str]) -> set[Hashable]:
    """A doubtful id joins only within a file, or together with something else in common."""
    record = publication.record
    keys: set[Hashable] = set(_family_ids(publication) - doubtful)
    for row in publication.rows:
        if row.record.family in doubtful:
            names = [parse_name(raw).squeezed for raw in record.applicants + record.inventors]
            texts = [*record.title.values(), *record.abstract.values()]
            shared = [(row.source, row.as_of), record.priority_date, *names, *texts]
            keys.update((row.record.family, also) for also in shared if also)
    return keys


def _doubtful_ids(publications: Sequence[Publication]) -> set[str]:
    """Short ids may be two analysts' own numberings. That shows only where every row names its applicants."""
    short = {found for p in publications for found in _family_ids(p) if len(found) < SHORTEST_GLOBAL_ID}
    return short - {found for p in publications if not p.record.applicants for found in _family_ids(p)}


def _applications(publication: Publication) -> set[tuple[str, str]]:
    filed = {("filed", row.record.application) for row in publication.rows if row.record.application}
    return filed | {("published", across_kinds(publication.number))}


def _listed_members(publication: Publication) -> set[str]:
    return {across_kinds(number) for number in (publication.number, *publication.record.members)}


def _priorities(publication: Publication) -> set[frozenset[str]]:
    """An application that claims no priority is its own, so it joins the filings that claim it alone."""
    records = [row.record for row in publication.rows]
    claimed = {frozenset(record.priorities) for record in records if record.priorities}
    return claimed or {frozenset([record.application]) for record in records if record.application}


def _abstracts(publication: Publication) -> Iterator[str]:
    for language, abstract in publication.record.abstract.items():
        words = abstract.casefold().split()
        text = "".join(words)
        if len(text) >= MIN_CHINESE_CHARACTERS if language == "zh" else len(words) >= MIN_WORDS:
            yield text


def _join_by_abstract(publications: Sequence[Publication], forest: _Forest) -> None:
    """Publications for which no file gives a family join by abstract, but never tie two given families."""
    given = {forest.root(i) for i, p in enumerate(publications) if p.record.members or _family_ids(p)}
    for group in _sharing(set(_abstracts(publication)) for publication in publications):
        for agreeing in _without_conflict(group, publications):
            roots = {forest.root(index) for index in agreeing}
            known = roots & given
            if len(known) > 1:
                roots -= known
            if roots:
                forest.join(roots, "abstract")
            if len(known) == 1:
                given.add(min(roots))


def _without_conflict(group: list[int], publications: Sequence[Publication]) -> list[list[int]]:
    """Split a group by shared applicants. Those with no applicant join only where there is one choice."""
    applicants = [
        {parse_name(raw).squeezed for raw in publications[i].record.applicants if names_somebody(raw)}
        for i in group
    ]
    forest = _Forest(len(group))
    for sharing in _sharing(applicants):
        forest.join(sharing, "applicant")
    parts: dict[int | None, list[int]] = defaultdict(list)
    for position, index in enumerate(group):
        parts[forest.root(position) if applicants[position] else None].append(index)
    return [group] if len(parts.keys() - {None}) == 1 else list(parts.values())
