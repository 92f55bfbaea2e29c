"""Every page on a real Neo4j, without a browser."""

import re
import socket
import time
from html import unescape

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from patent_atlas.app.demo import DEMO_FOLDER, NOTICE
from patent_atlas.app.exclusions import read_exclusions
from patent_atlas.app.jobs import JOBS
from patent_atlas.app.views.evidence import Mark, patents_behind
from patent_atlas.app.views.neighbourhood import MOST_NODES, neighbourhood
from patent_atlas.app.web.links import PAGES
from patent_atlas.app.web.pages.data import SECTIONS
from patent_atlas.app.web.pages.data_exports import FORMATS
from patent_atlas.graph.runs import begin_run
from patent_atlas.graph.schema import NODES


def script(folder, read_only):
    from patent_atlas.app.web.frame import draw

    draw(folder, read_only=read_only)


def opened(atlas, page, read_only=False, **address):
    folder = getattr(atlas, "folder", None)
    app = AppTest.from_function(
        script, args=(folder.path if folder else atlas, read_only), default_timeout=300
    )
    app._page_hash = calc_hash(page)  # switch_page takes only pages that are files.
    app.query_params.update(address)
    return app.run()


def whole(app):
    assert not app.exception and not app.error, [found.value for found in (*app.exception, *app.error)]
    return app


def said(app):
    html = [unescape(re.sub("<[^>]+>", "", found.proto.body)) for found in app.main.get("html")]
    plain = [
        found.value for kind in ("info", "warning", "error", "caption", "markdown") for found in app.get(kind)
    ]
    return " ".join(html + plain).replace("\\", "").replace("\u2060", "")


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def finished(app):
    while "You can reload" in said(app):
        time.sleep(0.5)
        app.run()
    assert "Finished:" in said(app), [text.value for text in app.text]
    return app


def one(atlas, cypher):
    return atlas.query(cypher).row(0)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_draws_on_the_sample(sample_atlas, page):
    for filters in ({}, {"only_topic": "2", "only_years": "2018-2021"}):
        assert whole(opened(sample_atlas, page, **filters)).title[0].value == page.capitalize()


@pytest.mark.parametrize("page", PAGES)
def test_every_page_of_an_empty_atlas_leads_to_the_data_page(tmp_path, page):
    app = whole(opened(tmp_path / "atlas", page))
    if page in ("overview", "data"):
        assert app.title[0].value == "Data" and app.get("file_uploader")
    else:
        assert "no patents yet" in said(app)
    assert not (tmp_path / "atlas").exists()


def test_every_page_draws_without_dates_before_and_after_analysis(atlas, sample_rows, write_csv):
    atlas.add(
        write_csv([{name: row[name] for name in ("number", "title", "abstract")} for row in sample_rows])
    )
    atlas.folder.change_settings({"demo": True})
    for page in PAGES:
        assert NOTICE in said(whole(opened(atlas, page)))
    assert "has not run yet" in said(opened(atlas, "search", by="Meaning"))
    atlas.analyze()
    for page in PAGES:
        whole(opened(atlas, page))
    assert "has not run yet" not in said(opened(atlas, "search", by="Meaning"))
    assert "was skipped" in said(opened(atlas, "roadmap"))


def test_every_section_of_the_data_page_draws(sample_atlas):
    for section in SECTIONS:
        whole(opened(sample_atlas, "data", section=section))
    for job in JOBS.values():
        app = whole(opened(sample_atlas, "data", section="Analysis", job=job.name))
        labels = {widget.label for widget in (*app.main.selectbox, *app.number_input, *app.toggle)}
        assert labels == {name.replace("_", " ").capitalize() for name in job.options_type.__struct_fields__}


def test_every_export_is_offered(sample_atlas):
    app = opened(sample_atlas, "data", section="Export")
    for format in FORMATS:
        app.radio[0].set_value(format)
        assert whole(press(app, "Prepare the file")).get("download_button")


def test_a_read_only_app_offers_no_change(sample_atlas):
    for section in SECTIONS:
        app = whole(opened(sample_atlas, "data", read_only=True, section=section))
        assert {button.label for button in app.button} <= {"Prepare the file"} and not app.get(
            "file_uploader"
        )


def test_filters_narrow_together_and_ignore_nonsense(sample_atlas):
    applicant, code, expected, total = one(
        sample_atlas,
        "MATCH (a)<-[:FILED_BY]-(p:Patent)-[:IN_SUBCLASS]->(c) WHERE 2017 <= p.year <= 2021 "
        "RETURN a.name, c.code, count(DISTINCT p) AS n, COUNT { (:Patent) } ORDER BY n DESC LIMIT 1",
    )
    app = opened(sample_atlas, "search", only_applicant=applicant, only_class=code, only_years="2017-2021")
    assert f"**{expected}** of {total} patents" in said(app)
    assert f"{total} patents" in said(press(app, "Clear filters")) and not app.query_params
    assert "No patent passes" in said(whole(opened(sample_atlas, "map", only_topic="x'", only_years="?")))


@pytest.mark.parametrize(
    ("kind", "label", "count"), [("topic", "Topic", "size"), ("cluster", "TermCluster", "patents")]
)
def test_a_number_opens_to_as_many_patents(sample_atlas, kind, label, count):
    key, expected = one(sample_atlas, f"MATCH (n:{label}) RETURN n.id, n.{count} ORDER BY n.id LIMIT 1")
    assert len(patents_behind(sample_atlas, [Mark(kind, key)])) == expected > 0


def test_search_finds_by_words_number_and_meaning(sample_atlas):
    number, abstract = one(
        sample_atlas, "MATCH (p:Patent) WHERE p.mined RETURN p.number, p.abstract ORDER BY p.number LIMIT 1"
    )
    assert number in said(
        whole(opened(sample_atlas, "search", words=f'"{abstract[:90].rpartition(" ")[0]}"'))
    )
    assert number in said(whole(opened(sample_atlas, "search", by="Meaning", idea=abstract)))
    listed = said(
        whole(opened(sample_atlas, "search", by="Number", numbers=f"{number.lower()}, US1234567B2"))
    )
    assert "Found: 1 patent" in listed and "no publication US1234567B2" in listed
    assert "No patent matches" in said(whole(opened(sample_atlas, "search", words="zzz~ AND (")))


def test_picks_in_two_charts_narrow_a_search_together(sample_atlas):
    name, year, count = one(
        sample_atlas,
        "CALL db.index.fulltext.queryNodes('patent_text', 'robot') YIELD node MATCH (node)-[:FILED_BY]->(a) "
        "RETURN a.name, node.year, count(*) AS n ORDER BY n DESC LIMIT 1",
    )
    picks = {"on_hits-by-year": f'["year", {year}]', "on_hits-by-applicant": f'["applicant", "{name}"]'}
    app = whole(opened(sample_atlas, "search", words="robot", **picks))
    assert f"{name}: {count} patents" in said(app)
    app.text_input("address words").set_value("nozzle").run()
    assert not picks.keys() & app.query_params.keys()


def test_a_search_by_meaning_looks_among_the_filtered_patents(sample_atlas):
    year, count = one(
        sample_atlas, "MATCH (p:Patent {mined: true}) RETURN p.year AS y, count(p) ORDER BY y LIMIT 1"
    )
    app = opened(sample_atlas, "search", by="Meaning", idea="A milking robot", only_years=f"{year}-{year}")
    assert f"Found: {count} patent" in said(whole(app))


def test_the_patent_page_shows_every_part(sample_atlas):
    number, abstract = one(
        sample_atlas,
        "MATCH (p:Patent)-[:CITES]->(:Patent) RETURN p.number, p.abstract ORDER BY p.number LIMIT 1",
    )
    for view in ("Similar", "Triples", "Family", "Cites", "Cited by"):
        assert abstract in said(
            whole(opened(sample_atlas, "patent", number=number, view=view, at="abstract-5-99999"))
        )
    assert "no publication" in said(opened(sample_atlas, "patent", number="US1234567B2"))


def test_the_graph_starts_from_any_type_and_is_capped(sample_atlas):
    with sample_atlas.reading() as database:
        present = {
            label for (labels,) in database.read("MATCH (n) RETURN DISTINCT labels(n)") for label in labels
        }
    for label in sorted(present & set(NODES)):
        assert re.search(r"\d+ nodes? and", said(whole(opened(sample_atlas, "graph", type=label))))
    grown = neighbourhood(sample_atlas, "CPC:A", ["* CPC:A"] * 30, ["IPC"], None)
    assert len(grown.nodes) == MOST_NODES and not any("IPC" in node.labels for node in grown.nodes)


def test_the_cookbook_takes_parameters(sample_atlas):
    app = opened(
        sample_atlas,
        "cypher",
        section="applicants",
        recipe="leading-applicants",
        **{"leading-applicants.limit": "3"},
    )
    assert whole(app).dataframe[0].value.shape[0] == 3


def test_the_cookbook_compares_the_years_that_the_filter_leaves(sample_atlas):
    app = opened(sample_atlas, "cypher", section="terms", recipe="rising-terms", only_years="2015-2018")
    assert len(whole(app).dataframe[0].value) > 0


def test_a_correction_to_one_upload_never_changes_another_unseen(tmp_path):
    content = b"number,title,abstract\nUS1234567B2,Pump,A pump moves water.\n"
    app = opened(tmp_path / "atlas", "data")
    app.file_uploader[0].set_value([(name, content, "text/csv") for name in ("a.csv", "b.csv")]).run()
    for tab, buildable in enumerate([False, True]):
        [box for box in app.selectbox if box.label == "Abstract"][tab].select("").run()
        assert ("Build" in [button.label for button in app.button]) == buildable
        assert ("differs from the tab of b.csv" in said(app)) != buildable


def test_of_two_files_with_one_name_the_one_shown_is_removed(atlas, write_csv):
    atlas.add(*(write_csv([{"number": number}], "export.csv") for number in ("US1111111B2", "US2222222B2")))
    first, second = atlas.status().contents.sources
    finished(press(opened(atlas, "data", section="Files", file=first.id), "Remove and analyze"))
    assert atlas.status().contents.sources == [second]


def test_a_change_by_cypher_shows_at_the_next_click(atlas, write_csv):
    atlas.add(write_csv([{"applicants": "Acme"}, {"applicants": "Brio"}]))
    app = opened(atlas, "applicants")
    atlas.query("MATCH (a:Applicant {name: 'Brio'}) SET a.name = 'Cato'", write=True)
    assert set(whole(app.run()).dataframe[0].value["applicant"]) == {"Acme", "Cato"}


def test_the_sample_is_another_atlas_with_a_way_back(sample_atlas, tmp_path):
    (tmp_path / DEMO_FOLDER).symlink_to(sample_atlas.folder.path)
    app = whole(opened(tmp_path / "atlas", "search", sample="1", words="robot"))
    assert NOTICE in said(app) and "Found" in said(app)
    app = whole(press(app, "Back to your own atlas"))
    assert NOTICE not in [caption.value for caption in app.caption] and app.get("file_uploader")


def test_changes_refresh_the_pages_and_old_results_say_so(atlas, sample_rows, write_csv):
    atlas.build(write_csv(sample_rows[:20]))
    first, second, *_ = numbers = atlas.query("MATCH (p:Patent) RETURN p.number AS n ORDER BY n")[
        "n"
    ].to_list()
    atlas.exclude(first)
    stale = said(opened(atlas, "topics"))
    assert "Out of date" in stale and f"{len(numbers) - 1} patents" in stale

    finished(press(opened(atlas, "patent", number=second), "Exclude and analyze"))
    fresh = said(whole(opened(atlas, "topics")))
    assert "Out of date" not in fresh and f"{len(numbers) - 2} patents" in fresh
    assert [line.value for line in read_exclusions(atlas.folder.exclusions_file)] == [first, second]

    app = opened(atlas, "data", section="Analysis", job="topics")
    app.number_input[0].set_value(2)
    finished(press(app, "Run topics"))
    assert one(atlas, "MATCH (t:Topic) RETURN count(t)") == (2,)


def test_applicants_are_merged_and_a_file_is_removed(atlas, write_csv):
    names = ["Brightfield Robotics", "Brightfield Robotics", "Brightfield Robotics Europe"]
    atlas.add(write_csv([{"applicants": name} for name in names], "first.csv"))
    app = opened(atlas, "data", section="Thesaurus")
    app.main.multiselect[0].select((names[2], names[0]))
    finished(press(app, "Save and analyze"))
    assert atlas.query("MATCH (a:Applicant) RETURN a.name").rows() == [(names[0],)]

    finished(press(opened(atlas, "data", section="Files"), "Remove and analyze"))
    assert "no patents yet" in said(opened(atlas, "map"))


def test_a_spoilt_list_a_running_write_and_a_lost_database_are_explained(
    atlas, sample_rows, write_csv, monkeypatch
):
    atlas.add(write_csv(sample_rows[:5]))
    atlas.folder.thesaurus_file.write_text("label,replace by\na,b\nb,a\n")
    app = press(opened(atlas, "data", section="Thesaurus"), "Save and analyze")
    assert "Nothing was saved. thesaurus.csv goes round in a circle" in said(app)

    with atlas.folder.locked("analyze"):
        begin_run(atlas.workspace.database(), "terms", {}, outdates=[])
        app = whole(opened(atlas, "search", words="robot"))
    assert "being written" in said(app) and not app.text_input

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        app = opened(atlas, "search")
    assert not app.exception and "The database did not answer" in said(app)
