"""JSON, JSON Lines and Parquet, flattened so that a nested key is a header such as `cpc.code`."""

import io
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.fields import fields_named
from patent_atlas.ingest.reading.files import File, NotPatents
from patent_atlas.ingest.reading.grid import from_grid
from patent_atlas.ingest.reading.layouts import flatten, layouts
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.sheets import reporting_failure
from patent_atlas.ingest.reading.table import VALUES, Row, Table, cell_text, check_shape, from_documents
from patent_atlas.records import Rejection


def read_json(name: str, text: str, options: ReadOptions) -> Table:
    rejected: list[Rejection] = []
    try:
        values = list(_values(name, text, rejected))
        if len(values) == 1 and isinstance(grid := values[0][1], list) and grid and isinstance(grid[0], list):
            rows = [Row(line, [_text(cell) for cell in _listed(row)]) for line, row in enumerate(grid, 1)]
            return from_grid(name, "JSON", rows, options)
        found = [(line, document) for line, value in values for document in _documents(value, options)]
    except RecursionError:
        raise _too_deep(name) from None
    if len(values) == 1:
        found = [(position, document) for position, (_, document) in enumerate(found, 1)]
    table = from_nested(name, "JSON Lines" if len(values) > 1 else "JSON", found)
    table.rejected += rejected
    return table


def _values(name: str, text: str, rejected: list[Rejection]) -> Iterator[tuple[int, object]]:
    """One value, or several in a row. Where each has a line of its own, a broken one is only rejected."""
    decoder = json.JSONDecoder(strict=False)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if sum(line.startswith("{") and line.rstrip().endswith("}") for _, line in lines[:20]) > 1:
        for number, line in lines:
            try:
                yield number, decoder.decode(line)
            except ValueError as error:
                rejected.append(Rejection(number, f"is not JSON: {getattr(error, 'msg', error)}"))
        return
    position, number = len(text) - len(text.lstrip()), 1
    while position < len(text):
        try:
            value, end = decoder.raw_decode(text, position)
        except ValueError as error:
            raise NotPatents(f"{name} is not valid JSON: {error}. Export it again.") from error
        yield number, value
        while end < len(text) and text[end].isspace():
            end += 1
        number, position = number + text.count("\n", position, end), end


def _documents(value: object, options: ReadOptions) -> list[object]:
    """The records in a list, in an API reply's envelope, or in a data frame saved column by column."""
    if isinstance(value, list):
        return [document for item in value for document in _documents(item, options)]
    if not isinstance(value, dict):
        return [] if value is None else [value]
    nested = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
    if _is_record(value, options):
        return [value]
    if len(nested) == len(value) and "number" in fields_named(nested, options):
        columns = {k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in nested.items()}
        keys = dict.fromkeys(key for column in columns.values() for key in column)
        return [{header: column.get(key) for header, column in columns.items()} for key in keys]
    inside = [_documents(inner, options) for inner in nested.values()]
    holding = [found for found in inside if any(_is_record(document, options) for document in found)]
    if holding:
        return [document for found in holding for document in found]
    longest = max(inside, key=len, default=[])
    return longest if len(longest) > 1 and isinstance(longest[0], dict) else [value]


def _is_record(value: object, options: ReadOptions) -> bool:
    if not isinstance(value, dict):
        return False
    scalars = (key for key, inner in value.items() if not isinstance(inner, dict | list))
    return "biblio" in value or not fields_named(scalars, options).isdisjoint(("number", "abstract"))


def read_parquet(file: File) -> Table:
    import polars as pl

    data = file.read()
    with reporting_failure(file.name, "Parquet"):
        frame = pl.scan_parquet(io.BytesIO(data))
        check_shape(file.name, frame.select(pl.len()).collect().item(), len(frame.collect_schema()))
        lengths = frame.select(pl.col(pl.String).str.len_bytes().cast(pl.Int64).sum()).collect(
            engine="streaming"
        )
        file.check_size(sum(sum(row) for row in lengths.rows()))
        documents = frame.collect().to_dicts()
    return from_nested(file.name, "Parquet", list(enumerate(documents, 1)))


def from_nested(name: str, container: str, documents: Sequence[tuple[int, object]]) -> Table:
    objects = [(line, document) for line, document in documents if isinstance(document, dict)]
    keys = {key for _, document in objects for key in document}
    layout = next((layout for layout in layouts().json if keys.intersection(layout.records)), None)
    rows = []
    for line, document in objects:
        leaves: defaultdict[str, list[str]] = defaultdict(list)
        _gather(name, document, "", leaves, 0)
        row = {path: VALUES.join(values) for path, values in leaves.items()}
        if layout:
            row |= flatten(cast(object, document), layout, _select, _text)
        rows.append((line, row))
    table = from_documents(name, container, rows)
    table.rejected = [Rejection(line, "is no object") for line, d in documents if not isinstance(d, dict)]
    return table


def _gather(name: str, value: object, path: str, leaves: defaultdict[str, list[str]], depth: int) -> None:
    if depth > limits.NESTING:
        raise _too_deep(name)
    if isinstance(value, dict):
        for key, inner in value.items():
            _gather(name, inner, f"{path}.{_text(key)}".removeprefix("."), leaves, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _gather(name, inner, path, leaves, depth + 1)
    else:
        leaves[path].append(_text(value))


def _too_deep(name: str) -> InputError:
    return InputError(
        f"{name} nests values more than {limits.NESTING} deep. Save its records as a flat list."
    )


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _select(document: object, path: str) -> list[object]:
    nodes = [document]
    for key in path.split("/") if path != "." else ():
        nodes = [inner for node in nodes if isinstance(node, dict) for inner in _listed(node.get(key, []))]
    return nodes


def _text(value: object) -> str:
    # JSON may escape half of a surrogate pair, which nothing downstream could store.
    return "" if isinstance(value, dict | list) else cell_text(value).encode(errors="replace").decode()
