"""Triples by their subject, action or object."""

from typing import NamedTuple

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import Patents

_COLUMNS = {"sao": str, "subject": str, "action": str, "object": str, "negated": bool, "number": str}


class Wanted(NamedTuple):
    subject: str = ""
    action: str = ""
    object: str = ""
    everything: bool = False
    """Structure (includes, is mounted on) and denied statements too."""


def stated(atlas: Atlas, wanted: Wanted, patents: Patents = None) -> pl.DataFrame:
    """sao, subject, action, object, negated, function, number: a row for each patent that states a match."""
    spellings = {slot: _spellings(getattr(wanted, slot)) for slot in ("subject", "action", "object")}
    tests = " ".join(
        f"AND any(part IN ${slot} WHERE ' ' + replace(s.{slot}, '-', ' ') + ' ' CONTAINS part)"
        for slot, given in spellings.items()
        if given
    )
    with atlas.reading() as database:
        [[rows]] = database.read(
            f"MATCH (s:SAO) WHERE ($everything OR (s.kind = 'function' AND NOT s.negated)) {tests} "
            "WITH s MATCH (s)<-[:STATES]-(p) WHERE $patents IS NULL OR p.number IN $patents "
            "RETURN collect([s.id, s.subject, s.action, s.object, s.negated, p.number])",
            everything=wanted.everything,
            patents=patents,
            **spellings,
        )
    denial = pl.when("negated").then(pl.lit("not"))
    return (
        pl.DataFrame(rows, schema=_COLUMNS, orient="row")
        .with_columns(function=pl.concat_str(denial, "action", "object", separator=" ", ignore_nulls=True))
        .sort("sao", "number")
    )


def _spellings(typed: str) -> list[str]:
    """Whole words, or any run of Chinese. Triples hold base forms, so the likely ones of the last word count too."""
    words = " ".join(typed.lower().replace("-", " ").split())
    if not words.isascii() and max(words) >= "一":
        return [words.replace(" ", "")]
    bases = {words} if words else set()
    for ending, stems in {"s": [""], "es": [""], "ies": ["y"], "ed": ["", "e"], "ing": ["", "e"]}.items():
        if words.endswith(ending) and len(words) > len(ending) + 2:
            bases.update(words.removesuffix(ending) + stem for stem in stems)
    return [f" {base} " for base in sorted(bases)]
