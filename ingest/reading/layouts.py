"""Turns a nested document into a row, by the paths in layouts.toml."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec

from patent_atlas.ingest.reading.table import VALUES

Node = TypeVar("Node")
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


class Layout(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    records: list[str]
    """XML: the elements that are records. JSON: keys of which a record has at least one."""
    columns: dict[str, list[str]]


class _Layouts(msgspec.Struct):
    xml: list[Layout]
    json: list[Layout]


@cache
def layouts() -> _Layouts:
    return msgspec.toml.decode(files(__package__).joinpath("layouts.toml").read_bytes(), type=_Layouts)


def flatten(
    document: Node, layout: Layout, select: Callable[[Node, str], Iterable[Node]], text: Callable[[Node], str]
) -> dict[str, str]:
    def fill(node: Node, template: str) -> str:
        if not template:
            return text(node)
        parts = {path: " ".join(map(text, select(node, path))) for path in PLACEHOLDER.findall(template)}
        return PLACEHOLDER.sub(lambda match: parts[match[1]], template) if any(parts.values()) else ""

    row = {}
    for header, alternatives in layout.columns.items():
        for alternative in alternatives:
            path, _, template = alternative.partition(" -> ")
            values = [value for node in select(document, path) if (value := fill(node, template).strip())]
            if values:
                row[header] = VALUES.join(values)
                break
    return row
