"""Applicants, owners and inventors, each under one name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.names import best_spelling, name_key
from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import INTEGER, TEXT, TEXTS, links, table


def party_tables(patents: Sequence[Patent], thesaurus: Mapping[str, str]) -> Tables:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for p in patents:
        for r in p.records:
            for raw in r.applicants + r.owners:
                spellings[name_key(raw)][raw] += 1
    names = {key: best_spelling(found) for key, found in spellings.items()}
    filed = {(p.number, names[name_key(n)]) for p in patents for r in p.records for n in r.applicants}
    owned = {(p.number, names[name_key(n)]) for p in patents for r in p.records for n in r.owners}
    invented = {(p.number, n) for p in patents for r in p.records for n in r.inventors}
    together = Counter(
        pair
        for p in patents
        for pair in {
            x for r in p.records for x in combinations(sorted({names[name_key(n)] for n in r.applicants}), 2)
        }
    )
    return {
        "Applicant": table(
            ((names[k], sorted(v), []) for k, v in spellings.items()),
            name=TEXT,
            raw_names=TEXTS,
            maybe_same=TEXTS,
        ),
        "Inventor": table(zip({n for _, n in invented}), name=TEXT),
        "Patent-FILED_BY-Applicant": links(filed),
        "Patent-OWNED_BY-Applicant": links(owned),
        "Patent-INVENTED_BY-Inventor": links(invented),
        "Applicant-FILED_WITH-Applicant": links(
            ((*pair, n) for pair, n in together.items()), patents=INTEGER
        ),
    }
