"""Gives the phrases around one predicate their roles: which is the subject, and which the object."""

import re
from typing import Literal, NamedTuple

from patent_atlas.ingest.text.chinese import lexicon
from patent_atlas.ingest.text.chinese.phrases import MEANS, METHODS
from patent_atlas.mined import Triple

MOST_SUBJECTS = 8
VARIABLE = re.compile(r"[a-zα-ω]{1,2}\d?")
# Single letters that are no chemical element.
NOT_AN_OBJECT = frozenset("adegjlmqrtxz") | {"方法"}
NO_PATIENT = lexicon.CONTAINING | {
    "得到",
    "制得",
    "获得",
    "采用",
    "利用",
    "使用",
    "为",
    "用于",
    "进行",
    "实现",
}


class Statement(NamedTuple):
    subjects: list[str]
    verb: str
    objects: list[str]


class Predication(NamedTuple):
    subjects: list[str]
    stated: bool
    """The subject stands in this clause, and is not carried over from an earlier one."""
    marked: dict[str, list[str]]
    """The phrase after each of 将, 对, 与, 由, 以 and 在 that precedes the verb."""
    verb: str
    complement: str
    """于, 在, 至, 到, 成, 入 or 出 after the verb."""
    objects: list[str]


def statement(predication: Predication) -> Statement | None:
    subjects, stated, marked, verb, complement, objects = predication
    if "与" in marked and not objects:
        return Statement(marked.get("将", subjects), verb, marked["与"])
    if "由" in marked:
        return _passive(predication)
    if "以" in marked and verb in ("为", "作为"):
        return Statement(marked["以"], "作为", objects) if marked["以"] else None
    if "将" in marked or ("对" in marked and not objects):
        return _disposal(predication)
    if complement:
        return _directed(predication)
    if verb.endswith("有") and verb != "具有" and marked.get("在"):
        return Statement(marked["在"], verb, objects)
    if verb in lexicon.YIELDING or (verb in lexicon.ADDING and (not stated or verb != "添加")):
        return Statement([], verb, objects)
    if verb == "反应":
        return None
    if verb in ("为", "作为", "位于", "来自") and not (stated and subjects):
        return None
    if verb in lexicon.MAKING:
        objects = [name for name in objects if not name.endswith(METHODS)]
    if not stated and (verb in lexicon.USING or verb in lexicon.MAKING or verb == "进行"):
        # The step is the method's, and not the product's that was named before it.
        subjects = [subject for subject in subjects if subject.endswith(MEANS)]
    return Statement(subjects, verb, objects) if subjects or verb != "置于" else None


def triples(said: Statement, *, negated: bool = False) -> list[Triple]:
    """One triple for each pair of conjuncts."""
    if said.verb in lexicon.EMPTY_VERBS or (len(said.verb) == 1 and said.verb not in "为绕"):
        return []
    subjects = [subject for subject in said.subjects[:MOST_SUBJECTS] if not _is_variable(subject, said.verb)]
    if not subjects and (said.subjects or said.verb in ("包括", "包含", "含有", "选自")):
        return []
    kind = _kind(said.verb)
    return [
        Triple(subject, said.verb, name, negated, kind)
        for subject in subjects or [""]
        for name in said.objects
        if name != subject and name not in NOT_AN_OBJECT
    ]


def _passive(predication: Predication) -> Statement | None:
    """壳体由铝制成, 转子被电机驱动."""
    subjects, _, marked, verb, complement, objects = predication
    if verb in ("组成", "构成"):
        return Statement(subjects, "包括", marked["由"])
    if verb in lexicon.YIELDING or verb in lexicon.MAKING:
        return Statement(marked["由"], "制成", objects or subjects) if marked["由"] else None
    if not marked["由"] and (complement or objects):
        return _directed(predication) if complement else Statement(subjects, verb, objects)
    return Statement(marked["由"], verb, objects if objects and not complement else subjects)


def _disposal(predication: Predication) -> Statement | None:
    """将 and 对 put the object before the verb: 将粉末加入反应釜, 对铸锭进行退火."""
    subjects, _, marked, verb, _, objects = predication
    patient = marked.get("将") or marked.get("对") or []
    if verb in ("作为", "转化为", "用于"):
        return Statement(patient, verb, objects) if patient else None
    return (
        Statement([], verb, objects)
        if verb in NO_PATIENT
        else Statement(subjects, verb.replace("置于", "放置"), patient)
    )


def _directed(predication: Predication) -> Statement | None:
    """安装在底座上, 连接至电源, 分离出氢气."""
    subjects, _, _, verb, complement, objects = predication
    joins = lexicon.TAGS.get(verb) == "j"
    if complement == "出":
        return Statement(subjects, verb, objects)
    if complement in "于在" and subjects and (joins or verb in lexicon.PLACING):
        return Statement(subjects, lexicon.SYNONYMS.get(verb + "于", verb + "于"), objects)
    return Statement(subjects, verb, objects) if joins and subjects else None


def _is_variable(subject: str, verb: str) -> bool:
    """M in M为Ni或Co stands for nothing outside its formula."""
    return bool(VARIABLE.fullmatch(subject)) and (len(subject) == 1 or verb in lexicon.STRUCTURAL)


def _kind(verb: str) -> Literal["structure", "function"]:
    joins = lexicon.TAGS.get(verb) == "j" and verb != "反应"
    places = verb[-1] in "于有" and verb not in ("用于", "溶于")
    return "structure" if joins or places or verb in lexicon.STRUCTURAL else "function"
