"""What surrounds every page: the menu, the filters, the notices, and a helpful line in place of any error."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from patent_atlas.app.demo import DEMO_FOLDER, NOTICE
from patent_atlas.app.jobs import JOBS
from patent_atlas.app.web import address, filters, links, tasks, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.app.web.text import inert
from patent_atlas.errors import AtlasError, BusyError, CannotRun, ServerError
from patent_atlas.settings import PRIVATE

STYLE = Path(__file__).with_name("style.css")
CLICKS = Path(__file__).with_name("clicks.js")
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M9 22 15 8l10 13z" fill="none" '
    'stroke="#888" stroke-width="2"/><circle cx="15" cy="8" r="6" fill="#0072b2"/><circle cx="8" cy="23" r="7" '
    'fill="#e69f00"/><circle cx="25" cy="21" r="5" fill="#009e73"/></svg>'
)
WATCH_SECONDS = 15
WAIT_SECONDS = 2


def draw(home: Path, *, read_only: bool = False) -> None:
    # No icons: Streamlit would fetch the page's from Google, for the browser's tab.
    pages = {
        name: st.Page(
            partial(_page, name),
            title=name.capitalize(),
            url_path=name,
            default=name == links.HOME,
        )
        for name in links.PAGES
    }
    st.session_state["pages"] = pages
    groups = {
        entry.group: [pages[n] for n, e in links.PAGES.items() if e.group == entry.group]
        for entry in links.PAGES.values()
    }
    page = st.navigation(groups, position="top")
    st.set_page_config(f"{page.title} · Patent Atlas", ICON, layout="wide")
    st.logo(ICON)
    st.html(STYLE)
    with st.sidebar:
        st.html(f"<script>{CLICKS.read_text('utf-8')}</script>", unsafe_allow_javascript=True)
    address.carry_over(page.title)
    sample = address.get(address.SAMPLE) and not read_only
    visit.begin(home.with_name(DEMO_FOLDER) if sample else home, home=home, read_only=read_only)
    page.run()


def _page(name: str) -> None:
    if name != "patent":
        st.title(name.capitalize(), anchor=False)
    # Fixed places, so that a notice that comes or goes doesn't make the browser draw the page anew.
    notices, body = st.container(), st.container()
    ready = False
    with notices, _explained():
        tasks.show(name)
        _which_atlas()
        ready = _prepare(name)
    if ready or name == "data":
        with body, _explained():
            import_module(f"patent_atlas.app.web.pages.{name}").render()
    with st.sidebar:
        _watch()


def _prepare(name: str) -> bool:
    """Read the runs and apply the filters. False if there is nothing for the page to show."""
    now, entry = visit.current(), links.PAGES[name]
    if tasks.running() and not tasks.had_results():
        return False
    if now.atlas.folder.exists:
        with st.spinner("Starting Neo4j…"), now.atlas.reading():
            now.runs = now.atlas.runs()
    if not now.runs or not visit.read(filters.facets).patents:
        if name == links.HOME:
            links.go("data")
        if name != "data":
            st.info("This atlas has no patents yet.", icon=":material/info:")
            links.link("data", "Add files on the Data page", ":material/database:")
        return False
    now.patents = filters.show(applied=entry.filtered)
    if (
        old := [job for job in JOBS if job in now.runs and now.runs[job].out_of_date]
    ) and not tasks.running():
        st.warning(
            f"Out of date: the atlas has changed since these jobs ran: {', '.join(old)}.",
            icon=":material/update:",
        )
        _offer_analysis("out of date")
    if now.patents == []:
        st.info(
            "No patent passes these filters. Widen or clear them in the sidebar.",
            icon=":material/filter_alt_off:",
        )
    return now.patents != []


def _which_atlas() -> None:
    now = visit.current()
    folder = now.atlas.folder
    borrowed = folder.path != now.home
    if borrowed or (folder.exists and folder.settings().demo):
        with st.container(horizontal=True, vertical_alignment="center", key="sample-notice"):
            st.caption(f":material/science: {NOTICE}", width="content")
            if borrowed and st.button("Back to your own atlas", type="tertiary", icon=":material/undo:"):
                st.query_params.clear()
                st.session_state["carried"] = {}
                links.go("data")


def _offer_analysis(key: str) -> None:
    if not visit.read_only() and not tasks.running() and st.button("Analyze now", key=key, type="primary"):
        tasks.start("Analyzing", Call("analyze"))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BusyError:
        st.info(
            "New results are being written. This page returns when they are whole.",
            icon=":material/hourglass:",
        )
        if not tasks.running():
            _await_write()
    except visit.NotRun as reason:
        st.info(inert(str(reason)), icon=":material/info:")
        _offer_analysis("not run")
    except CannotRun as reason:
        st.info(inert(str(reason)), icon=":material/info:")
    except ServerError as error:
        st.error(inert(f"The database did not answer. {error}"), icon=":material/database_off:")
        st.button("Try again")
    except AtlasError as error:
        st.error(inert(str(error)), icon=":material/error:")
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        st.error(
            "This page met a fault in Patent Atlas. The atlas is unharmed, and the terminal has the details.",
            icon=":material/bug_report:",
        )


@st.fragment(run_every=WAIT_SECONDS)
def _await_write() -> None:
    """A first call comes from the page that has just failed, and only the later ones from the clock."""
    if st.session_state.get("waiting") is visit.current():
        st.rerun()
    st.session_state["waiting"] = visit.current()


@st.fragment(run_every=WATCH_SECONDS)
def _watch() -> None:
    """Redraw after another command's work. Asking also keeps the server alive, but never starts it."""
    now = visit.current()
    if st.session_state.get("watching") is not now:
        st.session_state["watching"] = now
        return
    with suppress(AtlasError):
        reachable = now.atlas.folder.settings().server != PRIVATE or now.atlas.workspace.server.running()
        if reachable and not tasks.running() and now.atlas.runs() != now.runs:
            st.rerun()
