"""Mines Chinese texts."""

import re
from collections.abc import Sequence
from itertools import groupby

import rjieba

from patent_atlas.mined import Field, MinedText, Sentence, Text, Triple
from patent_atlas.settings import Mining

STOP = {"本发明", "实用新型", "包括", "涉及", "提供", "具有", "进行", "用于", "方法"}
VERBS = "包括|包含|设有|具有|提高|降低|得到|采用"


def mine(texts: Sequence[Text], settings: Mining) -> list[MinedText]:
    return [MinedText(_sentences("title", t.title) + _sentences("abstract", t.abstract), []) for t in texts]


def _sentences(field: Field, text: str) -> list[Sentence]:
    return [_sentence(field, part.strip()) for part in re.findall(r"[^。；;]+[。；;]?", text) if part.strip()]


def _sentence(field: Field, text: str) -> Sentence:
    tagged = [(w.lower(), t, t[0] in "nvle" and w not in STOP) for w, t in rjieba.tag(text)]
    runs = [[w for w, _, _ in run] for content, run in groupby(tagged, lambda x: x[2]) if content]
    terms = [
        "".join(run[i:j])
        for run in runs
        for i in range(len(run))
        for j in range(i + 1, min(i + 4, len(run)) + 1)
    ]
    triples = [
        Triple(s, a, o, False, "structure" if a in VERBS[:11] else "function")
        for s, a, o in re.findall(rf"(?:所述|该)(\w{{2,8}}?)({VERBS})了?(\w{{2,8}})\b", text)
    ]
    words = [w for w, _, content in tagged if content]
    return Sentence(
        field,
        text,
        words,
        [w for w, t, c in tagged if c and t[0] == "n"],
        [t for t in terms if len(t) > 1],
        triples,
    )
