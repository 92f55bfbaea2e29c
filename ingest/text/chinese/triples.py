"""Reads a clause from left to right, and states triples at each predicate."""

import re

from patent_atlas.ingest.text.chinese import frames, lexicon
from patent_atlas.ingest.text.chinese.clause import Clause, Context
from patent_atlas.ingest.text.chinese.frames import Predication, Statement
from patent_atlas.ingest.text.chinese.lists import read_list_item
from patent_atlas.ingest.text.chinese.phrases import ATTRIBUTE, HEAD
from patent_atlas.ingest.text.chinese.qualities import qualities, read_praise
from patent_atlas.ingest.text.chinese.tagging import Word, text_of
from patent_atlas.ingest.text.chinese.verbs import read_light_verbs, read_objects, read_verbs
from patent_atlas.mined import Triple

# A subject that opens with its relative clause: 与轴连接的电机带动….
RELATIVE_SUBJECT = "(?:V|[在与由很可][^的]*V)[^的]*的该*[nevwjha]+[很可]*[V为]"
ELEMENT = re.compile("[a-z]{1,2}|.+(?:元素|金属)")
# Measures of a process or a recipe, which are no property of a thing.
SETTING = re.compile("(?:[含用加质重数]量|[温速浓]度|时间|压力|[比值数式]|范围|条件|组成|成分)$|^量")
COMPOSITION = re.compile("成分|组分|组成|原料|流程")


def clause_triples(words: list[Word], context: Context, *, title: bool = False) -> list[Triple]:
    """The triples of one clause, whose predicates are tagged. Updates the context."""
    return _read(Clause(words, context), title=title)


def _read(clause: Clause, *, title: bool = False) -> list[Triple]:
    if title and not (clause.context.subject and clause.next_text in ("用于", "包括")):
        clause.context.topic = clause.read_phrase(named=True).names[:1] or clause.context.topic
        clause.context.subject = clause.context.topic
    elif read_list_item(clause) or read_praise(clause):
        clause.at = len(clause.words)
    elif clause.sees(RELATIVE_SUBJECT) and (not clause.sees("可") or clause.next_text == "用于"):
        clause.read_subject()
    while not clause.ended:
        start = clause.at
        _step(clause)
        clause.at = max(clause.at, start + 1)
    if not clause.had_predicate and not clause.is_relative and not clause.triples and "的" in clause.tags:
        # 合金循环百次后的容量保持率高
        clause.state(Statement([], "具有", qualities(clause.words[clause.tags.rindex("的") + 1 :])))
    return clause.triples + [triple for relative in clause.relatives for triple in _read(relative)]


def _step(clause: Clause) -> None:
    match clause.tags[clause.at]:
        case "V" | "为":
            _predicate(clause)
        case "不":
            clause.negated = True
        case "可":
            clause.purpose = True
            clause.negated &= clause.tags[clause.at - 1] in "不很"
        case "本" if not clause.sees("本(?:的|[nevwj]|V的)"):
            clause.forget_subject()
            clause.drafting, clause.context.whole = True, None
        case "将" | "对" | "与" | "由" | "被" | "以" | "在":
            clause.read_marked_phrase()
        case "使":
            clause.at += 1
            clause.forget_subject()
            clause.subject = clause.read_phrase()
        case "其" if not HEAD.match(clause.tags, clause.at + 1):
            clause.context.subject = clause.context.item or clause.context.subject or clause.context.topic
        case tag if tag in "nevwjha该种本其":
            clause.read_subject()


def _predicate(clause: Clause) -> None:
    verbs, complement = read_verbs(clause)
    if verbs[-1] in lexicon.AVOIDING and clause.sees("V[^的]*$"):  # 避免使用粘结剂
        clause.negated = True
        return
    if verbs[-1] == "进行" and clause.marked.keys() & {"将", "对"}:
        verbs, objects = read_light_verbs(clause), []
    else:
        objects = read_objects(clause, verbs[-1])
    for verb in verbs:
        _state(clause, clause.context.verb if _lists_examples(clause, verb) else verb, complement, objects)
        clause.context.verb = verb
    clause.marked, clause.negated, clause.had_predicate = {}, False, True


def _state(clause: Clause, verb: str, complement: str, objects: list[str]) -> None:
    if _introduces(clause, verb):
        if not clause.words[-1].text.endswith("领域"):
            clause.context.subject, clause.context.topic = objects[:1], objects[:1] or clause.context.topic
        clause.drafting = False
    elif _defines_variable(clause, verb):
        # M为Ni, or Cr为13%.
        is_share = clause.sees("很*q") and "%" in text_of(clause.words[clause.at :])
        parts = clause.subjects if is_share else objects
        clause.state(Statement(clause.context.topic, "含有", list(filter(ELEMENT.fullmatch, parts))))
    elif verb in lexicon.CONTAINING:
        _state_parts(clause, verb, objects)
    elif verb in lexicon.MEASURING and not objects and not clause.marked.get("由"):
        _state_measure(clause)
    else:
        _state_action(clause, verb, complement, objects)


def _introduces(clause: Clause, verb: str) -> bool:
    """本发明提供了一种… names the invention, while 提供原料 is a step."""
    if verb not in lexicon.INTRODUCING or clause.is_relative:
        return False
    is_step = verb == "提供" and clause.words[0].text != "为了" and not re.search("[种了]", clause.tags)
    return clause.drafting or (clause.subject is None and not is_step)


def _defines_variable(clause: Clause, verb: str) -> bool:
    """M为Ni或Co tells what the invention's formula holds."""
    names = clause.subject.names if clause.subject else []
    is_variable = len(names) == 1 and frames.VARIABLE.fullmatch(names[0].removesuffix("元素"))
    return verb in ("为", "选自", "包括", "包含") and bool(is_variable)


def _lists_examples(clause: Clause, verb: str) -> bool:
    """可用于各种场合，包括电池和传感器."""
    goes_on = clause.context.verb in ("用于", "具有") and not clause.context.item
    return verb == "包括" and goes_on and clause.tags.startswith("V")


def _state_parts(clause: Clause, verb: str, parts: list[str]) -> None:
    stated = clause.subject is not None
    of_invention = clause.drafting or (not stated and verb != "选自")
    if any(word.text == "之间" for word in clause.words[: clause.at]) and verb.endswith("有"):
        clause.state(Statement([], verb, parts))  # It lies between the two, and is part of neither.
        return
    whole = clause.subjects or (clause.context.topic if of_invention else [])
    clause.state(frames.statement(Predication(whole, stated, clause.marked, verb, "", parts)))
    clause.context.whole = None
    if verb in ("包括", "包含", "含有") and whole and clause.words[-1].text != "步骤":
        clause.context.whole, clause.context.item = whole, parts[-1:]


def _state_measure(clause: Clause) -> None:
    """合金的容量为2% says that the alloy has a capacity. 合金的成分为 and 由以下组分组成 open a list."""
    if clause.ended and COMPOSITION.search(text_of(clause.words)):
        clause.context.whole = clause.context.subject or clause.context.topic
    elif clause.subject and clause.sees("[很x]*q"):
        clause.negated = False
        for head in clause.subject.heads:
            attribute = head.text.removeprefix(head.owner)
            # In 所述钢板厚度 the owner cannot be told from the attribute.
            is_apart = head.owner or not set(clause.tags[: clause.at]) & {"该", "本"}
            if is_apart and ATTRIBUTE.search(attribute) and not SETTING.search(attribute):
                clause.state(Statement([head.owner] if head.owner else [], "具有", [attribute]))


def _state_action(clause: Clause, verb: str, complement: str, objects: list[str]) -> None:
    subjects = (clause.context.item if clause.subject is None and verb == "用于" else []) or clause.subjects
    stated = clause.subject is not None and not clause.had_predicate
    if verb in lexicon.CHANGING and stated and clause.ended and not objects and not clause.marked:
        clause.state(Statement([], verb, subjects))  # 成本显著降低
    else:
        stated |= clause.is_relative or clause.tags.startswith(("其为e", "其很为e"))
        clause.state(
            frames.statement(Predication(subjects, stated, clause.marked, verb, complement, objects))
        )
    if verb in lexicon.YIELDING or verb in lexicon.ADDING:
        clause.forget_subject()
    if not clause.purpose and verb != "用于" and not complement and "与" not in clause.marked:
        clause.context.whole = None
