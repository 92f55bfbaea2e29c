"""Finds the patent or topic that a user means."""

from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.numbers import compact, normalise_number, split_number


def spelled_number(text: str) -> str:
    if not (number := normalise_number(text) or compact(text)):
        raise InputError(f"{text!r} is not a publication number such as US10001996B2.")
    return number


def patent_of(database: Database, text: str) -> str:
    """The number of the patent that has this publication, in any spelling, with or without its kind code."""
    number = spelled_number(text)
    office, serial, kind = split_number(number)
    rows = database.read(
        "MATCH (p:Patent)-[:PUBLISHED_AS]->(d:Publication) WHERE d.number STARTS WITH $stem "
        "RETURN d.number, p.number",
        stem=office + serial,
    )
    alike = {
        member: patent
        for member, patent in rows
        for parts in [split_number(member)]
        if parts[:2] == (office, serial) and (parts.kind == kind or not parts.kind or not kind)
    }
    patents = sorted({alike[number]} if number in alike else set(alike.values()))
    if not patents:
        raise InputError(
            f"The atlas has no publication {number}. Check the number and its office code, "
            "and whether excluded.csv sets it aside."
        )
    if len(patents) > 1:
        raise InputError(f"{number} could be {' or '.join(sorted(alike))}. Give its kind code too.")
    return str(patents[0])


def topic_members(database: Database, topic: int | str) -> tuple[int, str, list[str]]:
    """The id, name and patents of the topic with this id or name."""
    rows = database.read(
        "MATCH (t:Topic) WHERE toString(t.id) = $given OR toLower(t.name) = toLower($given) "
        "RETURN t.id, t.name, COLLECT { MATCH (p:Patent)-[:IN_TOPIC]->(t) RETURN p.number ORDER BY p.number } "
        "ORDER BY toString(t.id) = $given DESC",
        given=str(topic).strip(),
    )
    if not rows:
        raise InputError(f"There is no topic {topic!r}. `patent-atlas query --name topics` lists them.")
    number, name, members = rows[0]
    return number, name, members
