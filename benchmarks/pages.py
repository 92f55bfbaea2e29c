"""Times the app's pages in headless Chromium, from the move to a page until it is painted."""

import shutil
import subprocess
import time
from pathlib import Path

from measuring import PATENT_ATLAS
from playwright.sync_api import Page, sync_playwright

from patent_atlas.app.web.links import HOME, PAGES

PATIENCE = 300_000
# A page is whole when the script has ended, nothing of the last page is left, and every chart has its plot.
DRAWN = """title => document.title.startsWith(title)
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(c => c.querySelector('.main-svg'))"""
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def page_seconds(folder: Path, number: str) -> list[dict[str, float]]:
    """For a first and a second round of all the pages. `number` is the patent to show."""
    command = [PATENT_ATLAS, "app", "--no-browser", "--port", "0", "--atlas", folder]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **quiet) as app, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            page.set_default_timeout(PATIENCE)
            page.goto(f"{app.stdout.readline().strip()}/data")
            page.wait_for_function(DRAWN, arg="Data")
            queries = {"patent": f"?number={number}", "search": "?words=control"}
            return [{name: _visit(page, name, queries.get(name, "")) for name in PAGES} for _ in range(2)]
        finally:
            app.terminate()


def _visit(page: Page, name: str, query: str) -> float:
    began = time.perf_counter()
    move = "path => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
    page.evaluate(move, "/" if name == HOME else f"/{name}{query}")
    page.wait_for_function(DRAWN, arg=name.capitalize())
    page.evaluate(PAINTED)
    seconds = time.perf_counter() - began
    if page.get_by_test_id("stAlertContentError").count():
        raise SystemExit(f"The {name} page failed.")
    return seconds
