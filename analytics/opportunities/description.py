"""What makes a lead checkable: its patents and sentences, functions, nearest topic and applicants."""

import numpy as np
import polars as pl

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.analytics.naming.wording import is_empty
from patent_atlas.analytics.neighbours import nearest, unit_rows
from patent_atlas.analytics.opportunities.functions import functional_triples
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.corpus import Corpus, Earlier, Result, Tables, Vectors

FUNCTIONS = 5
_RANK = pl.int_range(1, pl.len() + 1).over("start")


def evidence(snapshot: Snapshot, leads: pl.DataFrame, column: str, most: int | None = None) -> pl.DataFrame:
    """start, end, sentence, rank: the patents whose sentences have a lead's terms in that column."""
    terms = _terms(leads)
    sentences = snapshot.corpus.sentences.select("number", "position", "field", "text", term=column)
    hits = sentences.select("term").with_row_index().explode("term").join(terms, on="term")
    said = hits.hstack(sentences.drop("term")[hits["index"]])
    in_prose = pl.col("field").cast(pl.String) == "abstract"
    found = (
        said.group_by("start", end="number")
        .agg(
            sentence=pl.col("text").sort_by("rank", ~in_prose, "position").first(),
            best=pl.min("rank"),
            terms=pl.n_unique("term"),
            uses=pl.len(),
        )
        .join(snapshot.groups, left_on="end", right_on="number")
        .sort("start", "best", "terms", "uses", "end", descending=[False, False, True, True, False])
        .sort(~pl.struct("start", "group").is_first_distinct(), maintain_order=True)
        .select("start", "end", "sentence", rank=_RANK)
    )
    return found.filter(pl.col("rank") <= most) if most else found


def described(
    snapshot: Snapshot, earlier: Earlier, leads: pl.DataFrame, patents: pl.DataFrame, spelling: Spelling
) -> Tables:
    """The tables of these leads, which have an `id`, given their evidence."""
    corpus = snapshot.corpus
    dated = patents.join(corpus.patents.select(end="number", year=pl.col("year").cast(pl.Int64)), on="end")
    applicants = (
        dated.join(corpus.applicants, left_on="end", right_on="number")
        .group_by(start="applicant", end="start")
        .agg(patents=pl.len().cast(pl.Int64), first_year=pl.min("year"))
    )
    functions = _functions(snapshot, leads, patents, spelling)
    known = earlier["terms"].tables["Term"].select(term="name")
    tables = {
        "Opportunity": _nodes(leads, dated, applicants, functions, spelling),
        "Opportunity-HAS_TERM-Term": _terms(leads).join(known, on="term").rename({"term": "end"}),
        "Opportunity-EVIDENCED_BY-Patent": patents,
        "Opportunity-SERVES-SAO": functions,
        "Opportunity-NEAREST_TOPIC-Topic": _nearest_topics(
            corpus, earlier.get("topics"), earlier["vectors"].arrays["vectors"], patents
        ),
        "Applicant-ACTIVE_IN-Opportunity": applicants,
    }
    return {name: table.sort(table.columns[:2]) for name, table in tables.items()}


def _terms(leads: pl.DataFrame) -> pl.DataFrame:
    return leads.select(start="id", term="terms").explode("term").drop_nulls().with_columns(rank=_RANK)


def _nodes(
    leads: pl.DataFrame,
    patents: pl.DataFrame,
    applicants: pl.DataFrame,
    functions: pl.DataFrame,
    spelling: Spelling,
) -> pl.DataFrame:
    names = [spelling.heading(name) for name in leads["name"]]
    summaries = (
        patents.group_by(id="start").agg(
            patents=pl.len().cast(pl.Int64), first_year=pl.min("year"), last_year=pl.max("year")
        ),
        applicants.group_by(id="end").agg(applicants=pl.len().cast(pl.Int64)),
        functions.group_by(id="start").agg(functions=pl.col("text").sort_by("rank")),
    )
    nodes = leads.with_columns(name=pl.Series(names, dtype=pl.String))
    for summary in summaries:
        nodes = nodes.join(summary, on="id", how="left")
    return nodes.with_columns(pl.col("applicants").fill_null(0), pl.col("functions").fill_null([]))


def _functions(
    snapshot: Snapshot, leads: pl.DataFrame, patents: pl.DataFrame, spelling: Spelling
) -> pl.DataFrame:
    """start, end, text, rank: triples that name a lead's terms, first those where a term does the acting."""
    subject, object_, term = pl.col("subject"), pl.col("object"), pl.col("term")
    edge = pl.lit("" if snapshot.corpus.language == "zh" else " ")
    acts, acted_on = (
        (edge + slot + edge).str.contains(edge + term + edge, literal=True) for slot in (subject, object_)
    )
    other = pl.when(acts).then(object_).otherwise(subject)
    stated = (
        functional_triples(snapshot.corpus)
        .join(patents.select("start", number="end"), on="number")
        .join(_terms(leads), on="start")
        .filter(acts | acted_on, subject != "", ~is_empty(subject))
        .join(snapshot.groups, on="number")
    )
    merit = (
        2 * (acts & ~acted_on)
        + other.is_in(snapshot.terms.implode())
        + (pl.col("rank") == 1)
        + pl.n_unique("group").over("start", "action", "object").log(2)
        + pl.n_unique("group").over("start", "action").log(2) / 4
    )
    best = (
        stated.with_columns(merit=merit.round(4))
        .sort("start", -pl.col("merit"), pl.col("sao").str.len_chars(), "sao")
        .unique(["start", "action"], keep="first", maintain_order=True)
        .unique(["start", "object"], keep="first", maintain_order=True)
        .with_columns(rank=_RANK)
        .filter(pl.col("rank") <= FUNCTIONS)
    )
    texts = [spelling.clause(*parts) for parts in best.select("subject", "action", "object").iter_rows()]
    return best.select("start", end="sao", text=pl.Series(texts, dtype=pl.String), rank="rank")


def _nearest_topics(
    corpus: Corpus, topics: Result | None, vectors: Vectors, patents: pl.DataFrame
) -> pl.DataFrame:
    if topics is None or patents.is_empty():
        return pl.DataFrame(schema={"start": pl.Int64, "end": pl.Int64, "similarity": pl.Float64})
    members = topics.tables["Patent-IN_TOPIC-Topic"].rename({"start": "number"})
    in_topic, topic_ids = patent_matrix(corpus.mined, members, "end")
    in_lead, lead_ids = patent_matrix(corpus.mined, patents.rename({"end": "number"}), "start")
    rows, cosines = nearest(unit_rows(in_topic.T @ vectors), 1, unit_rows(in_lead.T @ vectors))
    similarity = cosines[:, 0].astype(np.float64).round(3)
    return pl.DataFrame({"start": lead_ids, "end": topic_ids.gather(rows[:, 0]), "similarity": similarity})
