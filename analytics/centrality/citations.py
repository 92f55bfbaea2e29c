"""How often each patent is cited, against the patents that have had as long to be."""

import polars as pl

from patent_atlas.corpus import Corpus


def citation_counts(corpus: Corpus) -> pl.DataFrame:
    """number, citations, self_citations, citation_index, cited_by_index. Null where the files can't tell."""
    own = (
        corpus.citations.join(corpus.applicants, on="number")
        .join(corpus.applicants.rename({"number": "cited"}), on=["cited", "applicant"], how="semi")
        .select("number", "cited")
        .unique()
    )
    patents = corpus.patents
    for name, citations in (("citations", corpus.citations), ("self_citations", own)):
        counts = citations.group_by(number="cited").agg(pl.len().cast(pl.Int64).alias(name))
        patents = patents.join(counts, on="number", how="left", maintain_order="left")
        if corpus.citations.height:
            patents = patents.with_columns(pl.col(name).fill_null(0))
    return patents.select(
        "number",
        "citations",
        "self_citations",
        citation_index=_against_its_year("citations"),
        cited_by_index=_against_its_year("cited_by_count"),
    )


def _against_its_year(column: str) -> pl.Expr:
    mean = pl.mean(column).over("year")
    return pl.when(pl.col("year").is_not_null(), mean > 0).then(pl.col(column) / mean).round(6)
