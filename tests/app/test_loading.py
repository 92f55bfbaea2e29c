import shutil

import pytest

from patent_atlas import Atlas, AtlasError
from patent_atlas.app.thesaurus import read_thesaurus
from patent_atlas.errors import BusyError, InputError, ServerError

PARSING = "Parsing and embedding"
PUMP = {
    "number": "XX1A1",
    "title": "Coolant pump",
    "abstract": "The coolant pump drives an impeller. A cold plate cools the battery pack.",
    "applicants": "Aldous Pumps Ltd",
    "family": "70000001",
    "cpc": "F04D13/06",
    "filing_date": "2015-03-01",
}
VALVE = {
    "number": "XX2A1",
    "title": "Relief valve",
    "abstract": "A spring closes the relief valve. The chill plate cools the battery pack.",
    "applicants": "Brenner Valves",
    "family": "8",
    "cpc": "F16K17/04",
    "filing_date": "2016-03-01",
}


def column(atlas, cypher):
    with atlas.reading() as database:
        return sorted(value for (value,) in database.read(cypher))


def numbers(atlas):
    return column(atlas, "MATCH (p:Patent) RETURN p.number")


def test_a_second_file_extends_the_graph_and_only_its_texts_are_parsed(atlas, write_csv, steps):
    atlas.add(write_csv([PUMP]))
    summary = atlas.add(write_csv([PUMP, VALVE], "more.csv"))
    assert (summary.contents.size, steps[PARSING]) == ("2 publications of 2 patents", 1)
    assert any("Adding to" in step and "1 publication of 1 patent" in step for step in steps)
    assert "coolant pump|drive|impeller" in column(atlas, "MATCH (:Patent)-[:STATES]->(s) RETURN s.id")


def test_building_again_parses_and_changes_nothing(atlas, write_csv, sample_rows, steps):
    file = write_csv(sample_rows)
    assert atlas.build(file).changed
    runs = atlas.runs()
    steps.clear()
    assert not atlas.build(file).changed
    assert PARSING not in steps
    assert atlas.runs() == runs


def test_one_file_or_three_shuffled_give_the_same_graph(
    atlas, write_csv, sample_rows, graph_of, empty_database
):
    atlas.build(write_csv(sample_rows))
    whole = graph_of(atlas)
    empty_database.write("MATCH (n) DETACH DELETE n")
    for part in (2, 0, 1):
        atlas.add(write_csv(sample_rows[part::3][::-1], f"part-{part}.csv"))
    atlas.analyze()
    assert graph_of(atlas) == whole


def test_removing_a_file_equals_never_having_added_it(atlas, write_csv, sample_rows, graph_of):
    atlas.build(write_csv(sample_rows[:40]))
    before = graph_of(atlas)
    later = write_csv(sample_rows[35:], "later.csv")
    atlas.build(later)
    assert graph_of(atlas) != before
    later.unlink()
    assert "topics" in atlas.remove("later.csv").contents.pending_jobs
    atlas.analyze()
    assert graph_of(atlas) == before
    assert column(atlas, "MATCH (r:Record) RETURN count(r)") == [40]


def test_two_files_of_one_name_are_both_kept_and_told_apart(atlas, write_csv):
    first = write_csv([PUMP])
    atlas.add(first)
    atlas.add(write_csv([VALVE]))
    with pytest.raises(InputError, match=r"Several files named patents\.csv"):
        atlas.remove("patents.csv")
    atlas.remove(first)
    with pytest.raises(InputError, match="as it is now, is not in this atlas"):
        atlas.remove(first)
    assert numbers(atlas) == ["XX2A1"]


def test_reading_a_file_again_with_another_column_replaces_it(atlas, write_csv):
    file = write_csv([PUMP | {"Firm": "Corvo Hydraulics"}])
    atlas.add(file)
    summary = atlas.add(file, columns={"applicants": "Firm"})
    assert [found.outcome for found in summary.imports] == ["read again"]
    assert column(atlas, "MATCH (a:Applicant) RETURN a.name") == ["Corvo Hydraulics"]
    assert atlas.folder.settings().columns == {"applicants": "Firm"}


def test_a_thesaurus_with_half_a_header_is_refused(tmp_path):
    (path := tmp_path / "thesaurus.csv").write_text("term,replace by\nchill plate,cold plate\n")
    with pytest.raises(InputError, match="no column named `label`"):
        read_thesaurus(path)


def test_a_thesaurus_line_applies_without_parsing_and_deleting_it_undoes_it(
    atlas, write_csv, graph_of, steps
):
    atlas.add(write_csv([PUMP, VALVE]))
    atlas.analyze("terms")
    before = graph_of(atlas)
    steps.clear()
    lines = "Label;Replace by\nChill plates;cold plate\nimpeller;\nBrenner Valves;Aldous Pumps Ltd\n"
    atlas.folder.thesaurus_file.write_text(lines)
    atlas.analyze("terms")
    assert (
        column(atlas, "MATCH (:Patent)-[:STATES]->(s {action: 'cool'}) RETURN s.subject")
        == ["cold plate"] * 2
    )
    assert not {"impeller", "chill plate"} & set(column(atlas, "MATCH (t:Term) RETURN t.name"))
    assert column(atlas, "MATCH (a:Applicant) RETURN a.name") == ["Aldous Pumps Ltd"]
    atlas.folder.thesaurus_file.write_text("label,replace by\n")
    atlas.analyze("terms")
    assert graph_of(atlas) == before
    assert PARSING not in steps


def test_exclusions_survive_an_add_and_can_be_undone(atlas, write_csv, steps):
    atlas.add(write_csv([PUMP, VALVE]))
    atlas.folder.exclusions_file.write_text("Kind;Checked by;Value\nclass;QA;A63F\n")
    atlas.exclude(classes=["f16k"])
    assert "class,A63F,,QA" in atlas.folder.exclusions_file.read_text()
    atlas.add(write_csv([VALVE | {"number": "XX3A1", "family": "9"}], "next.csv"))
    assert numbers(atlas) == ["XX1A1"]
    atlas.exclude("xx 1")
    assert numbers(atlas) == []
    steps.clear()
    atlas.exclude("XX1A1", undo=True)
    assert numbers(atlas) == ["XX1A1"]
    atlas.exclude(undo=True)
    assert numbers(atlas) == ["XX1A1", "XX2A1", "XX3A1"]
    assert PARSING not in steps
    with pytest.raises(InputError, match="no publication XX99"):
        atlas.exclude("XX99")


def test_notes_survive_the_joining_of_two_families(atlas, write_csv, empty_database):
    atlas.add(write_csv([PUMP, VALVE]))
    empty_database.write("MATCH (p:Patent) SET p.note = 'about ' + p.number")
    summary = atlas.add(write_csv([VALVE | {"family": "70000001"}], "bridge.csv"))
    assert (summary.contents.patents, summary.contents.retired) == (1, {"Patent": 1})
    atlas.remove("bridge.csv")
    assert column(atlas, "MATCH (p:Patent) RETURN p.note") == ["about XX1A1", "about XX2A1"]


def test_a_file_with_no_patents_changes_nothing(atlas, tmp_path):
    (tmp_path / "shopping.csv").write_text("item,price\nmilk,2\n")
    with pytest.raises(InputError, match=r"shopping\.csv"):
        atlas.build(tmp_path / "shopping.csv")
    assert not atlas.folder.path.exists()


def test_a_second_writer_is_refused_by_name(atlas, write_csv):
    atlas.add(write_csv([PUMP]))
    with atlas.folder.locked("analyze"), pytest.raises(BusyError, match="patent-atlas analyze"):
        atlas.add(write_csv([VALVE]))


def test_a_database_is_never_shared_with_another_atlas_or_a_copy(atlas, write_csv, tmp_path):
    atlas.add(write_csv([PUMP]))
    shutil.copytree(atlas.folder.path, tmp_path / "copy")
    for folder, reason in (("other", "holds another atlas"), ("copy", "is a copy of")):
        with Atlas(tmp_path / folder) as other, pytest.raises(AtlasError, match=reason):
            other.add(write_csv([VALVE]))
    assert numbers(atlas) == ["XX1A1"]


def test_a_database_with_somebody_elses_patents_is_left_alone(atlas, write_csv, empty_database):
    empty_database.write("CREATE (:Patent {number: 'theirs'})")
    with pytest.raises(ServerError, match="Patent nodes that Patent Atlas didn't write"):
        atlas.add(write_csv([PUMP]))
    assert empty_database.read("MATCH (n) RETURN properties(n)") == [[{"number": "theirs"}]]


def test_a_newer_format_is_refused(atlas, write_csv):
    atlas.add(write_csv([PUMP]))
    file = atlas.folder.settings_file
    file.write_text(file.read_text().replace("format = 1", "format = 2"))
    with pytest.raises(InputError, match="has format 2"):
        atlas.status()


def test_two_files_that_each_number_their_families_from_one_stay_apart(atlas, write_csv):
    atlas.add(
        write_csv([PUMP | {"family": "1"}], "pumps.csv"), write_csv([VALVE | {"family": "1"}], "valves.csv")
    )
    assert numbers(atlas) == ["XX1A1", "XX2A1"]


def test_a_file_keeps_the_reading_that_it_was_given(atlas, write_csv):
    file = write_csv([PUMP | {"filing_date": "03/04/2015"}])
    atlas.add(file, dates="day-first")
    assert not atlas.add(file.parent).changed
    assert column(atlas, "MATCH (p:Patent) RETURN toString(p.date)") == ["2015-04-03"]


def test_removing_the_last_file_frees_the_language(atlas, write_csv):
    atlas.add(chinese := write_csv([{"title": "储氢合金", "abstract": "一种储氢装置，包括储氢罐和换热器。"}]))
    with pytest.raises(InputError, match="fixed at its first build"):
        atlas.add(write_csv([PUMP]), language="en")
    atlas.remove(chinese)
    atlas.add(write_csv([PUMP]))
    assert atlas.query(name="search", params={"words": "impellers"})["number"].to_list() == ["XX1A1"]


def test_one_of_our_labels_on_a_patent_is_named_before_anything_is_written(atlas, write_csv):
    atlas.add(write_csv([PUMP]))
    atlas.query("MATCH (p:Patent) SET p:Opportunity", write=True)
    with pytest.raises(ServerError, match="Patent Atlas uses both"):
        atlas.analyze()
    atlas.query("MATCH (p:Patent) REMOVE p:Opportunity", write=True)
    assert numbers(atlas) == ["XX1A1"]
