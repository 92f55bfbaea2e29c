"""Text to SAO triples, with no atlas and no database."""

import polars as pl

from patent_atlas.ingest.text.mining import mine
from patent_atlas.mined import Language, Text
from patent_atlas.settings import Mining

_COLUMNS = {
    "subject": pl.String,
    "action": pl.String,
    "object": pl.String,
    "negated": pl.Boolean,
    "kind": pl.String,
    "field": pl.String,
    "sentence": pl.String,
}


def triples(
    abstract: str = "", *, title: str = "", claims: str = "", language: Language | None = None
) -> pl.DataFrame:
    """The triples of a text, a row each. Text with Chinese characters is mined as Chinese."""
    text = Text(title, abstract, claims)
    chinese = any("一" <= character <= "鿿" for character in title + abstract + claims)
    [mined] = mine([text], language or ("zh" if chinese else "en"), Mining(claims="all"))
    rows = [
        (
            triple.subject,
            triple.action,
            triple.object,
            triple.negated,
            triple.kind,
            sentence.field,
            sentence.text,
        )
        for sentence in mined.sentences
        for triple in sentence.triples
    ]
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row")
