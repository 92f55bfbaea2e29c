"""One spelling for CPC and IPC codes: G06F21/10, or a bare subclass, class or section."""

import re
import unicodedata

_CODE = re.compile(
    r"""(?<![A-Z\d])(?P<section>[A-HY])\ ?(?P<digits>\d\d)\ ?(?P<letter>[A-Z])
    (?: [ -]*(?P<group>\d{1,4})\ *[/:]\ *(?P<subgroup>\d{1,6})
      | (?P<padded_group>\d{4})(?P<padded_subgroup>\d{2,6})
      | [ -]?(?P<main_group>\d{1,4})
      | (?![A-Z])
    )(?!\d)""",
    re.VERBOSE,
)
_ABOVE_SUBCLASS = re.compile(r"[A-HY](?:\d\d)?")


def find_codes(text: str) -> list[str]:
    """Every code in a cell, in order and once each, whatever separates them or trails them."""
    matches = _CODE.finditer(unicodedata.normalize("NFKC", text).upper())
    return list(dict.fromkeys(map(_spelled, matches)))


def normalise_code(text: str) -> str | None:
    """The compact spelling of one code at any level, or None if the text is not one code."""
    bare = text.strip().upper()
    if _ABOVE_SUBCLASS.fullmatch(bare):
        return bare
    codes = find_codes(text)
    return codes[0] if len(codes) == 1 else None


def _spelled(code: re.Match[str]) -> str:
    subclass = code["section"] + code["digits"] + code["letter"]
    group = int(code["group"] or code["padded_group"] or code["main_group"] or 0)
    if not group:
        return subclass
    # A subgroup is a decimal fraction, so zeros after its second digit are padding.
    subgroup = (code["subgroup"] or code["padded_subgroup"] or "").zfill(2)
    return f"{subclass}{group}/{subgroup[:2]}{subgroup[2:].rstrip('0')}"
