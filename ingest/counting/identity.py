"""When two publication numbers stand for the same application."""

from patent_atlas.numbers import split_number

# Elsewhere (JP, KR, TW, CN before 2010) applications, grants and utility models have series that overlap.
_OFFICES = "AU BE BR CA CH DE DK EA EP FI FR GB HK IL IN IT LU MX MY NL NO NZ PL PT SE SG US WO ZA"
_ONE_SERIES = frozenset(_OFFICES.split())
_CN_DIGITS = 9


def without_kind(number: str) -> str:
    office, serial, _ = split_number(number)
    return office + serial


def across_kinds(number: str) -> str:
    """A key that the stages of one application share: EP2031600 for its A1, A3 and B1."""
    office, serial, kind = split_number(number)
    one_series = office in _ONE_SERIES or (office == "CN" and len(serial) >= _CN_DIGITS)
    return office + serial + ("" if one_series else kind[:1])
