import json
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.app.charts.backtest import backtest
from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.clusters import cluster_network
from patent_atlas.app.charts.labels import Room
from patent_atlas.app.charts.map import patent_map
from patent_atlas.app.charts.network import node_link
from patent_atlas.app.charts.roadmap import relatives, roadmap
from patent_atlas.app.charts.style import columns, lines_of, plain, topic_colour
from patent_atlas.app.charts.years import filings_by_year, trend_bubbles, trend_lines

HOSTILE = '<a href="x">R&D</a>'
YEARS = pl.DataFrame(
    {
        "year": [2018, 2019, 2020, 2021, 2022],
        "patents": [1, 10, 20, 8, 2],
        "complete": [False, True, True, False, False],
        "dated_by": "filing",
    }
)
LINKS = pl.DataFrame(
    [
        (1, 3, "EVOLVES_TO"),
        (2, 3, "EVOLVES_TO"),
        (2, 4, "EVOLVES_TO"),
        (3, 5, "RESUMES_AS"),
        (3, 6, "CHANGES_MEANS_TO"),
    ],
    ["start", "end", "type"],
    orient="row",
).with_columns(similarity=0.5)
STAGES = pl.DataFrame({"name": ["focus"], "first_year": [2020], "last_year": [2021]})


def trends(name="Pumps"):
    return pl.DataFrame(
        {"key": [2, 2, 7], "name": [name, name, "Valves"], "year": [2019, 2020, 2020], "patents": [1, 4, 16]}
    )


def points(count=60, name="Pumps"):
    places = np.random.default_rng(0).normal(size=(2, count))
    return pl.DataFrame({"x": places[0], "y": places[1], "row": range(count)}).with_columns(
        number=pl.format("XX{}A1", "row"),
        title=pl.lit(name),
        year=pl.when(pl.col("row") > 0).then(2010 + pl.col("row") % 9),
        topic=1 + pl.col("row") % 3,
        topic_name=pl.lit(name),
        applicant=pl.when(pl.col("row") > 1).then(pl.format("{} {}", pl.lit(name), pl.col("row") % 8)),
    )


def period_topics(name="Pumps"):
    return pl.DataFrame(
        {
            "id": [1, 2, 3, 4, 5, 6],
            "period": [1, 1, 2, 2, 3, 3],
            "lineage": [1, 2, 1, 2, 1, 3],
            "topic": [4, 9, 4, 9, 9, None],
            "size": [9, 8, 9, 7, 9, 3],
            "events": [[], ["split"], ["merged"], ["continuing", "ended"], ["resumed"], ["born"]],
        }
    ).with_columns(
        name=pl.lit(name),
        label=pl.lit(name),
        lineage_name=pl.format("{} {}", pl.lit(name), "lineage"),
        first_year=2018 + pl.col("period"),
        last_year=2018 + pl.col("period"),
        complete=pl.col("period") < 3,
    )


def clusters(name="pump"):
    nodes = {"id": [1, 2, 3], "role": ["secondary", "principal", "isolated"], "patents": [5, 20, 2]}
    return pl.DataFrame(nodes | {"name": f"{name}, seal", "crossroads": False, "size": 2})


def cluster_links():
    return pl.DataFrame({"start": [2], "end": [1], "links": [4]})


CHARTS = {
    "bars": lambda name, rows: ranked_bars(trends(name)[:rows], kind="applicant"),
    "bubbles": lambda name, rows: trend_bubbles(trends(name)[:rows], YEARS),
    "lines": lambda name, rows: trend_lines(trends(name)[:rows], YEARS, share=True),
    "map": lambda name, rows: patent_map(points(name=name)[:rows]),
    "map by year": lambda name, rows: patent_map(points(name=name)[:rows], "year"),
    "map by applicant": lambda name, rows: patent_map(points(name=name)[:rows], "applicant"),
    "clusters": lambda name, rows: cluster_network(clusters(name)[:rows], cluster_links()),
    "roadmap": lambda name, rows: roadmap(period_topics(name)[:rows], LINKS, STAGES, lit=3),
}


def clickable(figure):
    return [list(mark) for trace in figure.data if trace.customdata is not None for mark in trace.customdata]


@pytest.mark.parametrize("chart", CHARTS)
def test_text_never_reaches_plotly_as_markup(chart):
    figure = CHARTS[chart](HOSTILE, 99).update_traces(customdata=None)
    drawn = json.dumps(json.loads(figure.to_json()))
    assert "<a" not in drawn
    assert "&lt;a" in drawn


@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_of_no_rows_has_no_marks_and_one_row_has_some(chart):
    assert clickable(CHARTS[chart]("Pumps", 0)) == []
    assert len({tuple(mark[:2]) for mark in clickable(CHARTS[chart]("Pumps", 1))}) == 1


def test_forty_topics_have_forty_colours():
    assert len({topic_colour(topic) for topic in [None, *range(1, 41)]}) == 41


def test_text_is_cut_by_its_width_and_before_it_is_escaped():
    assert plain("储氢合金粉末", 7) == "储氢合…"
    assert plain("a\x00b & c\nd", 6) == "a b &amp;…"
    assert lines_of("seal ring for a pump shaft", 10, 2) == ["seal ring", "for a pum…"]


@settings(derandomize=True, max_examples=60)
@given(st.text("ab 储氢", max_size=60), st.integers(4, 30))
def test_lines_keep_to_their_width(text, width):
    assert all(columns(line) <= width for line in lines_of(text, width, 3))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 100)), min_size=1, max_size=25))
def test_claimed_boxes_lie_apart_and_inside(wishes):
    room = Room(200, 100)
    taken = [wish for wish in wishes if room.claim(np.array([wish]), (40, 10)) is not None]
    assert all(20 <= x <= 180 and 5 <= y <= 95 for x, y in taken)
    assert all(abs(a[0] - b[0]) >= 40 or abs(a[1] - b[1]) >= 10 for a, b in combinations(taken, 2))
    assert bool(taken) == any(20 <= x <= 180 and 5 <= y <= 95 for x, y in wishes)


def test_incomplete_years_are_shaded_in_runs():
    figure = filings_by_year(YEARS)
    assert [(band.x0, band.x1) for band in figure.layout.shapes] == [(2017.5, 2018.5), (2020.5, 2022.5)]
    assert clickable(figure) == [["year", year] for year in YEARS["year"]]
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("Year of filing", "Patents")


def test_a_topic_keeps_its_colour_in_every_chart():
    assert ranked_bars(trends(), kind="topic", key="key").data[0].marker.color[2] == topic_colour(7)
    assert trend_bubbles(trends(), YEARS).data[0].marker.color[2] == topic_colour(7)
    assert trend_lines(trends(), YEARS).data[1].line.color == topic_colour(7)
    assert patent_map(points().with_columns(topic=7)).data[0].marker.color == topic_colour(7)


def test_trends_show_area_and_share():
    sizes = trend_bubbles(trends(), YEARS).data[0].marker.size
    assert sizes[2] == pytest.approx(2 * sizes[1])
    assert trend_lines(trends(), YEARS, share=True).data[0].y == (0, 0.1, 0.2, 0, 0)


@pytest.mark.parametrize("colour", ["topic", "year", "applicant"])
def test_the_map_draws_each_patent_once_whatever_it_lacks(colour):
    figure = patent_map(points(), colour, pin=(9, 9, "Your text"))
    assert sorted(clickable(figure)) == sorted(["patent", number] for number in points()["number"])
    assert figure.layout.xaxis.range[1] > 9
    assert len(figure.layout.annotations) == 3


def test_a_large_map_is_drawn_by_the_graphics_card():
    assert patent_map(points(5001)).data[0].type == "scattergl"
    assert patent_map(points()).data[0].type == "scatter"


def test_an_arrow_ends_at_the_secondary_cluster():
    arrow, _, principal, secondary, isolated, _ = cluster_network(clusters(), cluster_links()).data
    assert [trace.name for trace in (principal, secondary, isolated)] == [
        "Principal",
        "Secondary",
        "Isolated",
    ]
    assert arrow.x[:2] == pytest.approx([principal.x[0], secondary.x[0]], abs=0.11)
    assert [size > 0 for size in arrow.marker.size[:2]] == [False, True]
    assert list(secondary.customdata[0]) == ["cluster", 1]


def test_a_network_is_the_same_each_time_and_ignores_links_to_nothing():
    nodes = pl.DataFrame({"id": list("abcde"), "label": list("ABCDE")})
    links = pl.DataFrame({"start": list("aabz"), "end": list("abca")})
    figure = node_link(nodes, links)
    assert figure == node_link(nodes, links[:3])
    assert figure.data[-1].text == tuple("ABCDE")


def test_linked_nodes_lie_near_each_other_whatever_their_order():
    mesh = np.random.default_rng(0).permutation(64).reshape(8, 8)
    starts, ends = np.append(mesh[:-1], mesh[:, :-1]), np.append(mesh[1:], mesh[:, 1:])
    nodes = pl.DataFrame({"id": range(64), "label": "pump"})
    dots = node_link(nodes, pl.DataFrame({"start": starts, "end": ends})).data[-1]
    places = np.column_stack([dots.x, dots.y])
    linked = np.linalg.norm(places[starts] - places[ends], axis=1)
    assert linked.mean() < np.linalg.norm(np.diff(places, axis=0), axis=1).mean() / 3


def test_a_link_can_be_clicked_halfway():
    nodes = pl.DataFrame({"id": [1, 2], "label": ["A", "B"], "x": [0, 1], "y": [0, 1]})
    _, handle, ends = node_link(
        nodes, pl.DataFrame({"start": [1], "end": 2, "kind": "pair", "key": "A|B"})
    ).data
    assert list(handle.customdata[0]) == ["pair", "A|B"]
    assert handle.x[0] == pytest.approx(sum(ends.x) / 2)


def test_relatives_are_ancestors_and_descendants_but_not_siblings():
    assert relatives(LINKS, 3) == {1, 2, 3, 5}
    assert relatives(LINKS, 4) == {2, 4}
    assert relatives(LINKS, 99) == {99}


def test_the_roadmap_marks_events_and_stages_and_lights_a_family():
    figure = roadmap(period_topics(), LINKS, STAGES, lit=4)
    handles, dots = (trace for trace in figure.data if trace.customdata)
    assert {tuple(mark) for mark in handles.customdata} == {
        ("evolution", f"{a} {b}") for a, b in LINKS["start", "end"].rows()
    }
    assert all(x % 1 for x in handles.x)
    assert dots.marker.symbol == ("circle", "diamond", "square", "x", "circle", "star")
    assert [opacity == 1 for opacity in dots.marker.opacity] == [False, True, False, True, False, False]
    assert dots.y[0] == dots.y[2] == dots.y[4] != dots.y[1]
    assert [(stage.text, stage.x) for stage in figure.layout.annotations] == [("<b>Focus</b>", 2.5)]


def test_a_limited_roadmap_keeps_the_lanes_of_the_lit_family():
    def drawn(**options):
        figure = roadmap(period_topics(), LINKS, STAGES, lineages=1, **options)
        return [key for kind, key in clickable(figure) if kind == "period_topic"]

    assert drawn() == [1, 3, 5]
    assert drawn(lit=6) == [1, 3, 5, 6]


def test_the_backtest_draws_intervals_and_leaves_out_what_was_not_judged():
    table = pl.DataFrame(
        {"method": ["emerging", "unusual"], "lift": [3.0, None], "low": [2.0, None], "high": [5.0, None]}
        | {
            "outcome": "held",
            "picks": 20,
            "hits": 6,
            "expected": 2.0,
            "first_cutoff": 2015,
            "last_cutoff": 2018,
        }
    )
    [dots] = backtest(table).data
    assert (dots.x, dots.error_x.arrayminus, dots.error_x.array) == ((3,), (1,), (2,))
