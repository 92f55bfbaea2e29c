"""The atlas's six networks, each as a table of nodes and a table of weighted links."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from patent_atlas.app.exports.reading import read_star_table
from patent_atlas.app.exports.tables import plain_text
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database

CENTRALITIES = ("degree", "betweenness", "closeness", "pagerank")
Read = Callable[[str], pl.DataFrame]


@dataclass(frozen=True)
class Network:
    name: str
    nodes: pl.DataFrame
    """`id` and `label` as text, then attributes. Every node has a link, except on the roadmap and among clusters."""
    links: pl.DataFrame
    """`source`, `target`, `weight`, then attributes."""
    directed: bool
    grouping: str | None
    """The attribute that colours it. With none, each connected part has a colour."""
    needs: str
    """What an atlas must have for this network, in words."""

    def as_networkx(self) -> Any:
        import networkx as nx

        graph = nx.DiGraph(name=self.name) if self.directed else nx.Graph(name=self.name)
        graph.add_nodes_from((row.pop("id"), _known(row)) for row in self.nodes.to_dicts())
        graph.add_edges_from(
            (row.pop("source"), row.pop("target"), _known(row)) for row in self.links.to_dicts()
        )
        return graph

    def as_igraph(self) -> Any:
        """A vertex's `name` is its id, as igraph expects."""
        import igraph

        vertices = self.nodes.rename({"id": "name"}).to_dict(as_series=False)
        graph = igraph.Graph(len(self.nodes), directed=self.directed, vertex_attrs=vertices)
        attributes = self.links.drop("source", "target").to_dict(as_series=False)
        graph.add_edges(self.links.select("source", "target").rows(), attributes)
        return graph

    def handed_over(self, kind: str) -> Any:
        if kind not in ("igraph", "networkx"):
            raise InputError(f"The kind is {kind!r}, and must be igraph or networkx.")
        return self.as_igraph() if kind == "igraph" else self.as_networkx()


def read_network(database: Database, name: str) -> Network:
    if name not in _NETWORKS:
        raise InputError(f"There is no network named {name!r}. The networks: {', '.join(_NETWORKS)}.")
    tables, directed, grouping, needs = _NETWORKS[name]
    nodes, links = tables(partial(read_star_table, database))
    nodes = plain_text(nodes.with_columns(pl.col("id", "label").cast(pl.String)))
    links = plain_text(
        links.with_columns(
            pl.col("source", "target").cast(pl.String), pl.col("weight").cast(pl.Float64).fill_null(1)
        )
    )
    if name not in ("clusters", "roadmap"):
        nodes = nodes.filter(pl.col("id").is_in(pl.concat([links["source"], links["target"]]).implode()))
    return Network(
        name, nodes.unique("id", keep="first", maintain_order=True), links, directed, grouping, needs
    )


def _terms(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    clusters = read("term_clusters").select(cluster="id", cluster_name="name")
    terms = read("terms").join(clusters, on="cluster", how="left", maintain_order="left")
    return (
        terms.select(
            "patents", "mean_year", "cluster", "cluster_name", *CENTRALITIES, id="name", label="name"
        ),
        read("term_links").select(
            "kind", patents="count", source="term", target="other", weight="equivalence"
        ),
    )


def _clusters(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    return (
        read("term_clusters").rename({"name": "label", "size": "terms"}),
        read("cluster_links").select(source="cluster", target="other", weight="links"),
    )


def _roadmap(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    links = pl.concat(
        read(name).with_columns(resumed=name == "resumptions") for name in ("evolution", "resumptions")
    )
    return (
        read("period_topics").rename({"name": "label", "label": "sao_label", "size": "patents"}),
        links.select("main", "resumed", source="earlier", target="later", weight="similarity"),
    )


def _classes(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The main groups of the scheme that classifies more of the patents."""
    classes, given = read("classes"), read("patent_classes")
    scheme = max(("CPC", "IPC"), key=lambda name: given.filter(scheme=name)["number"].n_unique())
    classes = classes.filter(scheme=scheme)
    sizes = (
        given.join(classes, on="class").group_by(code="group_code").agg(patents=pl.col("number").n_unique())
    )
    subclasses = classes.select(subclass_code="code", subclass_title="title")
    groups = (
        classes.join(sizes, on="code", how="left")
        .join(subclasses, on="subclass_code", how="left")
        .sort("code")
    )
    links = read("class_links").filter(pl.col("class").str.starts_with(scheme))
    return (
        groups.select(
            "scheme",
            "title",
            "subclass_title",
            "patents",
            *CENTRALITIES,
            id="code",
            label="code",
            subclass="subclass_code",
        ),
        links.select(
            source=pl.col("class").str.strip_prefix(f"{scheme}:"),
            target=pl.col("other").str.strip_prefix(f"{scheme}:"),
            weight="patents",
        ),
    )


def _applicants(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    filings = read("patent_applicants").join(read("patents").select("number", "year"), on="number")
    years = filings.group_by(name="applicant").agg(mean_year=pl.col("year").mean().round(2))
    applicants = read("applicants").join(years, on="name", how="left", maintain_order="left")
    return (
        applicants.select("patents", "mean_year", *CENTRALITIES, id="name", label="name"),
        read("co_filings").select(source="applicant", target="partner", weight="patents"),
    )


def _citations(read: Read) -> tuple[pl.DataFrame, pl.DataFrame]:
    topics = read("topics").select(topic="id", topic_name="name")
    patents = read("patents").join(topics, on="topic", how="left", maintain_order="left")
    about = (
        "title",
        "year",
        "status",
        "topic",
        "topic_name",
        "citations",
        "citation_index",
        "main_path_step",
    )
    return (
        patents.select(*about, *CENTRALITIES, id="number", label="number"),
        read("citations").select(self_citation="self", source="number", target="cited", weight=1),
    )


def _known(attributes: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value is not None}


_NETWORKS = {
    "terms": (_terms, False, "cluster", "terms that patents use together, which `analyze coword` finds"),
    "clusters": (_clusters, True, "subdomain", "clusters of terms, which `analyze coword` finds"),
    "roadmap": (_roadmap, True, "lineage", "topics in several periods, which `analyze roadmap` finds"),
    "classes": (_classes, False, "subclass", "main groups used together, which `analyze centrality` finds"),
    "applicants": (_applicants, False, None, "applicants that file together"),
    "citations": (_citations, True, "topic", "patents that cite each other"),
}
