"""Tells what kind of file it is by its first bytes, since extensions lie, and gives its tables."""

import re
from dataclasses import dataclass, field

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits, tagged
from patent_atlas.ingest.reading.class_titles import read_class_titles
from patent_atlas.ingest.reading.delimited import decode, read_delimited
from patent_atlas.ingest.reading.files import ZIP, File, NotPatents
from patent_atlas.ingest.reading.nested import read_json, read_parquet
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.sheets import OLD_OFFICE, read_html, read_workbook
from patent_atlas.ingest.reading.table import Table
from patent_atlas.ingest.reading.xml_documents import read_xml

_HTML = re.compile(r"<(html|table|meta|body|style|!doctype html)\b", re.IGNORECASE)
_XML = re.compile(r"\s*<[?!A-Za-z]")
_JSON = re.compile(r"""\s*(\{\s*["}]|\[\s*[\[{\]"])""")
_BINARY = re.compile(rb"\A%PDF|[\x01-\x08][^\x00]{2}[\x01-\x08]|\x00\x00\x00")


@dataclass
class Contents:
    tables: list[Table] = field(default_factory=list)
    class_titles: list[tuple[str, int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_contents(file: File, options: ReadOptions) -> Contents:
    head = file.read(4096)
    if head.startswith((ZIP, OLD_OFFICE)):
        return Contents(read_workbook(file.name, file.read(), options))
    if head.startswith(b"PAR1"):
        return Contents([read_parquet(file)])
    if _BINARY.search(head[:256]) and options.encoding is None:
        raise NotPatents(
            f"{file.name} is not a table of patents. Export as CSV, Excel, JSON, XML or Parquet; "
            "gzip and zip are the only archives that are opened."
        )
    start, _ = decode(head, options.encoding)
    if _XML.match(start) and not _is_html(start):
        return Contents(read_xml(file, options))
    text, warnings = decode(file.read(), options.encoding)
    if max(text.count("\n"), text.count("\r")) > limits.LINES:
        raise InputError(
            f"{file.name} has more than {limits.LINES:,} lines. Cut it down to your patents, or split it."
        )
    if titles := read_class_titles(text):
        return Contents(class_titles=titles, warnings=warnings)
    return Contents(_text_tables(file.name, text, options), warnings=warnings)


def _is_html(start: str) -> bool:
    first = re.search(r"<(?!\?|!--)[^<>]*", start)
    return first is not None and _HTML.match(first[0]) is not None


def _text_tables(name: str, text: str, options: ReadOptions) -> list[Table]:
    if _XML.match(text):
        return read_html(name, text, options)
    if _JSON.match(text):
        return [read_json(name, text, options)]
    if tagged.STARTS.match(text):
        return [tagged.read_tagged(name, text)]
    return [read_delimited(name, text, options)]
