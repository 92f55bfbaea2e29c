"""The same two patents, saved in every way, give the same records."""

import csv
import gzip
import io
import json
import zipfile
from datetime import date

import polars as pl
import pytest
import xlsxwriter
from msgspec.structs import replace

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.sources import FIELDS, ReadOptions, headers, read_rows, read_sources
from patent_atlas.records import Record

HEADER = ["number", "title", "abstract", "publication_date", "applicants", "cpc"]
ROWS = [
    [
        "US9000001B2",
        "Heat pump",
        'The valve melts "frost", at 5 °C.',
        "2015-04-07",
        "Kälte AG; Acme, Inc.",
        "F25B47/02",
    ],
    ["US9000002B1", "Fin", "", "2015-04-14", "Société Générale du Froid", "F28F1/32; F28D1/04"],
]
EXPECTED = [
    Record(
        "US9000001B2",
        title={"en": "Heat pump"},
        abstract={"en": 'The valve melts "frost", at 5 °C.'},
        publication_date=date(2015, 4, 7),
        applicants=["Kälte AG", "Acme, Inc."],
        cpc=["F25B47/02"],
    ),
    Record(
        "US9000002B1",
        title={"en": "Fin"},
        publication_date=date(2015, 4, 14),
        applicants=["Société Générale du Froid"],
        cpc=["F28F1/32", "F28D1/04"],
    ),
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FRAME = pl.DataFrame(OBJECTS).with_columns(pl.col("publication_date").str.to_date())


def delimited(rows=(HEADER, *ROWS), encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def zipped(members):
    def write(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return written(write)


def tagged(rows, row, cell):
    return "".join(f"<{row}>" + "".join(cell.format(*pair) for pair in pairs) + f"</{row}>" for pairs in rows)


GRID = [list(zip(HEADER, row, strict=True)) for row in (HEADER, *ROWS)]
SAVED = {
    "plain": delimited(),
    "semicolons": delimited(delimiter=";"),
    "tabs in UTF-16": delimited(delimiter="\t", encoding="utf-16"),
    "pipes": delimited(delimiter="|"),
    "Windows-1252": delimited(encoding="cp1252"),
    "byte-order mark": delimited(encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "bare CR": delimited(lineterminator="\r"),
    "banner": delimited([["Date:", "3 May"], ["Query: pump; valve"], [], HEADER, [""] * 6, *ROWS, []]),
    "other headers": delimited(
        [["PUB. NO.", "Title (English)", "ABSTRACT", "Date Published", "Assignee(s)", "CPCs"], *ROWS]
    ),
    "marks for empty": delimited([HEADER, ROWS[0], [cell or "NA" for cell in ROWS[1]]]),
    "lists saved by a script": delimited(
        [HEADER, *([*row[:4], str(row[4].split("; ")), row[5]] for row in ROWS)]
    ),
    "gzip": gzip.compress(delimited()),
    "zip": zipped({"export.csv": delimited(), "__MACOSX/._export.csv": b"\0\5"}),
    "xlsx": written(lambda stream: FRAME.write_excel(stream, position="B3")),
    "parquet": written(FRAME.with_columns(pl.col("applicants", "cpc").str.split("; ")).write_parquet),
    "JSON": json.dumps(OBJECTS, indent=1).encode(),
    "JSON in an envelope": json.dumps({"total": 2, "data": {"results": OBJECTS}}).encode(),
    "JSON by column": json.dumps(FRAME.to_dict(as_series=False), default=str).encode(),
    "JSON Lines": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "HTML": f"<html><table>{tagged(GRID, 'tr', '<td>{1}</td>')}</table>".encode(),
    "XML": f"<patents>{tagged(GRID[1:], 'patent', '<{0}>{1}</{0}>')}</patents>".encode(),
    "Excel 2003": f"<Workbook><Table>{tagged(GRID, 'Row', '<Cell>{1}</Cell>')}</Table></Workbook>".encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        path = tmp_path / "export.dat"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        (source,) = read_sources([path], ReadOptions(**options))
        return source

    return read


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_records(read, form):
    source = read(SAVED[form])
    assert [replace(record, line=0) for record in source.records] == EXPECTED
    assert (source.report.rows, source.report.warnings, source.as_of) == (2, [], date(2015, 4, 14))


def test_gb18030_is_found_even_late_in_a_file_and_the_option_overrules(read):
    rows = [["number", "title"], *([f"CN{101000000 + n}A", "Pump " * 60] for n in range(800))]
    chinese = read(delimited([*rows, ["CN102000000A", "一种用于储存氢气的合金材料及其制备方法"]], "gb18030"))
    assert chinese.records[-1].title == {"zh": "一种用于储存氢气的合金材料及其制备方法"}
    russian = read(delimited([rows[0], ["RU2000001C1", "Насос"]], "cp1251"), encoding="cp1251")
    assert russian.records[0].title == {"other": "Насос"}


def test_every_row_is_accounted_for(read):
    source = read(
        'number,title\nUS7000001,"Two\nlines"\n,No number\nsoon,Bad number\nUS7000002,Pump, valve\n'
        'US7000003,"Stray quote\nUS7000004,"Fine"\nnumber,title\nUS 7,000,001,Again\nUS7000004,Fine\n'
    )
    report = source.report
    assert [(record.number, record.line) for record in source.records] == [
        ("US7000001", 2),
        ("US7000003", 7),
        ("US7000004", 8),
    ]
    assert [rejection.line for rejection in report.rejected] == [4, 5, 6, 9, 10]
    assert "“soon” is no publication number" in report.rejected[1].reason
    assert [(duplicate.line, duplicate.reason) for duplicate in report.duplicates] == [
        (11, "US7000004 is also on line 8")
    ]
    assert report.rows == 9


def test_a_row_for_each_applicant_is_one_record(read):
    (record,) = read("number,applicant\nUS7000001,Acme\nUS7000001,Bolt\n").records
    assert record.applicants == ["Acme", "Bolt"]


def test_unknown_headers_are_named_and_a_mapping_does_not_break_other_files(read, tmp_path):
    home_made = "Ref,Name,Summary,Team\nEP1000001A1,Pump,The pump moves oil.,Red\n"
    with pytest.raises(
        InputError, match=r"Its columns: Ref, Name, Summary, Team\.\nName one with --column number=Ref"
    ):
        read(home_made)
    preview = headers(tmp_path / "export.dat", ReadOptions())
    assert (preview.mapping, preview.rows[0][0]) == ({"abstract": ["Summary"]}, "EP1000001A1")
    options = {"columns": {"number": "ref", "title": "Name"}, "tags": ["Team"]}
    (record,) = read(home_made, **options).records
    assert (record.number, record.title, record.tags) == ("EP1000001A1", {"en": "Pump"}, {"Team": "Red"})
    later = read(SAVED["plain"], **options)
    assert len(later.records) == 2
    assert "no column “Name”" in later.report.warnings[1]


def test_numbers_without_an_office(read):
    assert read('Patent No.,Title\n"9,000,001",Pump\n').records[0].number == "US9000001"
    assert read("Country,Patent No.,Kind\nGermany,19912345,C2\n").records[0].number == "DE19912345C2"
    assert read("number,abstract\nP-17,The pump moves oil.\n").records[0].number == "P17"
    assert read("Application Number,Country,Title\n11217001,US,Pump\n").records[0].number == "USAPP11217001"


def test_columns_that_only_resemble_a_field_are_left_out(read):
    source = read("Patent No,Claims,Family members (INPADOC),Patent citations\nUS7000001,20,EP1000001A1,12\n")
    assert source.records == [Record("US7000001", 2)]


def test_numbers_in_words(read):
    source = read("number\nU.S. Patent No. 7000001\n特開平8-12345\n特許6000001\nUS20180000001A1-20180215\n")
    assert [record.number for record in source.records] == [
        "US7000001",
        "JPH0812345A",
        "JP6000001B",
        "US20180000001A1",
    ]


@pytest.mark.parametrize(
    "data",
    ["", "number,title\n", "name,age\nAnn,30\n", "id,title\n1,Buy milk\n", "number,name\n5550123,Ann\n", "Dear Ann,\n",
     "[]", '{"error": true}', "<a><b/></a>", "<html>Sign in</html>", b"%PDF-1.7 ...", b"\x89PNG\r\n\x1a\n\0\0\0\r"],
)  # fmt: skip
def test_a_file_without_patents_is_refused_by_name(read, data):
    with pytest.raises(InputError, match=r"^export\.dat "):
        read(data)


@pytest.mark.parametrize(
    "options", [{"columns": {"colour": "A"}}, {"encoding": "klingon"}, {"encoding": "zip"}]
)
def test_wrong_options_are_refused(read, options):
    with pytest.raises(InputError, match="There is no"):
        read(SAVED["plain"], **options)


def test_folders_and_archives_name_their_members_and_skip_other_files(tmp_path):
    (tmp_path / "2024").mkdir()
    (tmp_path / "2024" / "a.csv").write_bytes(SAVED["plain"])
    (tmp_path / "b.zip").write_bytes(zipped({"in/c.xlsx": SAVED["xlsx"], "read me.txt": "Thank you"}))
    (tmp_path / "~$a.xlsx").write_bytes(b"lock")
    sources = read_sources([tmp_path], ReadOptions())
    assert [(source.name, len(source.records)) for source in sources] == [
        ("2024/a.csv", 2),
        ("b.zip/in/c.xlsx", 2),
        ("b.zip/read me.txt", 0),
    ]
    assert sources[2].report.warnings[0].startswith("Skipped: ")


def test_a_folder_without_exports_and_a_missing_file_are_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Call Ann")
    with pytest.raises(InputError, match="holds no patent export"):
        read_sources([tmp_path], ReadOptions())
    with pytest.raises(InputError, match="no file or folder"):
        read_sources([tmp_path / "gone.csv"], ReadOptions())


def test_two_files_of_one_name_stay_apart(tmp_path):
    paths = [tmp_path / folder / "export.csv" for folder in ("new", "old")]
    for path, row in zip(paths, ROWS, strict=True):
        path.parent.mkdir()
        path.write_bytes(delimited([HEADER, row]))
    assert [source.name for source in read_sources(paths, ReadOptions())] == [
        "new/export.csv",
        "old/export.csv",
    ]


def test_sheets_of_patents_are_read_and_others_reported(read):
    def write(stream):
        with xlsxwriter.Workbook(stream) as workbook:
            pl.DataFrame({"Publication number": ["EP1000001A1"]}).write_excel(workbook, "Cited")
            FRAME.head(1).write_excel(workbook, "Pumps")
            FRAME.tail(1).write_excel(workbook, "Fins")

    source = read(written(write))
    assert [record.number for record in source.records] == ["US9000001B2", "US9000002B1"]
    assert source.report.warnings == ["Sheet “Cited” was left out: it is no table of patents."]


def test_a_round_count_looks_like_a_cap(read):
    source = read("number\n" + "\n".join(f"EP{1000000 + n}" for n in range(1000)))
    assert "export cap" in source.report.warnings[0]


def test_the_cpc_title_list(read):
    source = read(zipped({"f.txt": "F\t\tENGINES\nF04B1/00\t0\tPumps\r\nF04B1/02\t1\twith two cylinders\n"}))
    assert source.class_titles == [
        ("F", 0, "ENGINES"),
        ("F04B1/00", 0, "Pumps"),
        ("F04B1/02", 1, "with two cylinders"),
    ]


def test_small_lists_are_read_as_rows(tmp_path):
    path = tmp_path / "thesaurus.csv"
    path.write_bytes("label;replace by\r\n\r\nAcme, Inc.;Acme\r\n".encode("utf-16"))
    assert read_rows(path) == [(1, ["label", "replace by"]), (3, ["Acme, Inc.", "Acme"])]


def test_the_manual_lists_every_field(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "formats.md").read_text(encoding="utf-8")
    assert [field for field, meaning in FIELDS.items() if f"| `{field}` | {meaning} |" not in page] == []
