"""The tagged text of Derwent Innovations Index: a two-letter tag, its lines, and ER after each record."""

import re

from patent_atlas.ingest.reading.table import Table, from_documents

STARTS = re.compile(r"\s*(FN .*\s+VR |PT P\s*[\r\n]+PN )")
_TAGGED = re.compile(r"([A-Z][A-Z\d])(?: (.*))?")
_WRAPPED = {"PN", "TI", "AB", "IP"}


def read_tagged(name: str, text: str) -> Table:
    documents: list[tuple[int, dict[str, list[str]]]] = []
    record: dict[str, list[str]] = {}
    values: list[str] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        match = _TAGGED.fullmatch(line.lstrip("\ufeff").rstrip())
        if match is None:
            values.append(line.strip())
        elif match[1] in ("FN", "VR", "ER", "EF"):
            record, values = {}, []
        else:
            if not record or match[1] == "PT":
                record = {}
                documents.append((number, record))
            values = record.setdefault(match[1], [])
            values.append(match[2] or "")
    rows = [
        (line, {tag: (" " if tag in _WRAPPED else "\n").join(parts) for tag, parts in tags.items()})
        for line, tags in documents
    ]
    return from_documents(name, "tagged text", rows)
