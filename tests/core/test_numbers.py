import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.numbers import OFFICES, normalise_application, normalise_number, split_number

seeded = settings(derandomize=True, deadline=None, max_examples=200)
kinds = st.sampled_from(["", "A", "A1", "B", "B2", "U", "C1"])


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            "US9123456B2",
            ["US 9123456 B2", "US-9123456-B2", "us 9,123,456 b2", "US09123456B2", "ＵＳ9123456Ｂ2"],
        ),
        (
            "US20140012345A1",
            ["US 2014/0012345 A1", "US-2014-0012345-A1", "US2014012345 (A1)", "US_2014_0012345_A1"],
        ),
        ("USRE45678E1", ["US-RE45678-E", "USRE045678E1"]),
        ("USD612345S1", ["US D0612345 S"]),
        ("EP0712345A1", ["EP712345A1", "EP 0 712 345 A1"]),
        ("WO2003012345A2", ["WO03012345A2", "WO/2003/012345 A2", "WO200312345A2"]),
        ("WO1996012345A1", ["WO9612345A1", "WO 96/12345 A1"]),
        ("JPH0812345A", ["JP8012345A", "JP H08-012345 A"]),
        ("JP2004012345A", ["JP2004-12345A"]),
        ("KR1020150001234A", ["KR20150001234A", "KR 10-2015-0001234 A", "KR2015001234A", "KR201501234A"]),
        ("KR101234567B1", ["KR1234567B1", "KR 10-1234567 B1", "KR1012345670000B1"]),
        ("KR200312345Y1", ["KR200312345Y (Y1)"]),
        ("DE4012345", ["DE 000004012345"]),
        ("IN1234DELNP2007A", ["IN 1234/DELNP/2007 A"]),
    ],
)
def test_vendors_spellings_of_one_number_meet(expected, spellings):
    assert {normalise_number(text) for text in [expected, *spellings]} == {expected}


@pytest.mark.parametrize(
    "text", ["", "pump", "1234567", "US", "US000", "QQ1234567", "US2.01E+10", "US" + "1" * 60]
)
def test_what_is_no_number(text):
    assert normalise_number(text) is None


def test_office_and_kind_only_fill_gaps():
    assert normalise_number("RE45,678", office="US", kind="E") == "USRE45678E1"
    assert normalise_number("WO/2018/012345", office="US") == "WO2018012345"
    assert normalise_number("EP1234567B1", kind="A1") == "EP1234567B1"


@pytest.mark.parametrize(
    ("number", "parts"),
    [
        ("US10001996B2", ("US", "10001996", "B2")),
        ("TWI612345B", ("TW", "I612345", "B")),
        ("SG11201912345SA", ("SG", "11201912345S", "A")),
        ("CN2712345", ("CN", "2712345", "")),
        ("REF17", ("", "REF17", "")),
    ],
)
def test_parts(number, parts):
    assert split_number(number) == parts


@pytest.mark.parametrize(
    "spellings",
    [
        ["US 201715412345 A", "US15/412,345", "2017US-15412345"],
        ["CN202111234567.9", "CN202111234567A", "ZL202111234567.X"],
        ["PCT/GB2013/051234", "GB 2013051234 W", "WO2013GB51234A", "2013WO-GB51234"],
        ["EP17712345.4", "EP20170712345", "EP 17712345 A"],
    ],
)
def test_spellings_of_one_application_meet(spellings):
    (spelled,) = {normalise_application(text) for text in spellings}
    assert spelled is not None


def test_applications_that_only_look_alike_stay_apart():
    assert normalise_application("US 12345608 A") != normalise_application("US12/345,608")
    assert normalise_application("JP2010001234U") != normalise_application("JP2010001234A")
    assert normalise_application("2.02111E+11", office="CN") is None


@seeded
@given(st.sampled_from(sorted(OFFICES)), st.integers(1, 10**13), kinds, st.sampled_from(["", " ", "-", "_"]))
def test_punctuation_and_case_never_matter_and_the_result_is_stable(office, serial, kind, gap):
    number = normalise_number(f"{office}{serial}{kind}")
    assert normalise_number(f" {office}{gap}{serial:,}{gap}{kind} ".lower()) == number
    assert normalise_number(number) == number
    assert split_number(number).office == office
    assert split_number(number).kind == kind


@seeded
@given(st.sampled_from(["US", "EP", "CN", "DE"]), st.sets(st.integers(1, 10**9), min_size=2, max_size=2))
def test_different_serials_stay_different(office, serials):
    assert len({normalise_number(f"{office}{serial}B2") for serial in serials}) == 2


@seeded
@given(st.text(max_size=20) | st.from_regex(r"[A-Z]{2,4}[0-9 /]{1,14}[A-Z]{0,2}[0-9]?", fullmatch=True))
def test_any_text_gives_a_compact_number_or_none(text):
    for number in (normalise_number(text), normalise_application(text)):
        assert number is None or (number.isascii() and number.isalnum() and number[:2] in OFFICES)
