"""The patents behind anything that a chart or a filter shows, and the sentences that put them there."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.codes import normalise_code


class Mark(NamedTuple):
    """A thing that stands for patents. A class's key is a code, or `CPC:` or `IPC:` and a code.

    The key of an `evolution` or a `cluster_link` is the ids of its two ends, with a space between.
    """

    kind: str
    key: str | int
    year: int | None = None


PATENTS_AT_ONCE = 2_000
_ID = "{id: toInteger(key)}"
_EVIDENCED = "-[r:EVIDENCED_BY]->(p:Patent) WITH p, -r.rank AS weight"
_FIRST, _SECOND = (f"{{id: toInteger(split(key, ' ')[{at}])}}" for at in (0, 1))
_EVOLUTION = f"(a:PeriodTopic {_FIRST})-[r]->(b:PeriodTopic {_SECOND})"
_CLUSTER_LINK = (
    f"(a:TermCluster {_FIRST})<-[:IN_CLUSTER]-(s)-[:CO_OCCURS {{kind: 'external'}}]-(t)"
    f"-[:IN_CLUSTER]->(b:TermCluster {_SECOND})"
)
_BEHIND = {
    "patent": "(p:Patent {number: key})",
    "publication": "(p:Patent)-[:PUBLISHED_AS]->(:Publication {number: key})",
    "reference": "(p:Patent)-[:CITES]->(:Reference {number: key})",
    "sao_group": "(p:Patent)-[:STATES]->()-[:IN_GROUP]->(:SAOGroup {id: key})",
    "year": "(p:Patent {year: toInteger(key)})",
    "status": "(p:Patent {status: key})",
    "source": "(p:Patent) WHERE key IN p.sources",
    "tag": "(p:Patent) WHERE key IN p.tags",
    "office": "(p:Patent) WHERE key IN p.markets",
    "applicant": "(p:Patent)-[:FILED_BY]->(:Applicant {name: key})",
    "inventor": "(p:Patent)-[:INVENTED_BY]->(:Inventor {name: key})",
    "class": "(c:CPC|IPC {code: split(key, ':')[-1]}) WHERE NOT key CONTAINS ':' OR split(key, ':')[0] IN labels(c) "
    "MATCH (c)<-[:PARENT*0..]-()<-[:CLASSIFIED_AS]-(p:Patent)",
    "sao": "(p:Patent)-[:STATES]->(:SAO {id: key})",
    "label": "(:Label {text: key})<-[l:HAS_LABEL]-() MATCH (p:Patent)-[:STATES]->(:SAO {id: l.sao})",
    "period_topic": f"(p:Patent)-[:IN_PERIOD_TOPIC]->(:PeriodTopic {_ID})",
    "stage": f"(p:Patent)-[:IN_PERIOD_TOPIC]->()-[:IN_STAGE]->(:Stage {_ID})",
}
_WEIGHED = {kind: f"{match} WITH p, 0 AS weight" for kind, match in _BEHIND.items()} | {
    "topic": f"(p:Patent)-[r:IN_TOPIC]->(:Topic {_ID}) WITH p, -r.rank AS weight",
    "term": "(t:Term {name: key}) CALL (t) { MATCH (t)<-[r:MENTIONS]-(p:Patent) RETURN p, r.count AS weight UNION "
    "MATCH (t {technical: false})<-[:SUBJECT|OBJECT]-()<-[:STATES]-(p:Patent) RETURN p, 0 AS weight } WITH p, weight",
    "cluster": f"(p:Patent)-[:MENTIONS]->()-[:IN_CLUSTER]->(:TermCluster {_ID}) WITH p, count(*) AS weight",
    "opportunity": f"(:Opportunity {_ID}){_EVIDENCED}",
    "gap": f"(:Gap {_ID}){_EVIDENCED}",
    "evolution": f"{_EVOLUTION} UNWIND [a, b] AS t MATCH (t)<-[:IN_PERIOD_TOPIC]-(p) "
    "WITH p, COUNT { (p)-[:MENTIONS]->(term) WHERE term.name IN r.shared_terms } AS weight",
    "cluster_link": f"{_CLUSTER_LINK} MATCH (s)<-[:MENTIONS]-(p)-[:MENTIONS]->(t) WITH p, count(*) AS weight",
}
_LINKS = {
    "evolution": f"{_EVOLUTION} RETURN a.name + ' → ' + b.name, coalesce(r.shared_terms, [])",
    "cluster_link": f"{_CLUSTER_LINK} RETURN a.name + ' → ' + b.name, collect(s.name) + collect(t.name)",
}
_NAMED = {
    "topic": "Topic",
    "cluster": "TermCluster",
    "period_topic": "PeriodTopic",
    "stage": "Stage",
    "opportunity": "Opportunity",
    "gap": "Gap",
}
_DETAILS = """
UNWIND $numbers AS number MATCH (p:Patent {number: number})
RETURN collect([p.number, p.title, p.year, p.status,
    COLLECT { MATCH (p)-[:FILED_BY]->(a) RETURN a.name ORDER BY a.name }, head([(p)-[:IN_TOPIC]->(t) | t.name]),
    p.abstract, CASE WHEN $claims THEN p.claims END, p.key_sentences,
    COLLECT { MATCH (p)-[r:STATES]->(s:SAO) WHERE s.id IN $saos RETURN [s.id, r.sentences[0]] ORDER BY s.id }])"""
_TEXT, _TEXTS = pl.String(), pl.List(pl.String)
_COLUMNS: dict[str, pl.DataType] = {
    "number": _TEXT,
    "title": _TEXT,
    "year": pl.Int64(),
    "status": _TEXT,
    "applicants": _TEXTS,
    "topic": _TEXT,
    "abstract": _TEXT,
    "claims": _TEXT,
    "key_sentences": _TEXTS,
    "stating": pl.List(_TEXTS),
}


class Reasons(NamedTuple):
    """What some marks are called, and what in a patent's text ties it to them."""

    names: list[str]
    terms: list[str]
    saos: list[str]
    sentences: dict[str, str]


def patents_behind(atlas: Atlas, marks: Sequence[Mark], patents: Sequence[str] | None = None) -> list[str]:
    """The patents of any of the marks, among `patents`: the most typical first, then the newest."""
    groups: defaultdict[tuple[str, int | None], list[str]] = defaultdict(list)
    for mark in marks:
        if mark.kind in _WEIGHED:
            groups[mark.kind, mark.year].append(_key(mark))
    with atlas.reading() as database:
        found = [
            number
            for (kind, year), keys in groups.items()
            for number in database.read(
                f"UNWIND $keys AS key MATCH {_WEIGHED[kind]} WHERE $year IS NULL OR p.year = $year "
                "WITH p, max(weight) AS weight ORDER BY weight DESC, coalesce(p.year, 0) DESC, p.number "
                "RETURN collect(p.number)",
                keys=keys,
                year=year,
            )[0][0]
        ]
    allowed = set(found if patents is None else patents)
    return [number for number in dict.fromkeys(found) if number in allowed]


def reasons(atlas: Atlas, marks: Sequence[Mark]) -> Reasons:
    found = Reasons([], [], [], {})
    with atlas.reading() as database:
        for kind, key, year in marks:
            name = str(key).replace("|", " ").strip() if kind.startswith("sao") else str(key)
            if kind in _NAMED:
                for name, terms, sentences in database.read(  # noqa: B007
                    f"WITH $key AS key MATCH (n:{_NAMED[kind]} {_ID}) RETURN n.name, "
                    "[(n)-[:HAS_TERM|HAS_MEANS|IN_CLUSTER]-(t:Term) | t.name] "
                    "+ CASE WHEN n:PeriodTopic THEN n.terms ELSE [] END, "
                    "[(n)-[r:EVIDENCED_BY]->(p) WHERE r.sentence <> '' | [p.number, r.sentence]]",
                    key=str(key),
                ):
                    found.terms.extend(terms)
                    found.sentences.update(sentences)
            elif kind in _LINKS:
                for name, terms in database.read(f"WITH $key AS key MATCH {_LINKS[kind]}", key=str(key)):  # noqa: B007
                    found.terms.extend(terms)
            elif kind == "label":
                stated = database.read("MATCH (:Label {text: $key})<-[l:HAS_LABEL]-() RETURN l.sao", key=key)
                found.saos.extend(sao for (sao,) in stated)
            elif kind == "sao_group":
                grouped = database.read("MATCH (s)-[:IN_GROUP]->(:SAOGroup {id: $key}) RETURN s.id", key=key)
                found.saos.extend(sao for (sao,) in grouped)
            elif kind in ("term", "sao"):
                (found.terms if kind == "term" else found.saos).append(str(key))
            found.names.append(name if year is None or kind == "year" else f"{name}, {year}")
    return found


def details(
    atlas: Atlas, numbers: Sequence[str], saos: Sequence[str] = (), claims: bool = True
) -> pl.DataFrame:
    """These patents in this order. `stating` holds the id and a sentence of each of the triples that one states."""
    with atlas.reading() as database:
        rows = [
            row
            for start in range(0, len(numbers), PATENTS_AT_ONCE)
            for row in database.read(
                _DETAILS,
                numbers=list(numbers[start : start + PATENTS_AT_ONCE]),
                saos=list(saos),
                claims=claims,
            )[0][0]
        ]
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row")


def _key(mark: Mark) -> str:
    key = str(mark.key)
    return normalise_code(key) or key if mark.kind == "class" and ":" not in key else key
