import zipfile
from pathlib import Path

import pytest

from patent_atlas import Atlas, AtlasError
from patent_atlas.errors import BusyError, InputError, ServerError

NOTES = """
MATCH (p:Patent) WITH p ORDER BY p.number LIMIT 1
SET p:`Watch ``list`, p.note = '重要', p.scores = [1.5, 2.0], p.none = []
CREATE (p)-[:`SEEN BY` {on: date('2024-02-29'), took: duration('P1M2DT3.5S')}]->({
    zoned: datetime('2024-10-27T02:30:00.123456789+01:00[Europe/Berlin]'), offset: datetime('2024-07-01T10:00+05:30'),
    local: localdatetime('2024-07-01T10:00'), clock: time('10:00+02:00'), days: [date('1999-01-01')],
    place: point({latitude: 1, longitude: 2}), spot: point({x: 1, y: 2, z: 3})})
"""


@pytest.fixture
def backup(atlas, write_csv, sample_rows, empty_database, tmp_path):
    atlas.add(write_csv(sample_rows[:12]), seed=5)
    atlas.folder.thesaurus_file.write_text("label,replace by\ndrone,aircraft\n")
    atlas.analyze("terms", "vectors")
    empty_database.write(NOTES)
    return atlas.backup(tmp_path / "backup.zip")


def test_a_backup_moves_an_atlas_whole_to_a_private_server(atlas, backup, graph_of, tmp_path, monkeypatch):
    original, password = graph_of(atlas), atlas.start().password
    with zipfile.ZipFile(backup) as archive:
        assert not any(password.encode() in archive.read(name) for name in archive.namelist())
    monkeypatch.delenv("NEO4J_URI")
    with Atlas(tmp_path / "专利 restored") as restored:
        try:
            status = restored.restore(backup)
            assert graph_of(restored) == original
            assert (status.settings.server, status.settings.seed) == ("private", 5)
            assert "aircraft" in restored.folder.thesaurus_file.read_text()
            assert not restored.query(name="search", params={"words": "robot"}).is_empty()
            assert status.contents.pending_jobs[0] == "topics"
        finally:
            restored.stop()


def test_an_interrupted_restore_is_unreadable_until_it_is_run_again(
    atlas, backup, graph_of, empty_database, tmp_path
):
    original = graph_of(atlas)
    empty_database.write("MATCH (n) DETACH DELETE n")

    def interrupt(step, done=0, total=None):
        if step == "Restoring" and done == total - 1:
            raise KeyboardInterrupt

    with Atlas(tmp_path / "new", progress=interrupt) as stopped, pytest.raises(KeyboardInterrupt):
        stopped.restore(backup)
    with Atlas(tmp_path / "new") as restored:
        with pytest.raises(BusyError, match="restore"):
            restored.query("RETURN 1")
        restored.restore(backup)
        assert graph_of(restored) == original


def test_nothing_is_overwritten_and_damage_is_named(atlas, backup, empty_database, tmp_path):
    with pytest.raises(InputError, match="is an atlas already"):
        atlas.restore(backup)
    with pytest.raises(InputError, match="is not a backup"):
        atlas.backup(atlas.folder.thesaurus_file)
    with zipfile.ZipFile(zipped := tmp_path / "folder.zip", "w") as archive:
        archive.write(atlas.folder.settings_file, "atlas.toml")
    with pytest.raises(InputError, match="is not a backup"):
        atlas.backup(zipped)
    empty_database.write("MATCH (n) DETACH DELETE n")
    empty_database.write("CREATE (:Customer)")
    content = backup.read_bytes()
    (tmp_path / "bad.zip").write_bytes(content[:2000] + bytes(50) + content[2050:])
    with Atlas(tmp_path / "new") as new:
        with pytest.raises(ServerError, match="holds data"):
            new.restore(backup)
        with pytest.raises(AtlasError, match="damaged"):
            new.restore(tmp_path / "bad.zip")
        assert not new.folder.path.exists()


def test_an_atlas_of_format_1_opens_whole(atlas):
    """Eight of the sample's patents, analysed, with a thesaurus line, an exclusion and a note. Never remake it."""
    contents = atlas.restore(Path(__file__).with_name("format-1.zip")).contents
    assert (contents.patents, [source.name for source in contents.sources]) == (8, ["nine.csv"])
    assert atlas.query(name="topics")["patents"].sum() == 8
    atlas.exclude(undo=True)
    assert atlas.analyze().contents.patents == 9
    assert atlas.query("MATCH (p:Patent) RETURN collect(p.note)").item().to_list() == ["Read this first"]
    assert (
        atlas.query("MATCH (t:Term) WHERE t.name IN ['drone', 'aircraft'] RETURN t.name").item() == "aircraft"
    )
