"""The field's vocabulary: co-word clusters, the strategic diagram, centralities and bursts."""

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.clusters import cluster_network
from patent_atlas.app.charts.strategic import strategic_diagram
from patent_atlas.app.views.clusters import clusters
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import years
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.web import address, drawer, panels, visit
from patent_atlas.app.web.pages import terms_one
from patent_atlas.app.wording import spans

MOST_TERMS = 5_000
MOST_CLUSTERS = 150
MOVERS = 15
MEASURES = ("patents", "termhood", "degree", "betweenness", "closeness", "pagerank")
_CLUSTERS = """MATCH (c:TermCluster) RETURN c.id AS id, c.name AS name, c.role AS role, c.crossroads AS crossroads,
    c.size AS terms, c.quadrant AS quadrant, c.centrality AS centrality, c.density AS density,
    c.ceiling AS ceiling, c.saturation AS saturation ORDER BY c.patents DESC, id"""
_CENTRALITIES = """MATCH (t:Term {technical: true}) RETURN t.name AS term, t.degree AS degree,
    t.betweenness AS betweenness, t.closeness AS closeness, t.pagerank AS pagerank,
    head([(t)-[:IN_CLUSTER]->(c) | c.name]) AS cluster"""


def render() -> None:
    visit.require("terms")
    found = visit.rows(_CLUSTERS)
    names = dict(found.select("id", "name").rows())
    known = visit.recipe_rows("terms", limit=MOST_TERMS)["term"].to_list()
    left, right = st.columns(2)
    with left:
        term = _look_up("term", {term: term for term in [*known, *address.get_all("term")]})
    with right:
        cluster = _look_up("cluster", names, disabled=bool(term))
    if term:
        terms_one.term(term)
    elif cluster:
        terms_one.cluster(found.filter(id=cluster).row(0, named=True))
    else:
        panels.views(
            {
                "Cluster network": _network,
                "Strategic diagram": _strategy,
                "Centralities": _centralities,
                "Bursts": lambda: panels.bursts("term"),
                "Rising and fading": _movers,
            }
        )
    drawer.show()


def _look_up(what: str, names: dict[str, str], disabled: bool = False) -> str | None:
    chosen: str | None = address.choice(
        what.capitalize(),
        what,
        names,
        names.__getitem__,
        optional=True,
        placeholder=f"Look up a {what}",
        label_visibility="collapsed",
        disabled=disabled,
    )
    return chosen


def _counted_clusters() -> pl.DataFrame:
    visit.require("coword")
    counts = visit.read(clusters, visit.patents())[0].select("id", "patents")
    if counts.is_empty():
        st.caption("These patents use no term that is in a cluster.")
        return counts
    table = visit.rows(_CLUSTERS).join(counts, on="id").sort(-pl.col("patents"), "id")
    return table.select("id", "name", "patents", pl.exclude("id", "name", "patents"))


def _network() -> None:
    if (table := _counted_clusters()).is_empty():
        return
    nodes, links = visit.read(clusters, visit.patents())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "A cluster is a theme of terms that patents use together. An arrow leads from a principal cluster to "
            "one that extends it. Click a cluster for its inner network and patents.",
            width="stretch",
        )
        scopes = ["Linked clusters", "All"] if len(links) and "isolated" in nodes["role"] else ["All"]
        every = len(scopes) == 1 or address.choice("Clusters", "clusters", scopes, buttons=True) == "All"
    panels.whole_atlas("The links and roles are")
    if len(shown := _in_scope(nodes, every)) > MOST_CLUSTERS:
        st.caption(f"Of these {len(shown):,} clusters, the {MOST_CLUSTERS} with the most patents are drawn.")
    figure = visit.figure(_network_figure, visit.patents(), every)
    drawer.chart(figure, "cluster-network", links, leads_to={"cluster": "cluster"})
    drawer.menu(table.rename({"id": "cluster"}), "clusters", "cluster")


def _network_figure(atlas: Atlas, patents: Patents, every: bool) -> go.Figure:
    nodes, links = visit.read(clusters, patents)
    return cluster_network(_in_scope(nodes, every).sort(-pl.col("patents"), "id")[:MOST_CLUSTERS], links)


def _in_scope(nodes: pl.DataFrame, every: bool) -> pl.DataFrame:
    return nodes if every else nodes.filter(pl.col("role") != "isolated")


def _strategy() -> None:
    if (table := _counted_clusters()).is_empty():
        return
    st.caption("The dashed lines are the medians. Click a cluster for its patents.")
    panels.whole_atlas("Centrality and density are")
    drawer.chart(strategic_diagram(visit.rows(_CLUSTERS), table["id", "patents"]), "strategic-diagram", table)


def _centralities() -> None:
    used = visit.recipe_rows("terms", limit=panels.EVERY_ROW, patents=visit.patents())
    if used.is_empty():
        st.caption("No technical term was found in these patents.")
        return
    table = used.join(visit.rows(_CENTRALITIES), on="term")
    offered = [name for name in MEASURES if table[name].count()]
    measure = address.choice("Rank by", "rank", offered, "By {}".format, buttons=True)
    st.caption(
        "In the co-word network: degree counts a term's neighbours, betweenness marks bridges, closeness the "
        "middle, and PageRank influence. Termhood is the C-value."
    )
    panels.whole_atlas("Termhood and the centralities are")
    ranked = table.sort(measure, "term", descending=[True, False], nulls_last=True).head(MOST_TERMS)
    drawer.table(ranked, "terms", lambda row: [Mark("term", row["term"])])


def _movers() -> None:
    earlier, recent = panels.recipe_years()
    if not recent:
        st.caption("Fewer than two years are complete, so no term can be said to rise or fade.")
        return
    compared = years(earlier[0], recent[-1])
    st.caption(
        f"A term's share of the patents in {spans(recent)}, against {spans(earlier)}. Z is the difference in "
        "standard errors: among thousands of terms, chance alone gives a few of about 3."
    )
    for way in ("rising", "fading"):
        panels.section(way.capitalize())
        table = panels.compared(f"{way}-terms", limit=MOVERS)
        drawer.table(table, way, lambda row: [Mark("term", row["term"]), compared])
