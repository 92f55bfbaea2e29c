"""The centrality job: rank the nodes of every network in the atlas, and find the main path."""

from typing import Annotated, Literal, NamedTuple

import polars as pl
from msgspec import Meta, Struct

from patent_atlas.analytics.centrality.citations import citation_counts
from patent_atlas.analytics.centrality.classes import co_classified
from patent_atlas.analytics.centrality.main_path import knowledge_flows, main_path
from patent_atlas.analytics.centrality.measures import Centralities, centralities
from patent_atlas.corpus import Corpus, Earlier, Result, Tables
from patent_atlas.errors import CannotRun

SMALL_ATLAS = 1000
TERM_WEIGHTS = {"count": "distinct_count", "equivalence": "equivalence"}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    term_weight: Annotated[
        Literal["count", "equivalence"],
        Meta(
            description="What weighs a link of terms. count ranks the field's core; equivalence, rare pairs."
        ),
    ] = "count"
    max_work: Annotated[
        int,
        Meta(ge=1, description="Betweenness and closeness are sampled where nodes times edges pass this."),
    ] = 20_000_000
    min_co_classified: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        Meta(description="The fewest patents that link two groups. Automatic: 2, or 1 under 1,000 patents."),
    ] = None


class Network(NamedTuple):
    noun: str
    key: str
    edges: pl.DataFrame
    """start, end, weight."""
    directed: bool = False


def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    floor = options.min_co_classified or (1 if corpus.patents.height < SMALL_ATLAS else 2)
    groups = {scheme: co_classified(corpus, scheme, min_patents=floor) for scheme in ("CPC", "IPC")}
    networks = _networks(corpus, earlier, groups, options)
    counts = citation_counts(corpus).filter(pl.any_horizontal(pl.exclude("number").is_not_null()))
    if counts.is_empty() and all(network.edges.is_empty() for network in networks.values()):
        raise CannotRun(
            "The atlas has no network to rank: no linked terms, classes, applicants or citations."
        )
    found = {
        label: centralities(each.edges, directed=each.directed, max_work=options.max_work, seed=corpus.seed)
        for label, each in networks.items()
    }
    flows, dropped = knowledge_flows(corpus.citations, corpus.patents)
    path = main_path(flows)
    tables = {label: found[label].table.rename({"node": each.key}) for label, each in networks.items()}
    tables |= {f"{scheme}-CO_CLASSIFIED-{scheme}": edges for scheme, edges in groups.items()}
    tables["Patent"] = _patent_table(counts, tables["Patent"], path)
    tables["Patent-MAIN_PATH-Patent"] = path.sort("start", "end")
    return Result(tables, [*_ranking_notes(networks, found), *_path_notes(path, dropped)])


def _networks(corpus: Corpus, earlier: Earlier, groups: Tables, options: Options) -> dict[str, Network]:
    if "coword" in earlier:
        coword = earlier["coword"].tables
        terms = coword["Term-CO_OCCURS-Term"].select("start", "end", weight=TERM_WEIGHTS[options.term_weight])
        clusters = (
            coword["TermCluster-LINKS_TO-TermCluster"]
            .select(
                start=pl.min_horizontal("start", "end"), end=pl.max_horizontal("start", "end"), weight="links"
            )
            .unique()
        )
    else:
        terms = pl.DataFrame(schema={"start": pl.String, "end": pl.String, "weight": pl.Float64})
        clusters = terms.cast(pl.Int64)
    weighted = {"patents": "weight"}
    citations = corpus.citations.select(start="number", end="cited").with_columns(weight=1)
    return {
        "Term": Network("terms", "name", terms),
        "TermCluster": Network("term clusters", "id", clusters),
        **{name: Network(f"{name} groups", "code", edges.rename(weighted)) for name, edges in groups.items()},
        "Applicant": Network("co-applicants", "name", corpus.co_applicants.rename(weighted)),
        "Patent": Network("citing or cited patents", "number", citations, directed=True),
    }


def _patent_table(counts: pl.DataFrame, ranked: pl.DataFrame, path: pl.DataFrame) -> pl.DataFrame:
    steps = pl.concat([path["start"], path["end"].tail(1)]).to_frame("number")
    steps = steps.with_columns(main_path_step=pl.int_range(1, pl.len() + 1))
    return counts.join(ranked, on="number", how="left").join(steps, on="number", how="left").sort("number")


def _ranking_notes(networks: dict[str, Network], found: dict[str, Centralities]) -> list[str]:
    sizes = {label: each.table.height for label, each in found.items() if each.table.height}
    ranked = ", ".join(f"{size:,} {networks[label].noun}" for label, size in sizes.items())
    return [
        f"Centralities of {ranked}."
        if sizes
        else "Citation counts by year; the atlas has no network to rank.",
        *(
            f"Betweenness and closeness of {networks[label].noun} are estimated from a sample of "
            f"{found[label].sources:,} of the {size:,}."
            for label, size in sizes.items()
            if found[label].sources < size
        ),
    ]


def _path_notes(path: pl.DataFrame, dropped: int) -> list[str]:
    if path.is_empty():
        return ["No main path: no patent of the atlas cites another."]
    notes = [
        f"The main path runs through {path.height + 1} patents, from {path['start'][0]} to {path['end'][-1]}."
    ]
    if dropped:
        notes.append(f"Citations left out of the main path's search, to break cycles: {dropped:,}.")
    return notes
