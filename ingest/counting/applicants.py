"""Applicants and owners, each under one name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.aliases import suggest_aliases
from patent_atlas.ingest.counting.names import Spellings, commonest, names_somebody, parse_name
from patent_atlas.ingest.counting.partners import filed_together
from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.publications import newest
from patent_atlas.ingest.counting.tables import TEXT, TEXTS, links, table

Lists = dict[str, set[frozenset[str]]]
"""For each patent, the lists of names that its rows give."""


def applicant_tables(patents: Sequence[Patent], thesaurus: Mapping[str, str]) -> tuple[Tables, list[str]]:
    """The tables, and notes on what the thesaurus did and what else might be merged."""
    records = [row.record for patent in patents for row in patent.rows]
    given = {raw for record in records for raw in (*record.applicants, *record.owners) if names_somebody(raw)}
    spellings = Spellings(given, {raw for record in records for raw in record.inventors})
    firms = set(filter(spellings.is_organisation, given))
    filed: Lists = {}
    owned: Lists = {}
    for patent in patents:
        owners = newest((row.as_of, row.record.owners) for row in patent.rows if row.record.owners)
        filed[patent.number] = _parties((row.record.applicants for row in patent.rows), patent, given, firms)
        owned[patent.number] = _parties(owners, patent, given, firms)

    uses = Counter(raw for number in filed for raw in frozenset().union(*filed[number], *owned[number]))
    merged = commonest(uses, spellings.key)
    names = _with_thesaurus(merged, thesaurus, spellings)
    together = filed_together(filed, names)
    filed, owned = _renamed(filed, names), _renamed(owned, names)
    filed_by = _pairs(filed)
    sizes = Counter(name for _, name in filed_by | _pairs(owned))
    organisations = {names[raw] for raw in firms & names.keys()}
    inventors = set(filter(spellings.is_inventor, sizes)) - organisations
    aliases = suggest_aliases(sizes, organisations, inventors, filed.values())

    raw_names: dict[str, list[str]] = defaultdict(list)
    for raw in sorted(names):
        raw_names[names[raw]].append(raw)
    applicants = ((name, raw_names[name], aliases.get(name, [])) for name in sizes)
    tables = {
        "Applicant": table(applicants, name=TEXT, raw_names=TEXTS, maybe_same=TEXTS),
        "Patent-FILED_BY-Applicant": links(filed_by),
        "Patent-OWNED_BY-Applicant": links(_pairs(owned)),
        "Applicant-FILED_WITH-Applicant": together,
    }
    return tables, _thesaurus_notes(merged, names) + _alias_notes(aliases, sizes)


def _parties(
    lists: Iterable[list[str]], patent: Patent, given: set[str], firms: set[str]
) -> set[frozenset[str]]:
    """Inventors, whom older US filings had to name as applicants, are dropped beside an organisation."""
    parties = {frozenset(given.intersection(names)) for names in lists}
    everyone = frozenset().union(*parties)
    if everyone <= firms or everyone.isdisjoint(firms):
        return parties
    inventors = {_without_initials(raw) for record in patent.records for raw in record.inventors}
    dropped = {raw for raw in everyone - firms if _without_initials(raw) in inventors}
    return {names - dropped for names in parties}


def _without_initials(raw: str) -> frozenset[str]:
    words = parse_name(raw).words
    full = frozenset(word for word in words if len(word) > 1)
    return full if len(full) > 1 else frozenset(words)


def _with_thesaurus(
    merged: dict[str, str], thesaurus: Mapping[str, str], spellings: Spellings
) -> dict[str, str]:
    """A label renames every variant of its name, except one that has a line of its own."""
    # Tags and countries are known by their capitals.
    by_key = {spellings.key(label.upper()): thesaurus[label] for label in sorted(thesaurus)}

    def replacement(raw: str) -> str | None:
        return thesaurus.get(raw.casefold(), by_key.get(spellings.key(raw)))

    def final(name: str) -> str:
        seen = set()
        while name and (key := spellings.key(name)) not in seen:
            seen.add(key)
            name = name if (following := replacement(name)) is None else following
        return name

    replaced = {raw: final(raw) for raw in merged if replacement(raw) is not None}
    targets = {spellings.key(name): name for name in sorted(replaced.values()) if name}
    return {raw: targets.get(spellings.key(raw), name) for raw, name in merged.items()} | replaced


def _renamed(lists: Lists, names: Mapping[str, str]) -> Lists:
    return {
        number: {frozenset(names[raw] for raw in raws if names[raw]) for raws in given}
        for number, given in lists.items()
    }


def _pairs(lists: Lists) -> set[tuple[str, str]]:
    return {(number, name) for number, given in lists.items() for names in given for name in names}


def _thesaurus_notes(merged: Mapping[str, str], names: Mapping[str, str]) -> list[str]:
    changes = {(merged[raw], name) for raw, name in names.items() if name != merged[raw]}
    dropped = sorted(old for old, new in changes if not new)
    notes = [f"Applicants renamed or merged by the thesaurus: {len(changes) - len(dropped):,}."]
    notes = notes if len(changes) > len(dropped) else []
    if dropped:
        notes.append(
            f"Applicants dropped by the thesaurus: {len(dropped):,}, such as {'; '.join(dropped[:3])}"
        )
    return notes


def _alias_notes(aliases: Mapping[str, list[str]], sizes: Mapping[str, int]) -> list[str]:
    pairs = {tuple(sorted((name, other))) for name, others in aliases.items() for other in others}
    if not pairs:
        return []
    largest = sorted(pairs, key=lambda pair: (-sizes[pair[0]] * sizes[pair[1]], pair))[:3]
    examples = "; ".join(f"“{one}” and “{other}”" for one, other in largest)
    return [
        f"Pairs of applicants that may be the same: {len(pairs):,}, such as {examples}. "
        "Each applicant's maybe_same lists them; a line in thesaurus.csv merges them."
    ]
