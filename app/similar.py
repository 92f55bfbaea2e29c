"""Finds the patents like a patent or a text, and says what each has in common with it."""

import re
from typing import TYPE_CHECKING, Any

import polars as pl

from patent_atlas.app.lookup import patent_of
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.runs import read_runs
from patent_atlas.mined import MinedText, Text
from patent_atlas.numbers import compact

if TYPE_CHECKING:
    from patent_atlas.analytics.vectors.search import Hits
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.corpus import Result

METHODS = ("sao2vec",)
STORED_HITS = 10
MOST_HITS = 1_000
MOST_CHARACTERS = 100_000
SHOWN = 5
_COLUMNS = {
    "number": pl.String(),
    "score": pl.Float64(),
    "year": pl.Int64(),
    "title": pl.String(),
    "shared_terms": pl.List(pl.String),
    "shared_functions": pl.List(pl.String),
}

_STORED = """
MATCH (p:Patent {number: $number})
RETURN COLLECT { MATCH (p)-[s:SIMILAR_TO]->(q) RETURN [q.number, s.score] ORDER BY s.score DESC, q.number },
    COLLECT { MATCH (p)-[:MENTIONS]->(t:Term) RETURN t.name },
    COLLECT { MATCH (p)-[:STATES]->(f:SAO {kind: 'function'}) RETURN [f.action, f.object, f.negated] }"""
_EXPLAINED = """
UNWIND $hits AS hit MATCH (p:Patent {number: hit[0]})
RETURN p.number, hit[1], p.year, p.title,
    COLLECT { MATCH (p)-[:MENTIONS]->(t:Term) RETURN [t.name, t.initials] ORDER BY t.patents, t.name },
    COLLECT { MATCH (p)-[:STATES]->(f:SAO {kind: 'function'}) RETURN [f.action, f.object, f.negated] }
ORDER BY hit[1] DESC, p.number"""


def similar(
    atlas: "Atlas", number: str | None, *, text: str | None, method: str | None, limit: int
) -> pl.DataFrame:
    if (number is None) == (text is None):
        raise InputError("Give either a patent's number or a text.")
    if method not in (None, *METHODS):
        raise InputError(
            f"There is no method named {method}. Leave it out, or give sao2vec to search by function."
        )
    if not 1 <= limit <= MOST_HITS:
        raise InputError(f"The limit is {limit}, and must be from 1 to {MOST_HITS:,}.")
    if text is not None:
        return similar_to_text(atlas, text, method=method, limit=limit)[0]
    with atlas.reading() as database:
        number = patent_of(database, str(number))
        [[hits, terms, functions]] = database.read(_STORED, number=number)
        current = (run := read_runs(database).get("vectors")) and not run.out_of_date
        if hits and current and not method and limit <= STORED_HITS:
            return _explained(database, hits[:limit], terms, functions)

    from patent_atlas.analytics.vectors.search import similar_to_patent

    found = similar_to_patent(_vectors(atlas, method), number, limit)
    with atlas.reading() as database:
        return _explained(database, found.patents.rows(), terms, functions)


def similar_to_text(
    atlas: "Atlas",
    text: str,
    *,
    method: str | None = None,
    limit: int = STORED_HITS,
    among: list[str] | None = None,
) -> tuple[pl.DataFrame, tuple[float, float]]:
    """The hits, and where the text lies on the map."""
    from patent_atlas.app.thesaurus import read_thesaurus

    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    mined, found = _search(atlas, _vectors(atlas, method), text, limit, among)
    thesaurus = read_thesaurus(atlas.folder.thesaurus_file)
    terms = [thesaurus.get(term, term) for sentence in mined.sentences for term in sentence.terms]
    terms += re.findall(r"\b[A-Z]{2,}(?=s?\b)", text)
    functions = [[t.action, t.object, t.negated] for sentence in mined.sentences for t in sentence.triples]
    with atlas.reading() as database:
        return _explained(database, found.patents.rows(), terms, functions), found.place


def _search(
    atlas: "Atlas", vectors: "Result", text: str, limit: int, among: list[str] | None
) -> tuple[MinedText, "Hits"]:
    import numpy as np

    from patent_atlas.analytics.vectors import search
    from patent_atlas.app.mining import Miner, unpack

    settings = atlas.folder.settings()
    miner = Miner(settings.language or "en", settings.mining)
    miner.fetch_models(atlas.workspace.progress)
    [stored] = miner.mine([("", Text(abstract=text))])
    mined, embedding = unpack(stored.mined), np.frombuffer(stored.vector, "<f2") if stored.vector else None
    return mined, search.similar_to_text(vectors, mined, embedding, limit, among)


def _vectors(atlas: "Atlas", method: str | None) -> "Result":
    """Old vectors would miss new patents and offer removed ones, so they are never searched."""
    from patent_atlas.analytics.vectors.search import by_function

    result, run = atlas.result("vectors"), atlas.runs().get("vectors")
    if not run or run.out_of_date:
        raise InputError("These patents have not been compared yet. Run `patent-atlas analyze` first.")
    if not result:
        raise InputError(f"There is nothing to search: {run.notes[0]}")
    if method and result.arrays["method"][0] != method:
        atlas.workspace.progress(
            "Training SAO2Vec. `patent-atlas analyze vectors --method sao2vec` would keep it."
        )
        return by_function(atlas.corpus(), result)
    return result


def _explained(
    database: Database, hits: list[Any], terms: list[str], functions: list[list[Any]]
) -> pl.DataFrame:
    rows = [
        (*head, _shared_terms(terms, mentioned)[:SHOWN], _shared_functions(functions, theirs)[:SHOWN])
        for *head, mentioned, theirs in database.read(_EXPLAINED, hits=hits)
    ]
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row")


def _shared_terms(ours: list[str], theirs: list[list[Any]]) -> list[str]:
    """The longest, whatever their hyphens. One of ours in capitals is an acronym."""
    spellings = set(map(compact, ours))
    terms = [
        name for name, initials in theirs if compact(name) in spellings or (initials or "").upper() in ours
    ]
    return [term for term in terms if not any(term != other and term in other for other in terms)]


def _shared_functions(ours: list[list[Any]], theirs: list[list[Any]]) -> list[str]:
    """The same action on the same thing, where one object may be the other with more words in front."""
    shared = {
        f"{'not ' if negated else ''}{action} {min(thing, other, key=len)}"
        for action, thing, negated in ours
        for same_action, other, also_negated in theirs
        if (action, negated) == (same_action, also_negated)
        and (_narrows(thing, other) or _narrows(other, thing))
    }
    return sorted(shared, key=lambda function: (-len(function), function))


def _narrows(phrase: str, head: str) -> bool:
    return f" {phrase}".endswith(f" {head}" if head.isascii() else head)
