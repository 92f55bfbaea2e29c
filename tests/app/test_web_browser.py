"""The app as `patent-atlas app` serves it, in headless Chromium."""

import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import polars as pl
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from patent_atlas.app.web.server import PASSWORD

PATIENCE = 90_000
COMMAND = [sys.executable, "-c", "from patent_atlas.app.cli import main; main()", "app", "--no-browser"]
MARKUP = "**Bold** [a](/b) :red[c] $d$ :smile: www.example.invalid a->b"


@contextmanager
def served(folder, *options, **environment):
    command = [*COMMAND, "--atlas", str(folder), "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("The browser tests need `chromium` on the PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """No test's page may ask another site for anything, or try to."""
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE)
        page, outside = context.new_page(), []
        page.on("request", lambda r: urlsplit(r.url).hostname in (None, "127.0.0.1") or outside.append(r.url))
        page.on("console", lambda m: "Content Security Policy" in m.text and outside.append(m.text))
        yield page
        assert not outside


@pytest.fixture(scope="module")
def server(sample_atlas):
    with served(sample_atlas.folder.path) as found:
        yield found


@pytest.fixture
def url(server):
    return server[0]


def settled(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def choose(page, label, option):
    page.get_by_role("combobox", name=re.compile(f"{label}$")).click()
    page.get_by_role("option", name=option).first.click()


def click_mark(page, mark):
    """Plotly listens on a layer above its marks."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2, steps=3)
    page.locator(".hovertext").first.wait_for()
    page.mouse.click(x, y)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def test_an_upload_becomes_a_finished_atlas(page, atlas, sample_rows, tmp_path):
    rows = pl.DataFrame([sample_rows[0] | {"title": MARKUP}, *sample_rows[1:25]])
    rows.rename({"title": "Overskrift"}).write_csv(export := tmp_path / "export.csv")
    with served(atlas.folder.path) as (url, _):
        page.goto(url)
        page.locator("input[type=file]").set_input_files(export)
        choose(page, "Title", "Overskrift")
        page.get_by_role("button", name="Build").click()
        expect(page.get_by_text("You can reload")).to_be_visible()
        page.reload()
        expect(page.get_by_text("You can reload")).to_be_visible()
        expect(page.get_by_text("Finished: Building from export.csv")).to_be_visible(timeout=5 * PATIENCE)
        expect(page.get_by_text("Read as CSV: 25 rows, with")).to_be_visible()
        assert atlas.runs()["topics"].state == "finished"

        page.goto(f"{url}/search?by=Number&numbers={rows['number'][0]}")
        link = page.locator("[class*=st-key-hit-] a")
        assert link.inner_text().replace("\u2060", "") == MARKUP
        link.click()
        expect(page.locator("h2.atlas-title")).to_have_text(MARKUP)


def test_a_topic_opens_to_a_patent_and_its_sentence(page, url):
    page.goto(f"{url}/topics?topic=2")
    hit = page.locator("[class*=st-key-hit-]").first
    title, sentence = hit.locator("a").inner_text(), hit.locator(".atlas-text").last.inner_text()
    hit.locator("a").click()
    expect(page.locator("h2.atlas-title")).to_have_text(title)
    expect(page.locator(".atlas-lit mark").first).to_be_visible()
    assert sentence.strip("…") in "".join(page.locator(".atlas-lit").all_text_contents())


def test_a_node_is_inspected_and_expanded(page, url):
    page.goto(f"{url}/graph?node=Topic:1&without=CPC&without=IPC")
    expect(page.get_by_text("15 nodes and")).to_be_visible()
    click_mark(page, page.locator(".scatterlayer .trace:has(.textpoint) .point").last)
    expect(page).to_have_url(re.compile("at="))
    settled(page)
    page.get_by_role("button", name="Expand").click()
    grown = page.get_by_text(re.compile(r"^(1[6-9]|2\d) nodes and"))
    expect(grown).to_be_visible()
    page.reload()
    expect(grown).to_be_visible()


def test_a_query_is_answered_and_downloaded_and_a_write_refused(page, url, sample_atlas):
    query = "MATCH (t:Topic) RETURN t.id AS id, t.name AS name ORDER BY id LIMIT 3"
    page.goto(f"{url}/cypher?mode=Editor")
    page.get_by_role("textbox", name="Cypher").fill(query)
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("3 rows.")).to_be_visible()
    settled(page)
    table = pl.read_csv(
        io.BytesIO(downloaded(page, page.get_by_test_id("stDownloadButton").get_by_role("button")))
    )
    assert table.equals(sample_atlas.query(query))

    page.get_by_role("textbox", name="Cypher").fill("CREATE (:Intruder)")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("The query was not answered.")).to_be_visible()
    assert sample_atlas.query("MATCH (n:Intruder) RETURN n").is_empty()


def test_a_filter_follows_the_menu_and_a_bar_opens_and_downloads(page, url):
    page.goto(f"{url}/cypher")
    choose(page, "Status", "granted")
    expect(page.get_by_text("pass the filters").first).to_be_visible()
    page.get_by_text("Explore", exact=True).last.click()
    page.get_by_role("menuitem", name="Search").click()
    expect(page).to_have_url(f"{url}/search?only_status=granted")
    page.get_by_role("textbox", name="Words").fill("robot")
    page.keyboard.press("Enter")
    click_mark(page, page.locator(".js-plotly-plot").nth(1).locator(".bars .point").first)
    expect(page.get_by_text("Found, within")).to_be_visible()
    assert downloaded(page, page.get_by_role("button", name="PNG").first).startswith(b"\x89PNG")
    page.reload()
    expect(page.get_by_text("Found, within")).to_be_visible()


def test_it_listens_on_loopback_only_and_answers_no_other_site(server):
    url, process = server
    with httpx.Client(trust_env=False, timeout=None) as client:
        assert client.get(url).status_code == 200
        assert client.get(url, headers={"Host": "other.invalid"}).status_code == 403
        assert client.get(url, headers={"Origin": "http://other.invalid"}).status_code == 403
    connections = psutil.Process(process.pid).net_connections()
    assert {end.ip for found in connections for end in (found.laddr, found.raddr) if end} == {"127.0.0.1"}


def test_another_address_needs_a_password(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != PASSWORD}
    ended = subprocess.run(
        [*COMMAND, "--host", "0.0.0.0"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert ended.returncode == 1 and PASSWORD in ended.stderr


def test_a_password_guards_everything_and_is_asked_once(page, sample_atlas):
    with served(sample_atlas.folder.path, "--read-only", **{PASSWORD: "sésame"}) as (url, _):
        upgrade = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "A" * 22 + "==",
        }
        with httpx.Client(base_url=url, trust_env=False, timeout=None) as client:
            assert client.get("/media/any.csv").status_code == 401
            assert client.get("/_stcore/stream", headers=upgrade).status_code == 403
        page.goto(f"{url}/data?section=Export")
        for attempt, outcome in (("guess", "not the password"), ("sésame", "This app is read-only")):
            page.get_by_label("Password").fill(attempt)
            page.get_by_role("button", name="Sign in").click()
            expect(page.get_by_text(outcome)).to_be_visible()
        page.reload()
        expect(page.get_by_text("An export holds the whole atlas")).to_be_visible()
