"""XML, streamed document by document as the USPTO's weekly files need. No entity or DTD is ever resolved."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from lxml import etree

from patent_atlas.ingest.reading.files import File, NotPatents
from patent_atlas.ingest.reading.grid import from_grid
from patent_atlas.ingest.reading.layouts import flatten, layouts
from patent_atlas.ingest.reading.limits import COLUMNS
from patent_atlas.ingest.reading.nested import from_nested
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.table import Row, Table, from_documents
from patent_atlas.records import Rejection

Element = Any
_DECLARATION = b"<?xml "
_BLOCKS = ("p", "claim-text", "heading", "li", "br", "entry")


def read_xml(file: File, options: ReadOptions) -> list[Table]:
    rows: list[tuple[int, dict[str, str]]] = []
    rejected = []
    vendor = ""
    root = None
    for line, document in _documents(file):
        try:
            root = _parse(document)
        except etree.XMLSyntaxError as error:
            rejected.append(Rejection(line, f"is not well-formed XML: {error.msg}"))
            continue
        found = [(layout, record) for layout in layouts().xml for record in root.iter(*layout.records)]
        for layout, record in found:
            vendor = layout.name
            rows.append((line + (record.sourceline or 1) - 1, flatten(record, layout, _select, _text)))
        if not found:
            rejected.append(Rejection(line, f"is a <{root.tag}>, not a patent"))
    if root is None:
        raise NotPatents(f"{file.name} {rejected[0].reason}. Export it again.")
    if not rows and len(rejected) == 1:
        return _sheets(file.name, root, options) if root.tag == "Workbook" else [_home_made(file.name, root)]
    table = from_documents(file.name, "XML", rows)
    table.vendor, table.rejected = vendor, rejected
    return [table]


def _documents(file: File) -> Iterator[tuple[int, bytes]]:
    line, pending = 1, bytearray()
    for chunk in file.chunks():
        searched = max(1, len(pending) - len(_DECLARATION))
        pending += chunk
        while (end := pending.find(_DECLARATION, searched)) > 0:
            document = bytes(pending[:end])
            if b"<" in document:
                yield line, document
            line += document.count(b"\n")
            del pending[:end]
            searched = 1
    yield line, bytes(pending)


def _parse(document: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(document, parser)
    if b"xmlns" in document or not document.startswith(_DECLARATION):
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
    return root


@cache
def _compiled(path: str) -> Any:
    return etree.XPath(path, smart_strings=False)


def _select(node: Element, path: str) -> list[Element]:
    return list(_compiled(path)(node))


def _text(node: Element) -> str:
    if isinstance(node, str):
        return node
    for block in node.iter(*_BLOCKS):
        block.text = " " + (block.text or "")
    return re.sub(r"\s+", " ", "".join(node.itertext())).strip()


def _home_made(name: str, root: Element) -> Table:
    """Unknown XML: the records are the longest run of like elements that have parts."""

    def records_in(parent: Element) -> list[Element]:
        alike = defaultdict(list)
        for child in parent.iterchildren(etree.Element):
            if len(child) > 1 or len(child.attrib) > 1:
                alike[child.tag].append(child)
        return max(alike.values(), key=len, default=[])

    records = records_in(root)
    while len(records) == 1 and len({child.tag for child in records[0]}) == 1:
        records = records_in(records[0])
    return from_nested(name, "XML", [(record.sourceline, _as_object(record)) for record in records or [root]])


def _as_object(element: Element) -> object:
    children = [child for child in element.iterchildren(etree.Element) if child.tag not in _BLOCKS]
    if (element.text or "").strip() or not (children or (element.attrib and not len(element))):
        return _text(element)
    parts: defaultdict[str, list[object]] = defaultdict(list, {k: [v] for k, v in element.attrib.items()})
    for child in children:
        parts[child.tag].append(_as_object(child))
    return dict(parts)


def _sheets(name: str, workbook: Element, options: ReadOptions) -> list[Table]:
    """Excel 2003's XML, which web tools still save as .xls."""
    tables = []
    for sheet in workbook.iter("Table"):
        grid = [Row(line, []) for line, _ in enumerate(sheet.iter("Row"), 1)]
        for row, element in zip(grid, sheet.iter("Row"), strict=True):
            for cell in element.iter("Cell"):
                index = cell.get("{urn:schemas-microsoft-com:office:spreadsheet}Index", "")
                if re.fullmatch("[0-9]{1,5}", index):
                    row.cells.extend([""] * (min(int(index), COLUMNS) - 1 - len(row.cells)))
                row.cells.append("".join(cell.itertext()))
        tables.append(from_grid(name, "Excel XML", grid, options))
    return tables
