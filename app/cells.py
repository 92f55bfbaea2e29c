"""What keeps patent text inert in a spreadsheet, an XML file or a terminal. Both `re` and polars read these."""

import re

FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
"""A CSV cell that starts like this is given a leading apostrophe."""

CONTROL_CHARACTERS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
"""These become spaces. Tabs and line breaks are not among them."""

_FORMULA = re.compile(FORMULA_START)


def no_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
