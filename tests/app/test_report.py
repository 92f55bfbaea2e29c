import shutil
from itertools import combinations

import pytest
from lxml import html
from playwright.sync_api import sync_playwright

from patent_atlas.app.demo import NOTICE
from patent_atlas.app.findings import findings
from patent_atlas.app.report.page import SECTIONS
from patent_atlas.app.views.changes import changes
from patent_atlas.errors import InputError

HOSTILE = '</script><img src=x onerror="window.ran=1"><b>{{ 7 * 7 }} & co'
BOXES = "found => found.map(element => element.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def opened():
    """Opens a report in an offline browser, and fails on any request or script error."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(path):
            page, faults = browser.new_page(offline=True), []
            page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
            page.on("pageerror", faults.append)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.goto(path.as_uri(), timeout=120_000)
            assert faults == []
            return page

        yield open_page
        browser.close()


@pytest.fixture(scope="module")
def sample_page(opened, sample_atlas, tmp_path_factory):
    return opened(sample_atlas.export("report", tmp_path_factory.mktemp("report") / "report.html"))


def sections(atlas, folder):
    page = html.parse(atlas.export("report", folder / "report.html"), html.HTMLParser(huge_tree=True))
    return {
        found.find("h2").text_content().lstrip("0123456789 "): " ".join(found.text_content().split())
        for found in page.iter("section")
    }


def test_the_report_opens_with_the_findings_and_has_every_section(sample_page, sample_atlas):
    assert sample_page.locator("#findings li").all_inner_texts() == findings(sample_atlas)
    assert sample_page.locator("header .notice").inner_text() == NOTICE
    assert sample_page.locator("h2").all_inner_texts()[1:] == [
        f"{at} {title}" for at, (title, _, _) in enumerate(SECTIONS, 1)
    ]
    assert "method:\N{NO-BREAK SPACE}leiden" in sample_page.locator("section").last.inner_text()


def test_every_chart_is_drawn_offline(sample_page):
    charts = sample_page.locator(".chart").all()
    assert len(charts) >= 7
    assert all(chart.locator(".point").count() for chart in charts)


def test_the_map_names_every_topic_without_overlaps(sample_page, sample_atlas):
    names = sample_page.locator("section", has_text="placed by what their texts say").locator(
        ".annotation .bg"
    )
    boxes = names.evaluate_all(BOXES)
    assert len(boxes) == len(sample_atlas.query(name="topics"))
    for a, b in combinations(boxes, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"]
            or b["bottom"] <= a["top"]
        )


def test_each_chart_fits_a_printed_page(sample_page):
    letter_width, letter_height = 718, 942
    sample_page.emulate_media(media="print")
    boxes = sample_page.locator("figure, table").evaluate_all(BOXES)
    charts = sample_page.locator("figure").evaluate_all(BOXES)
    sample_page.emulate_media(media="screen")
    assert max(box["right"] for box in boxes) - min(box["left"] for box in boxes) <= letter_width
    assert max(box["height"] for box in charts) <= letter_height


def test_a_second_import_is_reported_and_its_text_stays_text(atlas, write_csv, opened, tmp_path):
    def row(number, status, published, applicant="Acme", **more):
        given = {"number": number, "status": status, "publication_date": published, "applicants": applicant}
        return given | {"title": f"Pump {number}", "family": number} | more

    first = [
        row(f"EP100000{at}A1", status, "2020-01-01")
        for at, status in enumerate(["pending"] * 2 + ["granted"] * 2)
    ]
    atlas.add(write_csv(first, "2020.csv"))
    assert changes(atlas) is None
    second = [
        row("EP1000000B1", "granted", "2022-01-05", family="EP1000000A1"),
        row("EP1000002A1", "dead", "2020-01-01"),
        row("EP1000003A1", "granted", "2020-01-01"),
        row("EP2000001B1", "granted", "2022-01-05"),
        row("EP2000002A1", "pending", "2022-02-02", applicant="Zeta <i Works"),
    ]
    atlas.add(write_csv(second, "2022 <b>.csv"))
    found = changes(atlas)
    assert found.new["number"].to_list() == ["EP2000002A1", "EP2000001B1"]
    assert found.granted["number"].str.slice(0, 9).to_list() == ["EP1000000"]
    assert found.lapsed["number"].to_list() == ["EP1000002A1"]
    assert found.entrants.rows() == [("Zeta <i Works", 1)]

    # The readers strip markup, but an analyst can write anything into the graph.
    atlas.query(
        "MATCH (p:Patent {number: 'EP2000002A1'})-[:FILED_BY]->(a) SET p.title = $text, a.name = $text",
        params={"text": HOSTILE},
        write=True,
    )
    page = opened(atlas.export("report", tmp_path / "report.html"))
    text = page.locator("main").inner_text()
    assert (
        "added 2 patents and 1 new applicant. Among the patents already here, it shows 1 grant and 1 lapse."
        in text
    )
    assert "added 2 patents" in page.locator("#findings li").last.inner_text()
    assert page.locator("td", has_text=HOSTILE).count() == 3
    assert page.locator(".ytick", has_text=HOSTILE[:30]).count() == 2
    assert page.locator("main img, main b").count() == 0
    assert page.evaluate("window.ran") is None
    assert NOTICE not in text


def test_a_bare_atlas_gets_a_line_for_each_thing_that_it_lacks(atlas, write_csv, tmp_path):
    atlas.build(write_csv([{"number": "EP1000001A1", "title": "", "cpc": "F04B"}]))
    found = sections(atlas, tmp_path)
    assert found["Findings"].startswith("Findings The landscape holds 1 patent, with no dates.")
    assert "The files give no dates" in found["Trend"]
    assert "The files name no applicants" in found["Applicants"]
    assert "The roadmap job was skipped" in found["Roadmap"]

    atlas.exclude("EP1000001A1")
    with pytest.raises(InputError, match="holds no patents"):
        atlas.export("report", tmp_path / "empty.html")


def test_results_that_are_out_of_date_are_not_shown(atlas, write_csv, sample_rows, tmp_path):
    atlas.build(write_csv(sample_rows[:12]))
    assert "What the field is made of" in sections(atlas, tmp_path)["Topics"]
    atlas.exclude(sample_rows[0]["number"])
    found = sections(atlas, tmp_path)
    assert (
        found["Topics"]
        == "5 Topics The topics job has not run on these patents. patent-atlas analyze runs it."
    )
    assert "topic" not in found["Findings"]
    assert "1 exclusion" in found["Method"]
    assert "out of date" in found["Method"]
