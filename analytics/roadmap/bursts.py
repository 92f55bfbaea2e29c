"""Bursts of terms, topics, classes and applicants in the complete years."""

import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.roadmap.kleinberg import burst_gains, burst_states
from patent_atlas.analytics.roadmap.shares import FEWEST_PATENTS, Shares
from patent_atlas.analytics.roadmap.trends import SCHEMES, main_groups, main_scheme
from patent_atlas.analytics.topics.classes import SUBCLASS
from patent_atlas.corpus import Corpus, Earlier, Tables

FEWEST_CHANCES = 500
KINDS = {"Term": "term", "Topic": "topic", **dict.fromkeys(SCHEMES, "class"), "Applicant": "applicant"}


def burst_tables(corpus: Corpus, earlier: Earlier, votes: Floats) -> Tables:
    """`votes` is what each mined patent counts for, so that one filing's many twins make no burst."""
    patents = corpus.patents.select("number", "year").join(corpus.years.filter("complete"), "year", "semi")
    patents = patents.sort("number")
    cast = corpus.mined.select("number", vote=pl.Series(votes))
    voters = patents.join(cast, "number", "left", maintain_order="left").fill_null(1.0)
    names = (
        earlier["topics"]
        .tables["Topic"]
        .select(label=pl.lit("Topic"), item=pl.col("id").cast(str), name="name")
    )
    found = []
    for label, held in _holdings(corpus, earlier).items():
        shares = Shares.of(patents, held)
        weighed = shares if label == "Applicant" else Shares.of(voters, held)
        found.append(bursts(shares, weighed).with_columns(label=pl.lit(label), kind=pl.lit(KINDS[label])))
    ranked = (
        pl.concat(found)
        .join(names, on=["label", "item"], how="left")
        .sort(-pl.col("strength"), "label", "item", "first_year")
        .with_columns(id=pl.int_range(1, pl.len() + 1), name=pl.coalesce("name", "item"))
    )
    links = {
        f"{label}-HAS_BURST-Burst": ranked.filter(pl.col("label") == label).select(
            start=pl.col("item").cast(pl.Int64 if label == "Topic" else pl.String), end="id"
        )
        for label in KINDS
    }
    return {"Burst": ranked.drop("label", "item"), **links}


def bursts(shares: Shares, weighed: Shares) -> pl.DataFrame:
    """A row for each burst that is found in `weighed`, with its figures from `shares`."""
    gains = burst_gains(weighed.counts, weighed.totals)
    states = burst_states(gains) & (weighed.counts.sum(axis=1, keepdims=True) >= FEWEST_PATENTS)
    edges = np.diff(states.astype(int), prepend=0, append=0)
    (items, firsts), lasts = np.nonzero(edges > 0), np.nonzero(edges < 0)[1] - 1
    batches = np.arange(len(shares.years))
    inside = (batches >= firsts[:, None]) & (batches <= lasts[:, None])
    own = shares.taken(items)
    table = {
        "item": own.items,
        "first_year": shares.years[firsts],
        "last_year": shares.years[lasts],
        "ongoing": lasts == len(batches) - 1,
        "strength": (gains[items] * inside).sum(axis=1).round(3),
        "patents": (own.counts * inside).sum(axis=1).astype(np.int64),
        "share": own.share(inside).round(6),
        "other_share": own.share(~inside).round(6),
    }
    # The model judges each item alone, and among thousands of items and years some burst by chance.
    chances = max(len(shares.items) * len(batches), FEWEST_CHANCES)
    return pl.DataFrame(table).filter(weighed.taken(items).surprise(inside) > np.log(chances))


def _holdings(corpus: Corpus, earlier: Earlier) -> Tables:
    """number and item, by the label of the item's node."""
    scheme = main_scheme(corpus)
    subclasses = (
        corpus.classes.filter(pl.col("scheme") == scheme).select("number", item=SUBCLASS).drop_nulls()
    )
    linked = {"Topic": earlier["topics"].tables["Patent-IN_TOPIC-Topic"]}
    if "terms" in earlier:
        linked["Term"] = earlier["terms"].tables["Patent-MENTIONS-Term"]
    return {
        **{
            label: links.select(number="start", item=pl.col("end").cast(str))
            for label, links in linked.items()
        },
        scheme: pl.concat([subclasses, main_groups(corpus)]),
        "Applicant": corpus.applicants.select("number", item="applicant"),
    }
