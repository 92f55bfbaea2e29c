"""One spelling for CPC and IPC codes: G06F21/10, or a bare subclass, class or section."""

import re
import unicodedata
from functools import lru_cache

_CODE = re.compile(
    r"""(?<![A-Z\d])(?P<section>[A-HY])\ ?(?P<digits>\d\d)\ ?(?P<letter>[A-Z])
    (?: [ -]*(?P<group>\d{1,4})\ *[/:]\ *(?P<subgroup>\d{1,6})
      | (?P<padded_group>[02]\d{3})(?P<padded_subgroup>\d{2,6})
      | [ -]?(?P<main_group>[02]\d{3}|\d{1,2})
      | (?![A-Z])\d*  # A bare subclass, or digits that no rule can divide.
    )(?!\d)""",
    re.VERBOSE | re.ASCII,
)
_ABOVE_SUBCLASS = re.compile(r"[A-HY](?:[0-9]{2})?")


def find_codes(text: str) -> list[str]:
    """Every code in a cell, in order and once each, whatever separates them or trails them."""
    matches = _CODE.findall(unicodedata.normalize("NFKC", text).upper())
    return list(dict.fromkeys(map(_spelled, matches)))


def normalise_code(text: str) -> str | None:
    """The compact spelling of one code at any level, or None if the text is not one code."""
    bare = text.strip().upper()
    if _ABOVE_SUBCLASS.fullmatch(bare):
        return bare
    codes = find_codes(text)
    return codes[0] if len(codes) == 1 else None


@lru_cache(maxsize=50_000)
def _spelled(parts: tuple[str, ...]) -> str:
    section, digits, letter, group, subgroup, padded_group, padded_subgroup, main_group = parts
    number = int(group or padded_group or main_group or 0)
    if not number:
        return section + digits + letter
    # A subgroup is a decimal fraction, so zeros after its second digit are padding.
    subgroup = (subgroup or padded_subgroup).zfill(2)
    return f"{section}{digits}{letter}{number}/{subgroup[:2]}{subgroup[2:].rstrip('0')}"
