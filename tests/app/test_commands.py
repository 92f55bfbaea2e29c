import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from patent_atlas import Atlas
from patent_atlas.app.cli import cli
from patent_atlas.app.demo import SAMPLE, build_demo
from patent_atlas.app.folder import new_settings
from patent_atlas.errors import InputError


def run(atlas, *arguments):
    done = CliRunner().invoke(cli, [*map(str, arguments), "--atlas", str(atlas.folder.path)])
    assert done.exit_code == 0, done.exception
    return done.stdout


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["status"], 1, "Make one with `patent-atlas build FILE`"),
        (["build", "missing.csv"], 1, "There is no file or folder missing.csv"),
        (["build", "any.csv", "--column", "number"], 2, "is not NAME=VALUE"),
        (["exclude"], 2, "Name a number"),
    ],
)
def test_an_error_is_one_message_with_its_exit_code_and_leaves_nothing(tmp_path, arguments, code, message):
    command = [sys.executable, "-c", "from patent_atlas.app.cli import main; main()", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_help_loads_no_heavy_library():
    code = "import sys, patent_atlas.app.cli; print({'neo4j', 'numpy', 'polars', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_add_reports_what_it_read_and_what_is_next(atlas, tmp_path):
    (file := tmp_path / "mine.csv").write_text("Ours,title\nXX1A1,Coolant pump\n,Relief valve\n")
    printed = run(atlas, "add", file, "--column", "number=Ours")
    for expected in ("from Ours", "line 3", "1 publication of 1 patent", "patent-atlas analyze"):
        assert expected in printed
    assert "line 3" in run(atlas, "status", "--imports")
    assert "0 patents" in run(atlas, "remove", file)


def test_status_shows_how_to_connect_without_the_password(sample_atlas):
    printed, address = run(sample_atlas, "status"), sample_atlas.start()
    assert address.uri in printed
    assert address.password not in printed


def test_evaluate_prints_json(sample_atlas):
    assert all(json.loads(run(sample_atlas, "evaluate", "roadmap", "--format", "json"))["roadmap"].values())


def test_the_sample_never_mixes_with_other_patents(tmp_path, write_csv):
    own, demo = Atlas(tmp_path / "own"), Atlas(tmp_path / "demo")
    own.folder.create(new_settings())
    demo.folder.create(new_settings(demo=True))
    with pytest.raises(InputError, match="must not mix"):
        build_demo(own)
    with pytest.raises(InputError, match="must not mix"):
        demo.add(SAMPLE, write_csv([{"title": "Pump"}]))
