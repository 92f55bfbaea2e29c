"""excluded.csv: the patents and classes that the analyst has set aside."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from patent_atlas.app.lists import read_list, write_list
from patent_atlas.app.lookup import patent_of, spelled_number, topic_members
from patent_atlas.codes import normalise_code
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.ingest.counting.landscape import Exclusions
from patent_atlas.numbers import split_number

HEADER = ("kind", "value", "reason")


class Exclusion(NamedTuple):
    kind: str
    """number or class."""
    value: str
    reason: str = ""


def read_exclusions(path: Path) -> list[Exclusion]:
    found = []
    for line, (kind, value, reason) in read_list(path, HEADER):
        try:
            found.append(_spelled(kind.casefold(), value, reason))
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    return found


def save_exclusions(path: Path, exclusions: Iterable[Exclusion]) -> None:
    write_list(path, HEADER, sorted({exclusion[:2]: exclusion for exclusion in exclusions}.values()))


def for_counting(exclusions: Sequence[Exclusion]) -> Exclusions:
    return Exclusions(
        numbers=frozenset(value for kind, value, _ in exclusions if kind == "number"),
        classes=frozenset(value for kind, value, _ in exclusions if kind == "class"),
    )


def with_more(
    current: Sequence[Exclusion],
    database: Database,
    *,
    numbers: Sequence[str],
    topics: Sequence[int | str],
    classes: Sequence[str],
) -> list[Exclusion]:
    """A topic is set aside as the patents that it has now, because the next analysis numbers topics anew."""
    asked = [_spelled("number", number) for number in numbers] + [_spelled("class", code) for code in classes]
    listed = {exclusion[:2] for exclusion in current}
    more = [exclusion for exclusion in asked if exclusion[:2] not in listed]
    for kind, value, _ in more:
        if kind == "number":
            patent_of(database, value)
    for topic in topics:
        number, name, members = topic_members(database, topic)
        more += [Exclusion("number", member, f"topic {number}: {name}") for member in members]
    return [*current, *more]


def without(
    current: Sequence[Exclusion],
    *,
    families: Sequence[Sequence[str]],
    topics: Sequence[int | str],
    classes: Sequence[str],
    strict: bool,
) -> list[Exclusion]:
    """With nothing named, every exclusion is undone. A topic goes by the number or name that it had."""
    if not (families or topics or classes):
        return []
    wanted = [
        *([Exclusion("number", member) for member in members] for members in families),
        *([_spelled("class", code)] for code in classes),
        *([Exclusion("topic", str(topic).casefold())] for topic in topics),
    ]
    undone = set()
    for names in wanted:
        found = {exclusion for exclusion in current for name in names if _undoes(name, exclusion)}
        if strict and not found:
            raise InputError(
                f"The {names[0].kind} {names[0].value} is not in excluded.csv, which lists what is set aside."
            )
        undone |= found
    return [exclusion for exclusion in current if exclusion not in undone]


def _undoes(undone: Exclusion, listed: Exclusion) -> bool:
    if undone.kind == "topic":
        before, _, name = listed.reason.casefold().partition(": ")
        return before.startswith("topic ") and undone.value in (before.removeprefix("topic "), name)
    if undone.kind == listed.kind == "number":
        return split_number(undone.value)[:2] == split_number(listed.value)[:2]
    return undone[:2] == listed[:2]


def _spelled(kind: str, value: str, reason: str = "") -> Exclusion:
    if kind == "number":
        return Exclusion(kind, spelled_number(value), reason)
    if kind != "class":
        raise InputError(f"The kind is {kind!r}, and must be `number` or `class`.")
    if not (code := normalise_code(value)):
        raise InputError(f"{value!r} is not a CPC or IPC code such as G06, G06F or G06F21/10.")
    return Exclusion(kind, code, reason)
