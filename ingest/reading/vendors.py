"""Recognises who made a table, and applies what vendors.toml says of them."""

import re
from functools import cache
from importlib.resources import files

import msgspec

from patent_atlas.ingest.reading.fields import header_key
from patent_atlas.ingest.reading.layouts import PLACEHOLDER
from patent_atlas.ingest.reading.table import VALUES, Table


class Vendor(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    signs: list[list[str]] = []
    """Sets of headers, any of which gives the vendor away."""
    caps: list[int] = []
    """Row counts at which its exports stop."""
    office: str = ""
    """Of numbers that name none."""
    family: str = ""
    """A prefix for family ids, where they are not DOCDB's."""
    names: str = ""
    """What separates names, where the usual separators would mislead."""
    row_per_value: bool = False
    """Whether a publication has a row for each of its codes, inventors or citations."""
    columns: dict[str, str] = {}
    """Headers with a meaning of their own here. An empty field ignores the column."""
    join: dict[str, list[str]] = {}
    """Fields whose parts lie in several columns: templates of headers."""
    extract: dict[str, tuple[str, str]] = {}
    """Fields that hide in another column: its header and a pattern."""


@cache
def _vendors() -> list[Vendor]:
    text = files(__package__).joinpath("vendors.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Vendor]])["vendor"]


def recognise(table: Table) -> Vendor:
    keys = set(map(header_key, table.headers))
    for vendor in _vendors():
        if any(keys.issuperset(map(header_key, sign)) for sign in vendor.signs):
            return vendor
    return Vendor(table.vendor)


def derived_columns(table: Table, vendor: Vendor) -> list[tuple[str, list[str], list[str]]]:
    """The columns that are joined or extracted from others: each one's field, source headers and cells."""
    places = {header_key(header): index for index, header in enumerate(table.headers)}
    derived = []
    for field, templates in vendor.join.items():
        for template in templates:
            parts = [places.get(header_key(header)) for header in PLACEHOLDER.findall(template)]
            if sum(part is not None for part in parts) > 1:
                pattern = PLACEHOLDER.sub("{}", template)
                rows = (["" if part is None else row.cells[part] for part in parts] for row in table.rows)
                cells = [pattern.format(*values) if any(values) else "" for values in rows]
                derived.append((field, [table.headers[part] for part in parts if part is not None], cells))
    for field, (header, pattern) in vendor.extract.items():
        if (place := places.get(header_key(header))) is not None:
            cells = [VALUES.join(re.findall(pattern, cell)) for cell in table.column(place)]
            derived.append((field, [table.headers[place]], cells))
    return derived
