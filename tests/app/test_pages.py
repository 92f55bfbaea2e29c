"""The landscape pages: every view draws, and every number opens to as many patents."""

import json
import re

import pytest

from patent_atlas.app.demo import SAMPLE
from patent_atlas.app.views.classes import branch, class_tree, path_to
from patent_atlas.app.views.triples import Wanted, stated
from tests.app.test_web_pages import finished, one, opened, press, said, whole

pytestmark = pytest.mark.slow

LEADER = "MATCH (a)<-[:FILED_BY]-(p) RETURN a.name, count(p) AS n ORDER BY n DESC, a.name SKIP {} LIMIT 1"
ADDRESSES = [
    ("overview", {}),
    ("topics", {}),
    ("topics", {"topic": "1"}),
    ("terms", {}),
    ("terms", {"term": "camera"}),
    ("terms", {"cluster": "1"}),
    ("functions", {}),
    ("functions", {"action": "detect"}),
    ("roadmap", {"period_topic": "12"}),
    ("opportunities", {}),
    ("classes", {}),
    ("classes", {"code": "A01"}),
    ("applicants", {}),
    ("applicants", {"applicant": 0}),
    ("applicants", {"applicant": 0, "versus": 1}),
]
FILTERS = {"only_years": "2017-2022"}
COUNT = re.compile(r"([\d,]+) patents?\b|Patents: ([\d,]+)")


def count_in(text):
    found = COUNT.findall(text)
    return int("".join(found[-1]).replace(",", "")) if found else None


def selected(app, element, selection):
    """AppTest can't select in a chart or a table, so this sends what the browser would."""
    app.query_params.pop("open", None)
    states = app._tree.get_widget_states()
    states.widgets.add(id=element.proto.id, string_value=json.dumps(selection))
    return whole(app._run(states))


def click(app, chart, customdata):
    return selected(app, chart, {"selection": {"points": [{"customdata": each} for each in customdata]}})


def drawer_heading(app):
    """The heading of the last list of patents."""
    headings = [found.proto.body for found in app.get("html") if found.proto.body.startswith("<h3")]
    return headings[-1] if headings and "open" in app.query_params else None


def numbered_marks(chart):
    """The first mark of a chart that shows a count, and the last of each other kind."""
    marks = [
        (data, count_in(hover))
        for trace in json.loads(chart.proto.spec)["data"]
        for data, hover in zip(trace.get("customdata", []), trace.get("hovertext", []), strict=False)
        if count_in(hover)
    ]
    return list(({data[0]: (data, count) for data, count in marks}).values())


def every_view(atlas, page, address):
    names = {
        name: one(atlas, LEADER.format(v))[0] if isinstance(v, int) else v for name, v in address.items()
    }
    app = whole(opened(atlas, page, **names))
    tabs = [group for group in app.get("button_group") if group.key == "address view"]
    yield app, names
    for view in tabs[0].options[1:] if tabs else []:
        there = names | {"view": view.replace("\\", "")}
        yield whole(opened(atlas, page, **there)), there


def back(app, address):
    app.query_params.clear()
    app.query_params.update(address)
    return app.run()


def opened_counts(app, address):
    """What a mark of each chart and a row of each table show, and what a click on it lists."""
    for at in range(len(app.get("plotly_chart"))):
        for data, count in numbered_marks(app.get("plotly_chart")[at]):
            if heading := drawer_heading(click(app, app.get("plotly_chart")[at], [data])):
                yield data, count, count_in(heading)
            else:
                back(app, address)
    for at in reversed(range(len(app.dataframe))):
        table = app.dataframe[at]
        columns = [name for name in ("patents", "recent_patents") if name in table.value]
        if columns:
            row = table.value.iloc[0]
            count = row[columns[0]] + (row["earlier_patents"] if "z" in row else 0)
            cell = {"selection": {"rows": [], "columns": [], "cells": [[0, columns[0]]]}}
            if heading := drawer_heading(selected(app, table, cell)):
                yield row.iloc[0], count, count_in(heading)
            else:
                back(app, address)


@pytest.mark.parametrize(("page", "address"), ADDRESSES, ids=str)
def test_every_number_opens_to_as_many_patents(sample_atlas, page, address):
    """Under a filter, but for the figures that say that they are the whole atlas's."""
    checked = []
    for app, there in every_view(sample_atlas, page, address | FILTERS):
        if re.search("(Bursts|Stages and periods) are for the whole atlas", said(app)):
            there = {name: value for name, value in there.items() if name not in FILTERS}
            back(app, there)
        for key, count in [(b.key, count_in(b.label)) for b in app.button if count_in(b.label)][:1]:
            checked.append((key, "", count, count_in(drawer_heading(app.button(key).click().run()))))
        checked += [(there.get("view"), *found) for found in opened_counts(app, there)]
    assert checked and [found for found in checked if found[-2] != found[-1]] == []


def test_the_map_lists_a_lasso_and_places_a_text(sample_atlas):
    numbers = sample_atlas.query("MATCH (p:Patent)-[:IN_TOPIC]->({id: 2}) RETURN p.number AS n LIMIT 7")["n"]
    app = opened(sample_atlas, "map", colour="applicant")
    click(app, app.get("plotly_chart")[0], [["patent", number] for number in numbers])
    assert count_in(drawer_heading(app)) == 7
    assert all(any(number in found.proto.body for found in app.get("html")) for number in numbers)

    [abstract] = one(sample_atlas, f"MATCH (p:Patent {{number: '{numbers[0]}'}}) RETURN p.abstract")
    app = whole(opened(sample_atlas, "map", colour="year", idea=abstract))
    assert "Your text" in app.get("plotly_chart")[0].proto.spec and numbers[0] in said(app)


def test_a_click_leads_into_a_class_a_cluster_and_a_period_topic(sample_atlas):
    for page, name in (("classes", "code"), ("terms", "cluster"), ("roadmap", "period_topic")):
        app = opened(sample_atlas, page)
        chart = app.get("plotly_chart")[0]
        data = next(data for data, _ in numbered_marks(chart) if data[0] == name)
        assert click(app, chart, [data]).selectbox(f"address {name}").value == data[1]


def test_a_link_of_the_roadmap_or_between_clusters_opens_to_its_patents(sample_atlas):
    behind = {
        (
            "roadmap",
            "evolution",
        ): "MATCH (p)-[:IN_PERIOD_TOPIC]->(t) WHERE t.id IN [{0}, {1}] RETURN count(p)",
        (
            "terms",
            "cluster_link",
        ): "MATCH (p)-[:MENTIONS]->(s)-[:CO_OCCURS {{kind: 'external'}}]-(t)<-[:MENTIONS]-(p) "
        "MATCH (s)-[:IN_CLUSTER]->({{id: {0}}}), (t)-[:IN_CLUSTER]->({{id: {1}}}) RETURN count(DISTINCT p)",
    }
    for (page, kind), cypher in behind.items():
        app = opened(sample_atlas, page)
        chart = app.get("plotly_chart")[0]
        traces = json.loads(chart.proto.spec)["data"]
        data = next(data for trace in traces for data in trace.get("customdata", []) if data[0] == kind)
        heading = drawer_heading(click(app, chart, [data]))
        assert "→" in heading and (count_in(heading),) == one(
            sample_atlas, cypher.format(*data[1].split())
        ) > (0,)


def test_a_year_filter_moves_the_years_that_are_compared(sample_atlas):
    app = whole(opened(sample_atlas, "terms", view="Rising and fading", only_years="2015-2018"))
    assert "in 2017–2018, against 2015–2016" in said(app)
    assert app.dataframe[0].value["recent_patents"].min() > 0


def test_a_damaged_or_stale_address_is_harmless(sample_atlas):
    for text in (
        "{",
        '["both", "["]',
        '["years", "x"]',
        '["having", "1=1"]',
        '["topic", 999]',
        '["cell", ""]',
    ):
        assert not re.search(
            r": [1-9]", drawer_heading(whole(opened(sample_atlas, "topics", open=text))) or ""
        )
    for page, name in (("terms", "term"), ("applicants", "applicant"), ("classes", "code")):
        app = whole(opened(sample_atlas, page, **{name: "<b>**x**"}))
        assert not any("<b>" in found.proto.body for found in app.get("html"))


def test_a_read_only_app_can_neither_rename_nor_exclude(sample_atlas):
    changes = {"Save the name", "Exclude and analyze"}
    for page, address in (("topics", {"topic": "1"}), ("map", {"open": '["topic", 1]'})):
        for read_only in (False, True):
            labels = {button.label for button in opened(sample_atlas, page, read_only, **address).button}
            assert bool(labels & changes) != read_only


def test_triples_are_found_by_whole_words_in_any_form(sample_atlas):
    base = stated(sample_atlas, Wanted("camera", "detect"))
    assert len(base) and base.equals(stated(sample_atlas, Wanted("Cameras", "detecting")))
    assert stated(sample_atlas, Wanted("amera", "detect")).is_empty()
    assert stated(sample_atlas, Wanted(action="include")).is_empty()
    assert len(stated(sample_atlas, Wanted(action="include", everything=True)))


def test_a_branch_of_the_class_tree_has_no_orphans(sample_atlas):
    tree = class_tree(sample_atlas, "CPC")
    for most in (3, 10, 30):
        codes = branch(tree, None, 4, most)["code"].to_list()
        assert len(codes) == most and all(set(path_to(tree, code)) <= set(codes) for code in codes)


def test_a_bare_atlas_draws_every_view_and_can_be_renamed_and_cut(atlas, sample_rows, write_csv):
    atlas.build(write_csv([{name: row[name] for name in ("title", "abstract")} for row in sample_rows]))
    for page, address in ADDRESSES[:-2]:
        assert list(every_view(atlas, page, address))

    app = opened(atlas, "topics", topic="1")
    app.text_input[0].set_value("*Mine* <b>")
    assert "*Mine* <b>" in said(finished(press(app, "Save the name")).run())
    before, size = one(atlas, "MATCH (t:Topic {id: 1}) RETURN COUNT { (:Patent) }, t.size")
    finished(press(opened(atlas, "topics", topic="1"), "Exclude and analyze"))
    assert one(atlas, "RETURN COUNT { (:Patent) }") == (before - size,)


def test_the_papers_method_brings_its_plane_and_heat_map(atlas):
    atlas.build(SAMPLE)
    atlas.analyze("opportunities", method="outliers")
    views = {there.get("view"): app for app, there in every_view(atlas, "opportunities", {})}
    plane = views["Outlier plane"].get("plotly_chart")[0]
    word = json.loads(plane.proto.spec)["data"][1]["customdata"][0]
    assert count_in(drawer_heading(click(views["Outlier plane"], plane, [word]))) > 0
    assert views["Heat map"].get("plotly_chart")
