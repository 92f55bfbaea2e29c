"""Sheets as analysts type and arrange them."""

import io
import unicodedata
from datetime import date

import pytest
import xlsxwriter

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.dates import find_dates
from patent_atlas.ingest.reading.fields import match_header
from patent_atlas.ingest.reading.names import split_names
from patent_atlas.ingest.reading.references import publications
from patent_atlas.ingest.reading.sources import ReadOptions, read_rows, read_sources
from patent_atlas.ingest.reading.status import read_status


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "sheet.dat"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_sources([path], ReadOptions())[0]

    return read


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("Date (filing)", "filing_date"),
        ("Number (application)", "application"),
        ("Assignee (current)", "owners"),
        ("Family legal status", "status"),
        ("IPC Main Classification", "main_ipc"),
        ("Applicant (City)", None),
        ("申请人(类型)", None),
        ("Patent citations (forward)", None),
    ],
)
def test_a_qualifier_can_change_what_a_header_means(header, field):
    match = match_header(header)
    assert (match and match.field) == field


@pytest.mark.parametrize("header", ["Number,Publication Number", "Number,Patent"])
def test_a_running_number_is_no_patent_number(read, header):
    assert read(f"{header},Country\n1,EP1000001A1,EP\n").records[0].number == "EP1000001A1"


def test_a_patent_number_beside_a_publication_number_is_the_grant(read):
    both, grant = read("Publication No,Patent No\nUS20150012345A1,US9000001B2\n,US9000002B1\n").records
    assert (both.members, grant.number) == (["US20150012345A1", "US9000001B2"], "US9000002B1")


def test_application_numbers_among_patent_numbers(read):
    records = read(
        'Patent No\nUS11217391B2\n"US 11/217,391"\nZL201510123456.7\nCN201510123457.X\nPCT/US2015/012345\n'
    ).records
    assert [(record.number, record.application) for record in records] == [
        ("US11217391B2", ""),
        ("USAPP11217391", "US11217391"),
        ("CN201510123456", "CN201510123456"),
        ("CN201510123457", "CN201510123457"),
        ("WOAPP2015US12345", "WO2015US12345"),
    ]


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        ("9,000,001, 9,000,002", ["US9000001", "US9000002"]),
        ("EP1000001 A1 EP1000001 B1", ["EP1000001A1", "EP1000001B1"]),
        ("US9000001B2 / EP1000001A1 and DE19912345C2", ["US9000001B2", "EP1000001A1", "DE19912345C2"]),
        ("EP 1 000 001 A1 (withdrawn)", ["EP1000001A1"]),
        ("EP1000001 (A1, B1)", ["EP1000001"]),
        ("EP1000001A1 3/4/2015", ["EP1000001A1"]),
        ("No. 9,000,001", ["US9000001"]),
        ("NO 300001 B1", ["NO300001B1"]),
        ("https://patents.google.com/patent/US9000001B2/en?oq=pump", ["US9000001B2"]),
        ("Page 1", []),
        ("TOTAL 25", []),
    ],
)
def test_numbers_as_typed(cell, numbers):
    assert [reference.number for reference in publications(cell, office="US")] == numbers


def test_a_rejected_number_names_its_cause(read):
    rounded, bare = read("number\nUS9000001\nUS9000002\nUS9000003\n2.015E+10\n9000004\n").report.rejected
    assert "rounded by a spreadsheet" in rounded.reason
    assert "names no office" in bare.reason
    with pytest.raises(InputError, match="no header row"):
        read("EP1000001A1\nEP1000002A1\n")


@pytest.mark.parametrize(
    "headers", ["Applicant 1,Applicant 2", "Applicant,Applicant", "Applicant,Applicant.1"]
)
def test_a_list_spread_over_columns(read, headers):
    (record,) = read(f"number,{headers},IPC,IPC4\nEP1000001A1,Acme,Bolt,F25B47/02,F25B\n").records
    assert (record.applicants, record.ipc) == (["Acme", "Bolt"], ["F25B47/02"])


def workbook(*, hidden=False):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        notes, sheet = book.add_worksheet("Notes"), book.add_worksheet("Pumps")
        notes.activate()
        sheet.write_row("A1", ["number", "title", "applicants"])
        sheet.merge_range("A2:A3", "EP1000001A1")
        sheet.merge_range("B2:B4", "Pump")
        sheet.write("A4", "EP1000002A1")
        sheet.write_column("C2", ["Acme", "Bolt", "Cog"])
        sheet.merge_range("A5:B5", "EP1000003A1")
        sheet.write("C5", "Dyno")
        if hidden:
            sheet.hide()
    return stream.getvalue()


SPANS = (
    "<table><tr><th>number<th>title<th>applicants<tr><td rowspan=2>EP1000001A1<td rowspan=3>Pump<td>Acme"
    "<tr><td>Bolt<tr><td>EP1000002A1<td>Cog<tr><td colspan=2>EP1000003A1<td>Dyno</table>"
)


@pytest.mark.parametrize("data", [workbook(), SPANS], ids=["Excel", "HTML"])
def test_a_merged_cell_belongs_to_each_of_its_rows(read, data):
    assert [(record.number, record.title, record.applicants) for record in read(data).records] == [
        ("EP1000001A1", {"en": "Pump"}, ["Acme", "Bolt"]),
        ("EP1000002A1", {"en": "Pump"}, ["Cog"]),
        ("EP1000003A1", {}, ["Dyno"]),
    ]


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (workbook(hidden=True), "“Pumps” is hidden"),
        ("Patent No,Country\n9000001,Germany\n", "If that is the applicant's country"),
        ("number,Family\nEP1000001A1,Pumps\nEP1000002A1,Pumps\n", "count as one patent"),
        ("number,filing_date\nEP1000001A1,15/03/04\n", "If the year comes first"),
        ("number,status\nEP1000001A1,Not granted\n", "“Not granted” on line 2"),
        ("number,application\nCN104000001A,2.01511E+11\n", "“2.01511E+11” on line 2"),
    ],
    ids=["hidden sheet", "country", "family", "year first", "status", "application"],
)
def test_what_may_be_misread_is_reported(read, data, warning):
    (given,) = read(data).report.warnings
    assert warning in given


def test_only_ids_join_rows_into_a_family(read):
    cells = ["054312345", '"54,312,345"', "5.43E+07", "unknown", "?"]
    source = read("number,Family ID\n" + "".join(f"EP100000{n},{cell}\n" for n, cell in enumerate(cells)))
    assert [record.family for record in source.records] == ["54312345", "54312345", "", "", ""]
    assert source.report.warnings[0].startswith("3 of the cells in “Family ID”")


@pytest.mark.parametrize(
    "text", ["2015–03–04", "2015-Mar-04", "2015 Mar 4", "2015 03 04", "4 de marzo de 2015"]
)
def test_a_date_is_not_taken_for_its_year(text):
    assert find_dates(text, "day-first", 2030) == [date(2015, 3, 4)]


def test_partial_dates():
    assert find_dates("03/2015", "day-first", 2030) == [date(2015, 3, 1)]
    assert find_dates("2015.0", "day-first", 2030) == [date(2015, 1, 1)]
    assert find_dates("04 03 2015", "day-first", 2030) == []


@pytest.mark.parametrize(("pattern", "month"), [("DD/MM/YYYY", 4), ("mm/dd/yy", 3)])
def test_a_header_can_state_the_order_of_its_dates(read, pattern, month):
    assert read(f"number,Filed ({pattern})\nEP1000001A1,03/04/2015\n").records[0].filing_date.month == month


@pytest.mark.parametrize(
    ("cell", "options", "names"),
    [
        ("ACME INC [US] BOLT AG [DE]", {}, ["ACME INC [US]", "BOLT AG [DE]"]),
        ("Acme Co., Ltd., Bolt AG", {}, ["Acme Co., Ltd.", "Bolt AG"]),
        ("Smith, Jones and Ray Ltd", {}, ["Smith, Jones and Ray Ltd"]),
        ("东方水泵有限公司，北方大学", {}, ["东方水泵有限公司", "北方大学"]),
        ("山田 太郎", {"people": True, "office": "JP"}, ["山田 太郎"]),
        (unicodedata.normalize("NFD", "Kälte AG"), {}, ["Kälte AG"]),
    ],
)
def test_names_as_typed(cell, options, names):
    assert split_names(cell, **options) == names


def test_a_lists_accents_are_composed_as_an_exports_are(tmp_path):
    path = tmp_path / "thesaurus.csv"
    path.write_text(unicodedata.normalize("NFD", "Kälte AG,Acme\n"), encoding="utf-8")
    assert read_rows(path) == [(1, ["Kälte AG", "Acme"])]


def test_a_column_shows_that_commas_separate_its_inventors(read):
    source = read('number,inventors\nEP1000001,"Ann Lee, Bob Ray"\nEP1000002,"Cy Fox, Di Orr, Ed Poe"\n')
    assert source.records[0].inventors == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    ("status", "cells"),
    [
        ("granted", ["Active, expires 2031", "Application granted", "No opposition filed", "ＧＲＡＮＴＥＤ"]),
        ("granted", ["(EP1000001)\nGRANTED", "erteilt"]),
        ("pending", ["Non-final rejection", "Not yet granted", "Grant of patent is intended"]),
        ("dead", ["No longer in force", "Not active", "Not-in-force", "Abandoned after non-final rejection"]),
        ("unknown", ["Not granted", "未授权"]),
    ],
)
def test_status_in_phrases(status, cells):
    assert {read_status(cell, "EP1000001B1") for cell in cells} == {status}
