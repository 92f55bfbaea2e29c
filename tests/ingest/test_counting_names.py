"""Applicants and inventors: what is merged, what is suggested and what is dropped."""

import pytest

from patent_atlas.ingest.counting.landscape import Exclusions, count
from patent_atlas.records import ImportReport, Record, Source


def filing(number, *applicants, **fields):
    return Record(number, applicants=list(applicants), **fields)


def counted(*records, thesaurus=None):
    sources = [Source("a.csv", "", None, ImportReport(), list(records))]
    return count(sources, language="en", families=True, thesaurus=thesaurus or {}, exclusions=Exclusions())


@pytest.mark.parametrize(
    ("variants", "shown"),
    [
        (["Acme Corp.", "ACME CORPORATION", "Acme, Inc.", "ACME INC [US]", "The Acme Company"], "Acme Corp."),
        (["Acme Inc.,San Jose,CA,US", "ACME INC,US", "Acme Inc.,Reno, NV 89501,US,1018"], "Acme Inc."),
        (
            ["Acme Ltd, Leeds", "ACME LTD (GB)", "ACME LTD (Leeds, GB)", "Acme Ltd"],
            "Acme Ltd",
        ),
        (["Müller GmbH & Co. KG", "MULLER AG", "Müller Aktiengesellschaft"], "Müller Aktiengesellschaft"),
        (["Nordtek S.A.", "NORDTEK S A", "NORD-TEK SA", "Nord Tek"], "Nord Tek"),
        (["Kabushiki Kaisha Hoshi", "HOSHI KK", "Hoshi Co.,Ltd."], "Hoshi Co.,Ltd."),
        (["星河(北京)科技有限公司", "星河（北京）科技股份有限公司"], "星河(北京)科技有限公司"),
        (["Roe, Jane Q.", "ROE JANE Q [GB]"], "Roe, Jane Q."),
    ],
)
def test_variants_of_a_name_are_one_applicant(variants, shown):
    landscape = counted(*(filing(f"US{n}B2", name) for n, name in enumerate(variants, 1)))
    assert landscape.tables["Applicant"].rows() == [(shown, sorted(variants), [])]


@pytest.mark.parametrize(
    ("one", "other", "suggested"),
    [
        ("UNIV NORTHVALE", "University of Northvale", True),
        ("Acme Corp", "Acme Robotics Ltd", True),
        ("星河科技有限公司", "星河科技有限公司北京分公司", True),
        ("Brightwater Inc", "Brigthwater Inc", True),
        ("Marck & Co., Inc.", "Marck KGaA", True),
        ("Jane Roe", "ROE JANE", True),
        ("Jonathan Smithson", "Jonathon Smithson", False),
        ("Li Nan", "Lin An", False),
        ("IVANOVA S A", "IVANOVA A G", False),
        ("南京理工大学", "南昌理工大学", False),
        ("General Robotics Co", "General Plastics Co", False),
    ],
)
def test_fuzzier_merges_are_at_most_suggested(one, other, suggested):
    landscape = counted(filing("US1B2", one), filing("US2B2", other))
    expected = {one: [other], other: [one]} if suggested else {one: [], other: []}
    assert dict(landscape.tables["Applicant"].select("name", "maybe_same").rows()) == expected


def test_names_on_different_members_are_aliases_not_partners():
    landscape = counted(
        filing("US1B2", "Hoshi Motor", family="7"),
        filing("CN2A", "星汽车公司", family="7"),
        filing("US3B2", "Hoshi Motor", "Acme Inc"),
    )
    assert landscape.tables["Applicant-FILED_WITH-Applicant"].rows() == [("Acme Inc", "Hoshi Motor", 1)]
    assert dict(landscape.tables["Applicant"].select("name", "maybe_same").rows())["星汽车公司"] == [
        "Hoshi Motor"
    ]
    assert "“Hoshi Motor” and “星汽车公司”" in landscape.notes[-1]


@pytest.mark.parametrize(("rows_in_two_scripts", "partners"), [(1, 1), (5, 0)])
def test_names_given_in_two_scripts_by_habit_are_not_partners(rows_in_two_scripts, partners):
    records = [filing(f"CN{n + 1}A", f"Star{n} Ltd", f"星{n}号公司") for n in range(rows_in_two_scripts)]
    assert len(counted(*records).tables["Applicant-FILED_WITH-Applicant"].rows()) == partners


def test_an_inventor_is_not_the_firm_that_bears_her_name():
    landscape = counted(filing("US1B2", "Jane Roe", inventors=["JANE ROE"]), filing("US2B2", "Jane Roe Ltd"))
    assert landscape.tables["Applicant"].select("name").rows() == [("Jane Roe",), ("Jane Roe Ltd",)]


def test_inventors_are_dropped_as_applicants_only_beside_an_organisation():
    landscape = counted(
        filing("US1B2", "ACME INC", "ROE JANE Q [US]", "Investor Ivan", inventors=["Jane Roe"]),
        filing("US2B2", "Jane Roe", "John Doe", inventors=["Jane Roe"]),
        filing("US3B2", "Individual", inventors=["不公告发明人"]),
    )
    assert landscape.tables["Patent-FILED_BY-Applicant"].rows() == [
        ("US1B2", "ACME INC"),
        ("US1B2", "Investor Ivan"),
        ("US2B2", "Jane Roe"),
        ("US2B2", "John Doe"),
    ]
    assert landscape.tables["Inventor"].rows() == [("Jane Roe",)]


def test_an_inventor_counts_once_in_a_family_however_the_name_is_ordered():
    landscape = counted(
        Record("US1B2", family="7", inventors=["Jane Roe", "Li Yang", "Yang Li"]),
        Record("EP2A1", family="7", inventors=["ROE JANE [GB]"]),
    )
    assert landscape.tables["Inventor"].rows() == [("Jane Roe",), ("Li Yang",), ("Yang Li",)]


@pytest.mark.parametrize(
    ("thesaurus", "expected"),
    [
        ({"星公司": "Hoshi"}, ["Acme Inc", "Acme Inc", "Hoshi", "Hoshi"]),
        ({"acme": ""}, ["Hoshi KK", "星公司"]),
        ({"acme ltd [gb]": "Hoshi", "hoshi kk": "Star"}, ["Star", "Star", "Star", "星公司"]),
        (
            {"acme inc": "Acme Corp", "acme ltd [gb]": "Acme plc"},
            ["Acme Corp", "Acme plc", "Hoshi KK", "星公司"],
        ),
        ({"heat sink": "Hoshi"}, ["Acme Inc", "Acme Inc", "Hoshi KK", "星公司"]),
    ],
)
def test_the_thesaurus_merges_drops_and_splits_applicants(thesaurus, expected):
    names = ["Acme Inc", "ACME LTD [GB]", "Hoshi KK", "星公司"]
    landscape = counted(*(filing(f"US{n}B2", name) for n, name in enumerate(names, 1)), thesaurus=thesaurus)
    assert [name for _, name in landscape.tables["Patent-FILED_BY-Applicant"].rows()] == expected
    assert landscape.tables["Applicant"].select("name").rows() == [(name,) for name in sorted(set(expected))]
