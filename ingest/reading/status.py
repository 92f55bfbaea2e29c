"""Vendors' words for legal status, as pending, granted, dead or unknown."""

import re
import unicodedata

from patent_atlas.numbers import split_number
from patent_atlas.records import Status

# Phrases whose words would mislead. A US examiner's rejection leaves the application pending.
_PHRASES = {
    "pending": re.compile(
        "non.?final (rejection|action)|final rejection mailed|notice of allowance|not yet granted"
        "|grant of patent is intended|in time limit"
    ),
    "granted": re.compile("unexpired|no opposition filed|opposition rejected"),
    "dead": re.compile(r"(not|no longer).(in.force|active|valid)|nicht anhängig|duplicate grant"),
    "": re.compile(
        r"(not |non-?|un)granted|未授权|expires|expiring|will expire|(anticipated|expected|estimated) expir"
    ),
}
# In order: "inactive" holds "active", and a patent that is partly void (部分无效) lives on.
_WORDS: list[tuple[Status, re.Pattern[str]]] = [
    ("granted", re.compile("部分无效|权利恢复|restor|reinstat|partial")),
    ("pending", re.compile("有效期内")),
    (
        "dead",
        re.compile(
            "dead|expir|lapse|abandon|withdr|revo[ck]|inactive|discontinu|cease|reject|refus|invalid|\\bterminat"
            "|non-?payment|cancel|未缴|撤回|驳回|终止|放弃|届满|期满|失效|无效|撤销|避免重复授权|无权"
            "|소멸|거절|취하|포기|무효|消滅|拒絶|取下|無効|erloschen|zurückge"
        ),
    ),
    ("granted", re.compile("granted")),
    ("pending", re.compile("pending|examin|publish|filed|application|anhängig")),
    ("pending", re.compile("公开|审查|审中|未决|審査|실질|심사|공개|출원")),
    ("granted", re.compile("grant|active|patented|in.force|issued|valid|erteilt|in kraft")),
    ("granted", re.compile("授权|有效|有权|등록|登録|有効")),
]
_OWN_NUMBER = re.compile(r"\A\([a-z]{2}[^()]*\d\)\s+")
_SAYS_UNKNOWN = re.compile("unknown|alive|determin|未确认|未知", re.IGNORECASE)


def says_unknown(cell: str) -> bool:
    return bool(_SAYS_UNKNOWN.search(cell))


def read_status(cell: str, number: str) -> Status:
    """PatSnap lists events after the status, so only the first value counts."""
    text = _OWN_NUMBER.sub("", unicodedata.normalize("NFKC", cell).lower())
    text = re.split(r"[|;\n]", text)[0].strip()
    for meaning, phrases in _PHRASES.items():
        text = phrases.sub(meaning, text)
    if text in ("alive", "live"):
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
