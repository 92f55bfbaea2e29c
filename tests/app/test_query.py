import csv
import io
import json
import subprocess
import sys
from datetime import date

import polars as pl
import pytest
from typer.testing import CliRunner

from patent_atlas.app.cli import cli
from patent_atlas.app.cli.output import print_rows
from patent_atlas.errors import BusyError, InputError, QueryError
from patent_atlas.graph.cookbook.recipes import recipe, recipes

AWKWARD = ["=1+1", " @home", "[bold]x[/bold]", "a\x1b[2Jb\x9b", 'say "储氢",\nthen', "word " * 60 + "end"]


@pytest.fixture
def run(sample_atlas):
    def invoke(*arguments, stdin=None):
        where = ["--atlas", str(sample_atlas.folder.path)]
        return CliRunner().invoke(cli, ["query", *arguments, *where], input=stdin, catch_exceptions=False)

    return invoke


def printed(capsys, format, columns, rows):
    print_rows(columns, rows, format)
    return capsys.readouterr().out


def test_csv_has_no_formula_and_keeps_negative_numbers(capsys):
    text = printed(capsys, "csv", ["text", "n"], [(value, -1) for value in AWKWARD])
    cells = ["'=1+1", "' @home", AWKWARD[2], "a [2Jb ", *AWKWARD[4:]]
    assert list(csv.reader(io.StringIO(text))) == [["text", "n"], *([cell, "-1"] for cell in cells)]


def test_json_keeps_text_exactly_and_prints_no_control_character(capsys):
    text = printed(capsys, "json", ["text"], [(value,) for value in AWKWARD])
    assert [row["text"] for row in json.loads(text)] == AWKWARD
    assert not {"\x1b", "\x9b"} & set(text)
    assert json.loads(printed(capsys, "json", ["text"], [])) == []


def test_a_piped_table_is_aligned_whole_and_inert(capsys):
    assert printed(
        capsys, "table", ["name", "n"], [("储氢", 1), ("pumps", 20.5), (None, None)]
    ).splitlines() == [
        "name      n",
        "-----  ----",
        "储氢      1",
        "pumps  20.5",
        "",
    ]
    lines = printed(capsys, "table", ["text"], [(value,) for value in AWKWARD]).splitlines()
    assert lines[4:] == [AWKWARD[2], "a [2Jb", 'say "储氢", then', AWKWARD[5]]


def test_a_table_wraps_to_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = printed(capsys, "table", ["n", "text"], [(1, AWKWARD[5])]).splitlines()
    assert max(map(len, lines)) == 40
    assert " ".join(lines[2:]).split() == ["1", *AWKWARD[5].split()]


def test_a_recipe_answers_alike_by_name_from_a_file_and_from_stdin(run, tmp_path):
    options = ["--param", "limit=2", "--format", "json"]
    text = run("--list", "--name", "leading-applicants").stdout
    (file := tmp_path / "query.cypher").write_text(text, "utf-8-sig")
    by_name = run("--name", "leading-applicants", *options).stdout
    assert len(json.loads(by_name)) == 2
    assert run("--file", str(file), *options).stdout == run(*options, stdin=text).stdout == by_name


def test_parameters_are_json_or_else_text(run):
    given = ["a=7", 'b="7"', "c=[1]", "d=x=') DELETE", "e=NaN"]
    done = run("RETURN [$a, $b, $c, $d, $e] AS all", "--format=json", *(f"--param={pair}" for pair in given))
    assert json.loads(done.stdout) == [{"all": [7, "7", [1], "x=') DELETE", "NaN"]}]


def test_wrong_usage_exits_with_2_and_the_list_has_every_recipe(run):
    assert run("RETURN 1", "--name", "topics").exit_code == run("RETURN 1", "--param", "x").exit_code == 2
    assert [row["name"] for row in json.loads(run("--list", "--format", "json").stdout)] == list(recipes())


def test_the_command_imports_nothing_heavy(sample_atlas):
    script = (
        "import sys; from patent_atlas.app.cli import cli; cli(standalone_mode=False); "
        "print({'polars', 'pandas', 'scipy', 'sklearn', 'spacy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "query", "--name", "topics", "--atlas", sample_atlas.folder.path]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("set()\n")


def test_a_frame_has_real_types(sample_atlas):
    frame = sample_atlas.query(
        "UNWIND [[1, 1, []], [2.5, 'a', ['x']]] AS row MATCH (y:Year {year: 2015}) "
        "RETURN row[0] AS number, row[1] AS mixed, row[2] AS list, date('2020-05-01') AS day, y, null AS nothing"
    )
    assert frame.drop("y").rows() == [
        (1, "1", [], date(2020, 5, 1), None),
        (2.5, "a", ["x"], date(2020, 5, 1), None),
    ]
    assert frame.schema["list"] == pl.List(pl.String)
    assert frame["y"].struct.fields == ["complete", "coverage", "year"]
    assert sample_atlas.query("MATCH (p:Patent {number: ''}) RETURN p.year AS year").columns == ["year"]


def test_a_recipe_takes_a_topics_name_and_any_spelling_of_a_member(sample_atlas):
    [(topic, name)] = sample_atlas.query(name="topics").select("topic", "name").tail(1).rows()
    by_name, by_id = (sample_atlas.query(name="topic-patents", params={"topic": t}) for t in (name, topic))
    assert by_name.equals(by_id)
    assert by_id.height
    member, patent = (
        sample_atlas.table("publications")
        .filter(pl.col("number") != pl.col("patent"))["number", "patent"]
        .row(0)
    )
    spelled = f"{member[:2].lower()} {member[2:]}"
    assert set(sample_atlas.query(name="family", params={"number": spelled})["patent"]) == {patent}
    with pytest.raises(InputError, match="no publication"):
        sample_atlas.query(name="family", params={"number": "US1B2"})


def test_only_write_writes_and_it_takes_the_lock(atlas, write_csv, steps):
    atlas.add(write_csv([{"applicants": "Acme"}]))
    note = "MATCH (p:Patent) SET p.note = $note RETURN p.note"
    with pytest.raises(QueryError, match="--write"):
        atlas.query(note, params={"note": "mine"})
    with atlas.folder.locked("build"), pytest.raises(BusyError):
        atlas.query(note, params={"note": "mine"}, write=True)
    done = CliRunner().invoke(
        cli, ["query", note, "--param=note=mine", "--write", f"--atlas={atlas.folder.path}"]
    )
    assert done.stderr == "Properties set: 1.\n"
    assert atlas.query("MATCH (p:Patent) RETURN p.note").item() == "mine"

    assert atlas.query(name="topics").is_empty()
    assert any(f"The {recipe('topics').job} job has not run" in step for step in steps)
