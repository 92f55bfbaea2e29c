"""Rows to publications, families, patents, citations, classes and years."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.graph.schema.declaration import Node
from patent_atlas.graph.schema.patents import PARTS
from patent_atlas.ingest.counting.classes import captions
from patent_atlas.ingest.counting.landscape import Exclusions, choose_language, count
from patent_atlas.records import ImportReport, Record, Source

LONG = {"en": " ".join(f"word{n}" for n in range(20))}
D = date.fromisoformat


def source(*records, name="a.csv", as_of=None, class_titles=()):
    return Source(name, name, as_of and D(as_of), ImportReport(), list(records), list(class_titles))


def counted(*given, language="en", families=True, thesaurus=None, **exclusions):
    sources = [item if isinstance(item, Source) else source(item) for item in given]
    aside = Exclusions(**{kind: frozenset(values) for kind, values in exclusions.items()})
    return count(sources, language=language, families=families, thesaurus=thesaurus or {}, exclusions=aside)


def rows(landscape, table, *columns):
    return landscape.tables[table].select(columns or "*").rows()


def groups(landscape):
    members = landscape.tables["Patent-PUBLISHED_AS-Publication"].group_by("start").agg("end")["end"]
    return sorted(sorted(group) for group in members.to_list())


def patent(landscape):
    (only,) = landscape.tables["Patent"].to_dicts()
    return only


def test_two_exports_of_one_publication_merge_and_the_newer_gives_what_changes():
    old = Record(
        "US1B2", title={"en": "A long title"}, status="granted", cited_by_count=9, owners=["Old Inc"]
    )
    new = Record("US1B2", title={"en": "Short"}, status="dead", cited_by_count=7, owners=["New Inc"])
    silent = Record("US1B2", cpc=["G06F9/52"], filing_date=D("2001-02-03"))
    landscape = counted(
        source(new, name="new", as_of="2024-01-01"),
        source(old, name="old", as_of="2020-01-01"),
        source(silent, name="newest", as_of="2025-01-01"),
    )
    assert rows(landscape, "Patent", "title", "status", "cited_by_count", "year", "sources") == [
        ("A long title", "dead", 7, 2001, ["new", "newest", "old"])
    ]
    assert rows(landscape, "Patent-OWNED_BY-Applicant") == [("US1B2", "New Inc")]
    assert "Publications that several rows describe, each counted once: 1." in landscape.notes


@pytest.mark.parametrize(
    ("bare_date", "others", "expected"),
    [
        ("2010-01-05", [], ["EP1000001A1"]),
        (None, [], ["EP1000001A1"]),
        ("2012-06-06", [], ["EP1000001", "EP1000001A1"]),
        ("2010-01-05", ["EP1000001B1"], ["EP1000001", "EP1000001A1", "EP1000001B1"]),
    ],
)
def test_a_number_without_kind_joins_a_sole_candidate_whose_dates_agree(bare_date, others, expected):
    bare = Record("EP1000001", publication_date=bare_date and D(bare_date))
    full = Record("EP1000001A1", publication_date=D("2010-01-05"))
    assert groups(counted(bare, full, *map(Record, others))) == [expected]


@pytest.mark.parametrize(
    ("one", "other", "evidence"),
    [
        ({"family": "7"}, {"family": "7"}, "family id"),
        ({"members": ["JP2B2"]}, {}, "member list"),
        ({"members": ["KR9A"]}, {"members": ["KR9A"]}, "member list"),
        ({"application": "US11"}, {"application": "US11"}, "application"),
        ({"priorities": ["US11", "US12"]}, {"priorities": ["US12", "US11"]}, "priorities"),
        ({"application": "US11"}, {"application": "JP13", "priorities": ["US11"]}, "priorities"),
        (
            {"abstract": LONG, "applicants": ["Acme Inc"]},
            {"abstract": LONG, "applicants": ["ACME"]},
            "abstract",
        ),
        ({"abstract": LONG, "applicants": ["Acme Inc"]}, {"abstract": LONG, "family": "7"}, "abstract"),
        ({"abstract": {"zh": "氢" * 40}}, {"abstract": {"zh": "氢" * 40}}, "abstract"),
        ({"priorities": ["US11", "US12"]}, {"priorities": ["US11"]}, None),
        ({"title": LONG}, {"title": LONG}, None),
        ({"abstract": {"en": "word " * 19}}, {"abstract": {"en": "word " * 19}}, None),
        ({"abstract": {"zh": "氢" * 39}}, {"abstract": {"zh": "氢" * 39}}, None),
        ({"abstract": LONG, "applicants": ["Acme"]}, {"abstract": LONG, "applicants": ["Zenith"]}, None),
        ({"abstract": LONG, "family": "7"}, {"abstract": LONG, "family": "8"}, None),
    ],
)
def test_what_joins_a_family(one, other, evidence):
    records = Record("US1B2", **one), Record("JP2B2", **other)
    assert rows(counted(*records), "Patent", "joined_by") == ([([evidence],)] if evidence else [([],), ([],)])
    assert len(groups(counted(*records, families=False))) == 2


def test_stages_of_one_number_join_only_where_the_office_keeps_one_series():
    numbers = ["CN101000001A", "CN101000001B", "CN1000001A", "CN1000001C", "JP3000001B2", "JP3000001U"]
    assert [group for group in groups(counted(*map(Record, numbers))) if group[1:]] == [numbers[:2]]


def test_a_later_file_joins_two_families():
    first = source(Record("US1B2", family="7"), Record("EP1000001A1", markets=["AU"]))
    later = source(Record("CN2A", family="7", members=["EP1000001B1", "KR3A"]), name="b.csv")
    assert len(groups(counted(first))) == 2
    assert patent(counted(first, later))["markets"] == ["AU", "CN", "EP", "KR", "US"]


@pytest.mark.parametrize("field", [{"family": "7"}, {"applicants": ["Acme"]}])
def test_an_abstract_never_bridges_two_that_conflict(field):
    rival = {"family": "8"} if "family" in field else {"applicants": ["Zenith"]}
    records = [Record(f"US{n}B2", abstract=LONG, **own) for n, own in enumerate([field, {}, rival], 1)]
    assert len(groups(counted(*records))) == 3


def test_the_representative_has_text_in_the_language_and_outlasts_later_members():
    chinese = Record("CN1A", family="7", abstract={"zh": "储氢"}, publication_date=D("2010-01-01"))
    first = Record("US9A1", family="7", abstract={"en": "First"}, publication_date=D("2011-01-01"))
    later = Record("EP2B1", family="7", abstract={"en": "Later, longer"}, publication_date=D("2015-01-01"))
    columns = "number", "abstract", "mined"
    assert rows(counted(chinese, first, later), "Patent", *columns) == [("US9A1", "First", True)]
    assert rows(counted(chinese, first, language="zh"), "Patent", *columns) == [("CN1A", "储氢", True)]
    assert rows(counted(chinese), "Patent", *columns) == [("CN1A", "储氢", False)]
    assert any("not mined" in note for note in counted(chinese).notes)


def test_a_patent_is_dated_by_priority_and_has_an_origin_only_then():
    filed = Record("US1B2", family="7", filing_date=D("2012-03-01"), publication_date=D("2014-01-01"))
    claimed = Record("EP2A1", family="7", priority_date=D("2011-03-01"), priority_office="JP")
    assert rows(counted(filed), "Patent", "year", "dated_by", "origin") == [(2012, "filing", None)]
    assert rows(counted(filed, claimed), "Patent", "year", "dated_by", "origin") == [(2011, "priority", "JP")]


def test_a_family_lives_while_one_application_does():
    pending = source(Record("EP1000001A1", family="7", status="pending"), as_of="2018-01-01")
    lapsed = source(Record("EP1000001B1", status="dead"), as_of="2024-01-01")
    assert patent(counted(pending, lapsed))["status"] == "dead"
    assert (
        patent(counted(pending, lapsed, Record("US2B2", family="7", status="granted")))["status"] == "granted"
    )


@pytest.mark.parametrize(("english", "expected"), [(9, "en"), (8, "zh")])
def test_english_is_chosen_where_it_covers_nine_tenths_of_what_chinese_does(english, expected):
    titles = [{"zh": "罐", "en": "Tank"} if n < english else {"zh": "罐"} for n in range(10)]
    assert (
        choose_language([source(*(Record(f"CN{n + 1}A", title=t) for n, t in enumerate(titles)))]) == expected
    )


def test_citations_resolve_across_kind_codes_and_through_absent_members():
    cites = ["EP1000001A1", "US7", "KR5A", "JP3000001U", "US8", "US8A", "US1A1"]
    landscape = counted(
        Record("US1B2", applicants=["Acme"], cites=cites),
        Record("EP1000001B1", applicants=["Acme Ltd"]),
        Record("US7B1"),
        Record("CN4A", members=["KR5A"]),
        Record("JP3000001B2"),
    )
    assert rows(landscape, "Patent-CITES-Patent", "end", "self") == [
        ("CN4A", False),
        ("EP1000001B1", True),
        ("US7B1", False),
    ]
    assert rows(landscape, "Reference") == [("JP3000001U",), ("US8A",)]


TITLES = [
    ("G06F", 0, "OFFICIAL"),
    ("G06F1/00", 0, "Top"),
    ("G06F1/04", 1, "One dot"),
    ("G06F1/06", 2, "Two dots"),
    ("G06F1/08", 2, "Its sibling"),
    ("G06F1/10", 1, "Unused"),
]


def test_the_title_list_gives_groups_titles_and_true_parents():
    record = Record("US1B2", cpc=["G06F1/08", "G06F1/06", "H04L"])
    assert ("G06F1/08", "G06F1/00") in rows(counted(record), "CPC-PARENT-CPC")
    landscape = counted(record, source(class_titles=TITLES))
    parents = dict(rows(landscape, "CPC-PARENT-CPC"))
    assert [parents[code] for code in ("G06F1/08", "G06F1/04", "G06F1/00", "G06F", "G06")] == [
        *("G06F1/04", "G06F1/00", "G06F", "G06", "G")
    ]
    titles = dict(rows(landscape, "CPC", "code", "title"))
    assert (titles["G06F1/08"], titles["G06F"]) == ("Its sibling", captions()["G06F"])
    assert "G06F1/10" not in titles
    assert rows(landscape, "Patent-IN_SUBCLASS-CPC", "end") == [("G06F",), ("H04L",)]
    assert [end for _, end, main in rows(landscape, "Patent-CLASSIFIED_AS-CPC") if main] == ["G06F1/08"]


@pytest.mark.parametrize(
    "exclusion",
    [{"numbers": [number]} for number in ("US2B2", "US2", "EP3A1", "KR4A", "JP5A")]
    + [{"classes": [code]} for code in ("G", "G06F", "G06F1/00", "G06F1/04", "G06F1/08", "C01B3/00")],
)
def test_an_excluded_patent_leaves_as_if_it_had_never_been_there(exclusion):
    kept = source(
        Record("US1B2", applicants=["Acme"], cpc=["H04L1/08"], cites=["US2B2"]), class_titles=TITLES
    )
    noise = source(
        Record("US2B2", applicants=["ACME", "Zenith"], family="7", title={"en": "Noise"}, cpc=["G06F1/08"]),
        Record("EP3A1", family="7", members=["KR4A", "JP5"], ipc=["C01B3/02"], filing_date=D("1999-01-01")),
        name="b.csv",
    )
    landscape = counted(kept, noise, **exclusion)
    assert landscape.excluded.rows() == [("US2B2", "Noise")]
    assert all(table.equals(landscape.tables[name]) for name, table in counted(kept).tables.items())


def monthly(first, last, lag_days=None, prefix="US"):
    days = [date(year, month, 15) for year in range(first, last + 1) for month in range(1, 13)]
    return [
        Record(
            f"{prefix}{day:%Y%m}B2", publication_date=day, filing_date=lag_days and day - timedelta(lag_days)
        )
        for day in days
    ]


def complete_years(*records):
    return [
        year for year, complete in rows(counted(source(*records)), "Year", "year", "complete") if complete
    ]


def test_years_are_incomplete_where_the_lag_or_the_window_cuts_them():
    assert complete_years(*monthly(2016, 2020)) == [2016, 2017, 2018, 2019, 2020]
    assert complete_years(*monthly(2016, 2020)[6:-3]) == [2017, 2018, 2019]
    quick_and_slow = monthly(2016, 2022, 180) + monthly(2016, 2022, 1200, "EP")
    assert complete_years(*quick_and_slow) == [2016, 2017, 2018]
    assert "kept out of trends: 2012–2015 and 2019–2022." in counted(source(*quick_and_slow)).notes[-1]


def test_the_best_covered_years_are_complete_unless_the_window_is_too_short_for_any():
    very_slow = monthly(2016, 2019, 3000, "EP")[::4]
    assert complete_years(*monthly(2016, 2019, 30), *very_slow) == [2016, 2017, 2018, 2019]
    assert complete_years(*monthly(2016, 2016)[:3]) == []


def test_a_stray_old_publication_does_not_widen_the_window():
    stray = Record("GB1A", publication_date=D("2005-05-05"))
    assert complete_years(stray, *monthly(2016, 2018)) == [2016, 2017, 2018]


def test_without_publication_dates_the_last_18_months_are_incomplete_and_numbers_show_the_start():
    filed = [Record(r.number, filing_date=r.publication_date) for r in monthly(2012, 2020)]
    assert complete_years(*filed) == list(range(2012, 2019))
    numbered = [
        Record(f"US{year}000000{n}A1", filing_date=date(year, 1, 9))
        for year in (2016, 2017)
        for n in range(10)
    ]
    assert complete_years(*filed, *numbered) == [2016, 2017, 2018]


def some(*values):
    return st.lists(st.sampled_from(values), max_size=3, unique=True)


NUMBERS = "US1", "US1B2", "US2A1", "EP3", "EP3A1", "EP3B1", "JP4A", "JP4B2", "CN5A", "DOC6"
NAMES = some(
    "Acme Inc", "ACME", "Acme Labs", "Roe Jane", "Jane Roe", "ROE, JANE", "星公司", "-", "Co", "Zenith,US"
)
DATES = st.sampled_from([None, D("2010-01-01"), D("2012-06-30"), D("2019-12-31")])
TEXTS = st.sampled_from([{}, LONG, {"en": "One"}, {"en": "Two", "zh": "氢" * 40}, {"other": "Drei"}])
CODES = some("G06F1/08", "G06F1/00", "H04L", "A")
RECORDS = st.builds(
    Record,
    number=st.sampled_from(NUMBERS),
    **dict.fromkeys(("title", "abstract", "claims"), TEXTS),
    **dict.fromkeys(("priority_date", "filing_date", "publication_date"), DATES),
    **dict.fromkeys(("applicants", "owners", "inventors"), NAMES),
    **dict.fromkeys(("cpc", "ipc"), CODES),
    **dict.fromkeys(("family", "application", "link"), st.sampled_from(["", "", "US11", "US12", "US13"])),
    priorities=some("US11", "US12"),
    priority_office=st.sampled_from(["", "US", "JP"]),
    members=st.sampled_from([[], [], ["KR7A"], ["US1"], ["CN5A", "JP4A"]]),
    cites=some(*NUMBERS, "KR7A", "US8", "US8A"),
    cited_by_count=st.sampled_from([None, 0, 3]),
    status=st.sampled_from(["unknown", "pending", "granted", "dead"]),
    tags=st.sampled_from([{}, {"Group": "a"}, {"Group": "b"}]),
)
DATED_RECORDS = st.lists(st.tuples(RECORDS, st.sampled_from(["2020-01-01", "2024-01-01"])), max_size=10)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(DATED_RECORDS, st.randoms(use_true_random=False), st.booleans())
def test_the_result_is_a_sound_graph_whatever_the_order_and_split_of_rows(dated, random, families):
    options = {"families": families, "thesaurus": {"星公司": "Acme", "zenith": ""}}
    days = sorted({as_of for _, as_of in dated})
    whole = counted(*(source(*(r for r, on in dated if on == day), as_of=day) for day in days), **options)
    split = counted(*(source(r, as_of=on) for r, on in random.sample(dated, len(dated))), **options)
    assert whole.notes == split.notes
    assert whole.tables.keys() == {part.name for part in PARTS}
    for part in PARTS:
        table = whole.tables[part.name]
        assert table.equals(split.tables[part.name])
        keys = [part.key.name] if isinstance(part, Node) else ["start", "end"]
        assert table.columns == keys + [field.name for field in part.properties]
        assert table.select(keys).rows() == sorted(set(table.select(keys).rows()))
        if not isinstance(part, Node):
            assert set(table["start"]) <= set(whole.tables[part.start].to_series())
            assert set(table["end"]) <= set(whole.tables[part.end].to_series())
