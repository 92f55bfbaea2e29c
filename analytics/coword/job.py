"""The coword job: link the technical terms, cluster them, and link the clusters."""

from typing import Annotated, Literal

import polars as pl
from msgspec import Meta, Struct
from scipy import sparse

from patent_atlas.analytics.coword import links as linking
from patent_atlas.analytics.coword import measures, membership, network
from patent_atlas.analytics.duplicates import duplicate_groups, once_per_group
from patent_atlas.analytics.matrices import patent_matrix, shared_columns
from patent_atlas.analytics.naming.spelling import spelling_of
from patent_atlas.analytics.terms.nesting import fragments
from patent_atlas.corpus import Corpus, Earlier, Result
from patent_atlas.errors import CannotRun

PAPER_EXTERNAL_LINKS = 4
ROLES = ("principal", "secondary", "isolated")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["coulter", "paper", "leiden"],
        Meta(
            description="coulter: two passes over cleaned links. paper: two passes over all links. "
            "leiden: communities that leave no term out."
        ),
    ] = "coulter"
    min_count: Annotated[int, Meta(ge=1, description="The fewest patents that make a link.")] = 2
    links_per_term: Annotated[
        int, Meta(ge=1, description="How many of its strongest links each term keeps (not paper).")
    ] = 10
    max_terms: Annotated[int, Meta(ge=3, description="The most terms in a cluster (not leiden).")] = 20
    max_links: Annotated[
        int, Meta(ge=2, description="The most internal links in a cluster (not leiden).")
    ] = 24
    external_links: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(
            description="Two clusters are linked when they have more external links than this. "
            "Automatic: the lowest that leaves no more edges than clusters; the paper's 4."
        ),
    ] = None
    resolution: Annotated[float, Meta(gt=0, description="Higher gives leiden more clusters.")] = 1.0


def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    if "terms" not in earlier or earlier["terms"].tables["Patent-MENTIONS-Term"].is_empty():
        raise CannotRun("The atlas has no technical terms to link.")
    mentions = earlier["terms"].tables["Patent-MENTIONS-Term"].rename({"start": "number", "end": "term"})
    by_patent, terms = patent_matrix(corpus.mined, mentions, "term")
    counted, _ = patent_matrix(corpus.mined, _counted(corpus, mentions, options), "term", items=terms)
    links = _links(counted, terms, corpus, options)
    if links.is_empty():
        raise CannotRun(f"No two technical terms share {options.min_count} or more distinct patents.")
    members, links = _clusters(links, terms.len(), corpus.seed, options)
    members = measures.with_degrees(members, links).sort("term")
    members = members.with_columns(
        name=terms.gather(members["term"]), patents=(by_patent > 0).sum(axis=0)[members["term"].to_numpy()]
    )
    clusters = measures.cluster_measures(members, links)
    pairs = network.cluster_pairs(links)
    threshold = _threshold(pairs, clusters.height, options)
    edges = pairs.filter(pl.col("links") > threshold)
    clusters = network.with_places(network.with_roles(clusters, edges), edges)
    return Result(
        tables={
            "Term-CO_OCCURS-Term": _co_occurs(links, by_patent, terms),
            "TermCluster": _cluster_nodes(clusters, members, mentions, corpus),
            "Term-IN_CLUSTER-TermCluster": members.select(start="name", end="cluster", links="links"),
            "TermCluster-LINKS_TO-TermCluster": network.arrows(clusters, edges),
        },
        notes=_notes(clusters, terms.len(), threshold),
    )


def _counted(corpus: Corpus, mentions: pl.DataFrame, options: Options) -> pl.DataFrame:
    """The mentions that links are counted from."""
    if options.method == "paper":
        return mentions
    distinct = once_per_group(mentions, duplicate_groups(corpus))
    if options.method == "leiden":
        return distinct
    return distinct.join(fragments(distinct, corpus.language), on="term", how="anti")


def _links(counted: sparse.csr_array, terms: pl.Series, corpus: Corpus, options: Options) -> pl.DataFrame:
    if options.method == "paper":
        return linking.all_links(counted, min_count=options.min_count)
    overlaps = linking.overlapping_pairs(terms, corpus.language)
    links = linking.strongest_links(
        counted, overlaps, min_count=options.min_count, per_term=options.links_per_term
    )
    return linking.with_loose_terms(links, counted, overlaps) if options.method == "leiden" else links


def _clusters(
    links: pl.DataFrame, terms: int, seed: int, options: Options
) -> tuple[pl.DataFrame, pl.DataFrame]:
    if options.method == "leiden":
        return membership.leiden_clusters(links, terms, resolution=options.resolution, seed=seed)
    return membership.coulter_clusters(links, max_terms=options.max_terms, max_links=options.max_links)


def _threshold(pairs: pl.DataFrame, clusters: int, options: Options) -> int:
    if options.external_links is not None:
        return options.external_links
    return PAPER_EXTERNAL_LINKS if options.method == "paper" else network.scaled_threshold(pairs, clusters)


def _co_occurs(links: pl.DataFrame, by_patent: sparse.csr_array, terms: pl.Series) -> pl.DataFrame:
    holders = by_patent.T.tocsr().astype(bool)
    shared = shared_columns(holders, links["start"].to_numpy(), links["end"].to_numpy())
    return links.select(
        start=terms.gather(links["start"]),
        end=terms.gather(links["end"]),
        count=pl.Series(shared, dtype=pl.Int64),
        distinct_count="count",
        equivalence=pl.col("equivalence").round(6),
        kind="kind",
    ).sort("start", "end")


def _cluster_nodes(
    clusters: pl.DataFrame, members: pl.DataFrame, mentions: pl.DataFrame, corpus: Corpus
) -> pl.DataFrame:
    patents = (
        mentions.join(members, left_on="term", right_on="name")
        .select("number", "cluster")
        .unique()
        .join(corpus.patents.select("number", "year"), on="number")
        .group_by("cluster")
        .agg(patents=pl.len().cast(pl.Int64), mean_year=pl.col("year").cast(pl.Float64).mean().round(2))
    )
    named = measures.cluster_names(members).join(clusters, on="cluster").join(patents, on="cluster")
    spelled = pl.Series("name", list(map(spelling_of(corpus).phrase, named["name"])), pl.String)
    return named.with_columns(spelled).rename({"cluster": "id"}).sort("id")


def _notes(clusters: pl.DataFrame, terms: int, threshold: int) -> list[str]:
    roles = ", ".join(f"{clusters.filter(role=role).height} {role}" for role in ROLES)
    noun = "cluster holds" if clusters.height == 1 else "clusters hold"
    links = "one link" if threshold == 0 else f"{threshold + 1} links"
    share = int(clusters["size"].sum()) / terms
    return [
        f"{clusters.height:,} term {noun} {share:.0%} of the technical terms: {roles}.",
        f"Two clusters count as linked when their terms have at least {links} between them.",
    ]
