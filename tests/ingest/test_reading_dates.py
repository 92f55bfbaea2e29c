from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.dates import column_order, find_dates
from patent_atlas.ingest.reading.sources import ReadOptions, read_sources

seeded = settings(derandomize=True, deadline=None, max_examples=300)
days = st.dates(date(1935, 1, 1), date(2030, 12, 31))
orders = st.sampled_from(["day-first", "month-first"])
PLAIN = ["%Y-%m-%d", "%Y%m%d", "%Y%m%d.0", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%B %d, %Y", "%d %b %Y"]
PLAIN += ["%d-%b-%y", "%Y-%m-%dT00:00:00Z", "%Y-%m-%d 12:30:00", "%b. %d, %Y", "%A, %d %B %Y"]


@seeded
@given(days, st.sampled_from(PLAIN), orders)
def test_unambiguous_spellings_need_no_order(day, spelling, order):
    assert find_dates(day.strftime(spelling), order, 2030) == [day]


@seeded
@given(st.lists(days, min_size=1, max_size=6), orders, st.sampled_from("/-"), st.booleans())
def test_a_column_is_read_in_the_order_that_it_proves(column, order, mark, short):
    def spelled(day):
        pair = (day.day, day.month) if order == "day-first" else (day.month, day.day)
        return mark.join([*map(str, pair), day.strftime("%y" if short else "%Y")])

    cells = list(map(spelled, column))
    assert column_order(cells) == (order if any(day.day > 12 for day in column) else None)
    assert find_dates(" | ".join(cells), order, 2030) == column


@seeded
@given(days)
def test_excels_count_of_days(day):
    assert find_dates(str((day - date(1899, 12, 30)) // timedelta(days=1)), "day-first", 2030) == [day]


@pytest.mark.parametrize("text", ["2020-02-30", "0", "00000000", "9999-12-31", "pending", "13/13/2020"])
def test_what_is_no_date(text):
    assert find_dates(text, "day-first", 2030) == []


def read(tmp_path, text, **options):
    path = tmp_path / "dates.csv"
    path.write_text(text, encoding="utf-8")
    return read_sources([path], ReadOptions(**options))[0]


def test_an_undecided_column_is_refused_and_the_option_decides_it(tmp_path):
    text = "number,filing_date\nUS7000001,03/04/2010\n"
    with pytest.raises(InputError, match=r"dates\.csv.*03/04/2010.*--dates day-first"):
        read(tmp_path, text)
    source = read(tmp_path, text, dates="day-first")
    assert (source.records[0].filing_date, source.report.warnings) == (date(2010, 4, 3), [])


def test_one_column_decides_for_its_neighbour(tmp_path):
    source = read(tmp_path, "number,filing_date,publication_date\nUS7000001,03/04/2010,25/04/2012\n")
    assert (source.records[0].filing_date, source.report.warnings) == (date(2010, 4, 3), [])


def test_old_lens_rows_have_short_years_and_dates_inside_their_priorities(tmp_path):
    old, late = read(
        tmp_path,
        "Publication Number,Publication Date,Publication Year,Application Date,Priority Numbers\n"
        "US 1500001 A,15/07/24,1924,02/03/21,US 40000121 A 19210302;;GB 1234520 A 19200611\n"
        "US 4600001 A,30/12/87,1986,12/04/84,US 60000184 A 19840412\n",
    ).records
    assert (old.publication_date, old.filing_date) == (date(1924, 7, 15), date(1921, 3, 2))
    assert (old.priority_date, old.priority_office) == (date(1920, 6, 11), "GB")
    assert late.publication_date == date(1986, 12, 30)


def test_an_unreadable_date_is_left_out_and_reported(tmp_path):
    source = read(tmp_path, "number,filing_date\nUS7000001,soon\n")
    assert source.records[0].filing_date is None
    assert "“soon” on line 2" in source.report.warnings[0]
