import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from patent_atlas.app.cli import cli

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
GENERATOR = runpy.run_path(str(DOCS / "generate.py"))


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", GENERATOR["PAGES"])
def test_a_generated_page_is_current(name):
    assert (DOCS / name).read_text("utf-8") == GENERATOR["page"](name), "Run python docs/generate.py"


def test_the_cypher_examples_run(sample_atlas):
    """The cookbook's have tests of their own."""
    pages = [page for page in [ROOT / "README.md", *DOCS.rglob("*.md")] if page.name != "cookbook.md"]
    queries = [query for page in pages for query in examples(page, "cypher")]
    assert queries
    for query in queries:
        assert sample_atlas.query(query).columns, query


def test_the_query_and_export_examples_run(sample_atlas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scripts = examples(DOCS / "cookbook.md", "sh") + examples(DOCS / "bi-tools.md", "sh")
    for line in "".join(scripts).splitlines():
        done = CliRunner().invoke(cli, [*shlex.split(line)[1:], "--atlas", str(sample_atlas.folder.path)])
        assert (done.exit_code, done.exception) == (0, None), line
    first, second = (
        duckdb.connect().execute(sql).fetchall() for sql in examples(DOCS / "bi-tools.md", "sql")
    )
    assert first[0][:2] == sample_atlas.query(name="leading-applicants").row(0)[:2]
    assert second


def test_the_python_page_runs_as_a_plain_script(empty_database, write_csv, sample_rows):
    folder = write_csv(sample_rows).parent
    (folder / "script.py").write_text("".join(examples(DOCS / "python.md", "python")), "utf-8")
    done = subprocess.run([sys.executable, "script.py"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "The query was refused" in done.stdout
    assert (folder / "terms.graphml").exists()
