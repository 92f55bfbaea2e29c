"""Splitting a patent's claims and telling the independent ones, in English and Chinese."""

import re
from collections.abc import Iterator
from typing import Literal

NUMBER = re.compile(
    r"(?:^|(?<=[\s。；;|])|(?<=[a-z)]\.))(?:(?:Claim|CLAIM|权利要求) ?|[\[【])?"
    r"(?P<first>\d{1,3})(?:\.? ?[-–] ?(?P<last>\d{1,3}))? ?(?:[.．、:：](?!\d(?!D))|[)\]】])"
)
AFTER_A_CLAIM = re.compile(r"(?:[.。|]|\(cancell?ed\)|\n)[ \t]*$", re.IGNORECASE)
FULL_STOP = re.compile(r"(?<=。)|(?<=\.)\s*[\n|]|(?<=\.) +(?=(?:An?|The) )")
REFERS_BACK = re.compile(
    r"\bclaims? ?(?:no\.? ?)?\d|\b(?:preceding|previous|foregoing|above|aforementioned) claims?\b"
    r"|权[利力]?\s?要求书?\s{0,2}[\d一二三四五六七八九十]|[前上]述.{0,6}权利要求|[据如照]权\d",
    re.IGNORECASE,
)
CANCELLED = re.compile(r"\W*(?:cancell?ed|deleted|withdrawn|删除)?\W*", re.IGNORECASE)


def split_claims(claims: str) -> list[str]:
    """Each claim without its number, as a substring of the text. Cancelled claims are left out."""
    numbers = list(_claim_numbers(claims))
    if numbers:
        ends = [number.start() for number in numbers[1:]] + [len(claims)]
        parts = [claims[number.end() : end] for number, end in zip(numbers, ends, strict=True)]
        opening = claims[: numbers[0].start()]
        if int(numbers[0]["first"]) == 2:
            parts.insert(0, opening)
    else:
        parts = FULL_STOP.split(claims)
    return [part.strip(" \t\r\n|\u3000") for part in parts if len(part) > 40 or not CANCELLED.fullmatch(part)]


def is_independent(claim: str) -> bool:
    """Whether a claim stands without referring to another."""
    return not REFERS_BACK.search(claim)


def select_claims(claims: str, which: Literal["independent", "all", "none"]) -> list[str]:
    """The claims that the `claims` setting asks to mine."""
    if which == "none":
        return []
    return [claim for claim in split_claims(claims) if which == "all" or is_independent(claim)]


def _claim_numbers(claims: str) -> Iterator[re.Match[str]]:
    """The numbers that open claims: they rise, and follow the end of a claim, unlike numbered steps."""
    last = 0
    for match in NUMBER.finditer(claims):
        number = int(match["first"])
        before = claims[max(match.start() - 20, 0) : match.start()]
        if last == 0:
            heading = number == 1 and match.start() < 60 and "claim" in claims[: match.start()].lower()
            opens = not before.strip() or heading or before.rstrip().endswith((".", "。", "书"))
        else:
            in_list = before.rstrip().endswith((":", ";", ",", " and", "：", "；", "，"))
            opens = number > last and not in_list and bool(AFTER_A_CLAIM.search(before))
        if opens:
            last = int(match["last"] or number)
            yield match
