"""Reads a predicate: its verbs, its complement and its objects."""

import re

from patent_atlas.ingest.text.chinese import lexicon
from patent_atlas.ingest.text.chinese.clause import Clause
from patent_atlas.ingest.text.chinese.phrases import ATTRIBUTE, Phrase
from patent_atlas.ingest.text.chinese.qualities import qualities
from patent_atlas.ingest.text.chinese.tagging import text_of

# What may follow an object that was read whole. Anything else shows that the phrase went on.
AFTER_AN_OBJECT = "[q很]*中*(?:$|[V可并和后在将不与使由以x]|为很*q|很[nevh]*$|[vw]+(?:$|[qV后并]))"
AFTER_AN_EFFECT = "[q很]*中*(?:$|[可并和]|很[nevh]*$|V(?![^V]*的))"
PROCESS = re.compile("(?<=..)(?:过程|工艺|工序|处理|操作)$")
LIGHT_OBJECT = re.compile("(?:(?<=[V了])|和)[该很g]*([nevwjha]*[nevwjh]|V$)")


def read_verbs(clause: Clause) -> tuple[list[str], str]:
    """The verbs that share an object (吸收和释放), and the complement after the last (于, 在, 至)."""
    verb, complement = _read_verb(clause)
    verbs = [verb]
    while clause.sees("[和并]V") and "与" not in clause.marked:
        clause.at += 1
        verb, complement = _read_verb(clause)
        verbs.append(verb)
    return verbs, complement


def read_light_verbs(clause: Clause) -> list[str]:
    """The real verbs after 进行: 退火 and 破碎 in 对铸锭进行真空退火处理和破碎."""
    verbs = []
    while done := LIGHT_OBJECT.match(clause.tags, clause.at):
        words = clause.words[done.start(1) : done.end()]
        inner = [word.text for word in words if word.tag in "vwjV" and word.text not in ("处理", "操作")]
        verbs.append(inner[-1] if inner and words[-1].tag in "vwjVh" else PROCESS.sub("", text_of(words)))
        clause.at = done.end()
    return verbs


def read_objects(clause: Clause, verb: str) -> list[str]:
    if _takes_a_clause(clause, verb):
        return []
    praised = verb == "具有" and clause.words[-1].text in lexicon.SHELLS
    if praised and (found := qualities(clause.words[clause.at : -1])):
        clause.at = len(clause.words)
        return found
    phrase = clause.read_phrase(named=clause.drafting and verb in lexicon.INTRODUCING)
    if verb in lexicon.SOLVING:
        # What follows tells of the prior art, unless it is a plain phrase: 解决了粉化问题.
        is_plain = clause.ended and len(phrase.heads) == 1
        clause.at = len(clause.words)
        return phrase.names if is_plain else []
    names = _fitting(phrase, verb)
    is_effect = verb in lexicon.CHANGING or verb in lexicon.AVOIDING
    if clause.sees(AFTER_AN_EFFECT if is_effect else AFTER_AN_OBJECT) and (
        names or verb not in lexicon.AVOIDING
    ):
        return names
    if verb in lexicon.AVOIDING:
        clause.at = len(clause.words)  # The rest is what does not happen.
    return names[:-1]


def _read_verb(clause: Clause) -> tuple[str, str]:
    verb, complement = clause.next_text, ""
    clause.at += 1
    clause.negated |= verb in ("没有", "不含")
    takes_place = lexicon.TAGS.get(verb) not in ("V", "为") or verb in lexicon.PLACING
    if len(verb) > 1 and verb[-1] in "于在至到" and verb not in lexicon.TAGS:
        verb, complement = verb[:-1], verb[-1]
    elif clause.sees("于") or (clause.next_text == "在" and takes_place):
        complement = clause.next_text
        clause.at += 1
    clause.at += clause.sees("了")
    return lexicon.SYNONYMS.get(verb, verb), complement


def _takes_a_clause(clause: Clause, verb: str) -> bool:
    """包括将原料混合, 是通过…制得, 为电机提供电力."""
    if verb == "为":
        return clause.sees("很*[在由将以]|[^种的V]*V") or any(
            word.text == "提供" for word in clause.words[clause.at :]
        )
    return verb in lexicon.CONTAINING and clause.sees("该*(?:[将对]|在[^的]*$)")


def _fitting(phrase: Phrase, verb: str) -> list[str]:
    if verb in lexicon.TAKING_THINGS or verb in lexicon.MAKING:
        # In 制备铸锭、熔体快淬 and 加入乙醇搅拌 the last verb is the next step.
        heads = phrase.heads[:1] + [head for head in phrase.heads[1:] if not head.step]
        return [name for name in phrase._replace(heads=heads).things if not ATTRIBUTE.search(name)]
    if verb in ("为", "具有"):
        return [head.text for head in phrase.heads if head.text not in ("", head.step)]
    return phrase.names
