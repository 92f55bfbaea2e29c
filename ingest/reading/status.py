"""Vendors' words for legal status, as pending, granted, dead or unknown."""

import re

from patent_atlas.numbers import split_number
from patent_atlas.records import Status

# In order: "inactive" holds "active", and a patent that is partly void (部分无效) lives on.
_WORDS: list[tuple[Status, re.Pattern[str]]] = [
    ("granted", re.compile("部分无效|权利恢复|restor|reinstat|partial")),
    ("pending", re.compile("有效期内")),
    (
        "dead",
        re.compile(
            "dead|expir|lapse|abandon|withdr|revo[ck]|inactive|discontinu|cease|reject|refus|invalid|\\bterminat"
            "|non-?payment|not.in.force|cancel|未缴|撤回|驳回|终止|放弃|届满|期满|失效|无效|撤销|避免重复授权|无权"
            "|소멸|거절|취하|포기|무효"
        ),
    ),
    ("pending", re.compile("pending|examin|publish|filed|application|公开|审查|审中|실질|심사|공개|출원")),
    ("granted", re.compile("grant|active|patented|in.force|issued|valid|授权|有效|有权|등록")),
]


def read_status(cell: str, number: str) -> Status:
    """PatSnap lists events after the status, so only the first value counts."""
    text = re.split(r"[|;\n]", cell.lower())[0].strip()
    if text == "alive":
        return _stage(number)
    return next((status for status, words in _WORDS if words.search(text)), "unknown")


def _stage(number: str) -> Status:
    """Of a live document, which its kind code shows to be an application or a grant."""
    office, serial, kind = split_number(number)
    if office == "US":
        return "pending" if len(serial) == 11 else "granted"
    if not kind:
        return "unknown"
    return "pending" if kind[0] == "A" or office == "WO" else "granted"
