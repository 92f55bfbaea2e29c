"""The patents that several marks share: a cell of a matrix, a link, or a bar within a topic."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.evidence import Mark, patents_behind, reasons
from patent_atlas.app.views.landscape import HAS
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.wording import span

ALL = Mark("all", "")
BOTH = "both"
_TESTS = {
    "all": "true",
    "years": "toInteger(split($key, '–')[0]) <= p.year <= toInteger(split($key, '–')[-1])",
    "holder": "EXISTS { (p)-[:OWNED_BY]->({name: $key}) } "
    "OR (EXISTS { (p)-[:FILED_BY]->({name: $key}) } AND NOT EXISTS { (p)-[:OWNED_BY]->() })",
    "citing": "EXISTS { (p)-[r:CITES]->()-[:FILED_BY]->({name: $key}) WHERE NOT coalesce(r.self, false) }",
    "lineage": "EXISTS { (p)-[:IN_PERIOD_TOPIC]->({lineage: toInteger($key)}) }",
}
_NAMES = {"all": "", "holder": "Held by {}", "citing": "Citing {}", "lineage": "Lineage {}"}


class Found(NamedTuple):
    """Patents, what they are called together, and what in their text puts them there."""

    name: str
    numbers: Sequence[str]
    terms: Sequence[str] = ()
    saos: Sequence[str] = ()
    sentences: Mapping[str, str] = {}


def both(*marks: Mark) -> Mark:
    """One mark, as a chart needs, for the patents behind all of these."""
    return Mark(BOTH, msgspec.json.encode(marks).decode())


def years(first: int, last: int) -> Mark:
    return Mark("years", span(first, last))


def parts_of(text: str) -> list[Mark]:
    """The marks that a mark's JSON stands for. None for a damaged address."""
    try:
        mark = msgspec.json.decode(text, type=Mark)
        return msgspec.json.decode(str(mark.key), type=list[Mark]) if mark.kind == BOTH else [mark]
    except msgspec.DecodeError:
        return []


def found_for(atlas: Atlas, mark: Mark) -> Found:
    if test := HAS.get(str(mark.key)) if mark.kind == "having" else _TESTS.get(mark.kind):
        with atlas.reading() as database:
            [[numbers]] = database.read(
                f"MATCH (p:Patent) WHERE {test} WITH p ORDER BY coalesce(p.year, 0) DESC, p.number "
                "RETURN collect(p.number)",
                key=str(mark.key),
            )
        return Found(_NAMES.get(mark.kind, "{}").format(mark.key), numbers)
    why = reasons(atlas, [mark])
    name = why.names[0].replace(":", " ") if mark.kind == "class" else why.names[0]
    return Found(name, patents_behind(atlas, [mark]), why.terms, why.saos, why.sentences)


def in_all(each: Sequence[Found], patents: Patents) -> Found:
    """In the order of the first. A later one's terms are marked only if the first has nothing to mark."""
    shared = set(each[0].numbers).intersection(*(found.numbers for found in each[1:]))
    shared = shared if patents is None else shared.intersection(patents)
    telling = [found for found in each if found.terms or found.saos]
    return Found(
        " · ".join(found.name for found in each if found.name),
        [number for number in each[0].numbers if number in shared],
        [term for at, found in enumerate(telling) for term in found.terms if not at or len(found.terms) == 1],
        [sao for found in each for sao in found.saos],
        {number: sentence for found in each for number, sentence in found.sentences.items()},
    )
