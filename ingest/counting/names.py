"""The spelling variants of a name: case, punctuation, legal form, address and country tag."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

_LEGAL_FORMS = """ab ag aktiebolag aktiengesellschaft as bv co company corp corporation gmbh inc incorporated
kg kk limited llc llp lp ltd ltda nv oy oyj plc pte pty sa sarl sas se spa srl""".split()
_LEGAL_ENDING = re.compile(rf"(?: (?:{'|'.join(_LEGAL_FORMS)}))+$")
_TAG = re.compile(r"\s*(?:\[[A-Z]{2}\]|\([A-Z]{2}\))$")


@lru_cache(maxsize=2**18)
def tidy(name: str) -> str:
    return _TAG.sub("", " ".join(name.split()))


@lru_cache(maxsize=2**18)
def name_words(name: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold().replace(".", "")
    return tuple(_LEGAL_ENDING.sub("", " ".join(re.findall(r"\w+", plain))).split())


def name_key(name: str) -> str:
    return "".join(name_words(name)) or name


def best_spelling(spellings: Counter[str]) -> str:
    return tidy(min(spellings, key=lambda name: (-spellings[name], name)))
