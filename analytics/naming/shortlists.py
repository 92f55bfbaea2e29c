"""The phrases from which each group's name is chosen."""

import polars as pl

from patent_atlas.analytics.naming.groups import Groups, presence, ranked, term_presence
from patent_atlas.analytics.naming.wording import is_activity, is_empty, is_stranded, word_count
from patent_atlas.analytics.terms.nesting import nested_pairs
from patent_atlas.corpus import Corpus
from patent_atlas.mined import Language

LENGTH = 60
TITLE_WEIGHT = 3.0
WORTH_BY_WORDS = (0.33, 1.0, 0.9, 0.6, 0.2)
ACTIVITY_WORTH = 1.5
FRAGMENT_SHARE, FRAGMENT_WORTH = 0.75, 0.3


def shortlists(corpus: Corpus, groups: Groups) -> pl.DataFrame:
    """place, term, share, weight, worth (its form as a name): what marks each group out, most of all in titles."""
    uses, terms = term_presence(corpus)
    titles = corpus.sentences.filter(pl.col("field") == "title")
    in_titles = groups.usage(presence(corpus, titles, "terms", terms)[0]).select(
        "place", "column", title="weight"
    )
    shared = pl.col("patents") >= pl.max("patents").over("place").clip(upper_bound=2)
    scored = (
        groups.usage(uses)
        .join(_forms(terms, corpus.language), on="column")
        .filter(shared, pl.col("weight") > 0)
        .join(in_titles, on=["place", "column"], how="left")
        .with_columns(
            weight=pl.col("worth") * (pl.col("weight") + TITLE_WEIGHT * pl.col("title").fill_null(0))
        )
    )
    return _fragments_marked_down(ranked(scored, LENGTH, "term"), corpus.language)


def _forms(terms: pl.Series, language: Language) -> pl.DataFrame:
    """column, term, worth."""
    term = pl.col("term")
    length = word_count(term, language).clip(1, len(WORTH_BY_WORDS))
    activity = pl.when(is_activity(term)).then(ACTIVITY_WORTH).otherwise(1.0)
    return (
        terms.to_frame("term")
        .with_columns(column=pl.int_range(pl.len()))
        .filter(~is_empty(term), ~is_stranded(term))
        .with_columns(worth=pl.lit(pl.Series(WORTH_BY_WORDS)).gather(length - 1) * activity)
    )


def _fragments_marked_down(listed: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Power point tracking is no name where nearly all say maximum power point tracking."""
    hosts = listed.filter(word_count(pl.col("term"), language) < len(WORTH_BY_WORDS))
    hosted = (
        nested_pairs(listed["term"].unique(), language)
        .join(hosts.select("place", longer="term", hosted="patents"), on="longer")
        .group_by("place", "term")
        .agg(pl.max("hosted"))
    )
    fragment = pl.col("hosted") >= FRAGMENT_SHARE * pl.col("patents")
    return listed.join(hosted, on=["place", "term"], how="left", maintain_order="left").with_columns(
        pl.col("worth") * pl.when(fragment).then(FRAGMENT_WORTH).otherwise(1.0)
    )
