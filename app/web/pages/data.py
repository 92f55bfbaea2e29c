"""Everything that makes or changes an atlas, and everything that leaves it."""

import streamlit as st

from patent_atlas.app.demo import DEMO_FOLDER, NOTICE
from patent_atlas.app.web import address, links, tasks, visit
from patent_atlas.app.web.pages import data_exports, data_files, data_jobs, data_lists, data_upload

SECTIONS = {
    "Add files": data_upload.render,
    "Files": data_files.render,
    "Thesaurus": data_lists.thesaurus,
    "Exclusions": data_lists.exclusions,
    "Analysis": data_jobs.analysis,
    "Evaluation": data_jobs.evaluation,
    "Export": data_exports.render,
}
WITHOUT_RESULTS = ("Add files", "Thesaurus", "Exclusions")


def render() -> None:
    folder = visit.atlas().folder
    if not visit.runs() and tasks.running():
        return
    names = (
        list(SECTIONS) if visit.runs() else list(WITHOUT_RESULTS if folder.exists else WITHOUT_RESULTS[:1])
    )
    if visit.read_only():
        st.caption("This app is read-only: you can look and export, and change nothing.")
    if visit.read_only() or (folder.exists and folder.settings().demo) or folder.path != visit.current().home:
        names.remove("Add files")
    if names:
        SECTIONS[address.choice("Section", "section", names, buttons=True) if len(names) > 1 else names[0]]()
    if not visit.runs() and not visit.read_only():
        _offer_sample()


def _offer_sample() -> None:
    with st.container(border=True):
        st.subheader("No files at hand?", anchor=False)
        st.write(f"Try the sample, on farm robots. It is built as a separate atlas, beside yours. {NOTICE}")
        if st.button("Open the sample", icon=":material/science:"):
            tasks.launch(
                "Building the sample", visit.current().home.with_name(DEMO_FOLDER), [tasks.Call("demo")]
            )
            links.go(links.HOME, **{address.SAMPLE: 1})
