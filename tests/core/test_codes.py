import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.codes import find_codes, normalise_code

seeded = settings(derandomize=True, deadline=None, max_examples=200)
subclasses = st.from_regex(r"[A-HY][0-9]{2}[A-Z]", fullmatch=True)
subgroups = st.from_regex(r"[0-9]{2}([0-9]{0,3}[1-9])?", fullmatch=True)
parts = st.tuples(subclasses, st.integers(1, 999) | st.integers(2000, 2999), subgroups)
SPELLINGS = [
    "{0}{1}/{2}",
    "{0} {1}/{2}",
    "{0}{1}/{2} (EP,KR,US)",
    "{0} {1}/{2}\xa0(20130101)",
    "{0}{1:04}{2}",
    "{0}-{1:03}/{2}",
    "{0}{1:03}/{2}",
    "{0}{1:>4}/{2:>6}            A I",
    "{0}{1:04}{2:0<6}",
    "{0}{1}:{2}",
]


@seeded
@given(parts, st.sampled_from(SPELLINGS), st.booleans())
def test_every_vendors_spelling_gives_the_compact_code(code, spelling, lower):
    text = spelling.format(*code)
    assert normalise_code(text.lower() if lower else text) == "{}{}/{}".format(*code)


@seeded
@given(
    st.lists(parts, max_size=5, unique=True),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["; ", ";;", " | ", "\n", ","]),
)
def test_a_list_keeps_its_order_and_loses_its_repeats(codes, spelling, separator):
    cell = separator.join(spelling.format(*code) for code in codes * 2)
    assert find_codes(cell) == ["{}{}/{}".format(*code) for code in codes]


@seeded
@given(st.text("ABHY0123459/ -;x٣", max_size=24))
def test_whatever_is_found_is_already_normal(text):
    codes = find_codes(text)
    assert [normalise_code(code) for code in codes] == codes


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("g", "G"),
        ("G06", "G06"),
        ("g06f", "G06F"),
        ("G06F21", "G06F21/00"),
        ("G06F173089", "G06F"),
        ("26-02", None),
        ("G06F; H04L", None),
    ],
)
def test_levels(text, code):
    assert normalise_code(text) == code
