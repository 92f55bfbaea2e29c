"""The terms job: select the technical terms, and tie patents and triples to their terms."""

from typing import Annotated, Literal

import polars as pl
from msgspec import Meta, Struct

from patent_atlas.analytics.duplicates import duplicate_groups, once_per_group
from patent_atlas.analytics.terms.selection import above_both_means, technical_terms
from patent_atlas.corpus import Corpus, Earlier, Result
from patent_atlas.errors import CannotRun


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["c-value", "paper"],
        Meta(
            description="c-value: specific phrases that are no fragments, with near-duplicates counted once. "
            "paper: phrases above the mean termhood and unithood."
        ),
    ] = "c-value"
    min_patents: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        Meta(
            description="The fewest patents that use a term. Automatic: by the atlas's size; the paper's 5."
        ),
    ] = None


def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    if corpus.mined.is_empty():
        raise CannotRun("No patent has text in the atlas's language, so there are no terms.")
    technical = _selected(corpus, options)
    mentions = corpus.candidates.join(technical, on="term", how="semi", maintain_order="left")
    roles = {role: _role(corpus, role) for role in ("subject", "object")}
    return Result(
        tables={
            "Term": _term_nodes(corpus, technical, pl.concat(roles.values())["end"]),
            "Patent-MENTIONS-Term": mentions.select(
                start="number", end="term", count=pl.col("count").cast(pl.Int64)
            ),
            "SAO-SUBJECT-Term": roles["subject"],
            "SAO-OBJECT-Term": roles["object"],
        },
        notes=[_headline(technical)],
    )


def _selected(corpus: Corpus, options: Options) -> pl.DataFrame:
    if options.method == "paper":
        return above_both_means(corpus.candidates, corpus.language, min_patents=options.min_patents)
    candidates = once_per_group(corpus.candidates, duplicate_groups(corpus))
    return technical_terms(candidates, corpus.language, min_patents=options.min_patents)


def _role(corpus: Corpus, role: str) -> pl.DataFrame:
    named = corpus.triples.select(start="sao", end=role).filter(pl.col("end") != "")
    return named.unique().sort("start", "end")


def _term_nodes(corpus: Corpus, technical: pl.DataFrame, in_triples: pl.Series) -> pl.DataFrame:
    names = pl.concat([technical["term"], in_triples]).unique().to_frame("term")
    stated = pl.concat(corpus.triples.select("number", term=role) for role in ("subject", "object"))
    # A technical term's patents are exactly those that mention it.
    used = (
        pl.concat([corpus.candidates.select("number", "term"), stated.join(technical, on="term", how="anti")])
        .join(names, on="term", how="semi")
        .unique()
        .join(corpus.patents.select("number", "year"), on="number")
        .group_by("term")
        .agg(patents=pl.len().cast(pl.Int64), mean_year=pl.col("year").cast(pl.Float64).mean().round(2))
    )
    is_technical = pl.col("termhood").is_not_null()
    return (
        used.join(technical.select("term", "termhood", "unithood"), on="term", how="left")
        .rename({"term": "name"})
        .with_columns(technical=is_technical, initials=pl.when(is_technical).then(_initials(pl.col("name"))))
        .select("name", "technical", "patents", "termhood", "unithood", "mean_year", "initials")
        .sort("name")
    )


def _initials(name: pl.Expr) -> pl.Expr:
    """A merged acronym leaves no trace in its term's name, yet people search by it."""
    return pl.when(name.str.contains(r"^[a-z]+([ -][a-z]+)+$")).then(
        name.str.replace_all(r"([a-z])[a-z]*[ -]?", "$1")
    )


def _headline(technical: pl.DataFrame) -> str:
    if technical.is_empty():
        return "No phrase is in enough patents to be a technical term."
    leaders: list[str] = []
    for term in technical["term"].head(20):
        if not any(term in leader or leader in term for leader in leaders):
            leaders.append(term)
    noun = "term" if technical.height == 1 else "terms"
    return f"{technical.height:,} technical {noun}, led by {', '.join(leaders[:3])}."
