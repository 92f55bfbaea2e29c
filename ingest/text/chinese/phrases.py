"""Reads noun phrases: coordinated heads, each with the relative clause that stands before it."""

import re
from typing import NamedTuple

from patent_atlas.ingest.text.chinese.lexicon import EMPTY_NOUNS, SHELLS
from patent_atlas.ingest.text.chinese.tagging import Word, text_of

LONGEST_HEAD = 16
"""In characters. A longer run of nouns is a clause that was misread."""
MADE_BY = frozenset(["方法", "工艺", "装置", "设备", "系统"])

# Determiners, amounts and praise: 所述的, 至少一个, 5份, 非常优异的.
OPENING = re.compile("(?:[该种本其][的]?|q(?!.?中)的?|很*[ga](?:和?[ga])*的|很+(?=[该种qg])|g|[vV]?很的|[vwV]后的)*")
HEAD = re.compile("[nevwjha]*[nevwjh]")
# The start of a relative clause, up to its 的: 用于…的, 与…连接的, 在…上的.
RELATIVE = re.compile("[V在与由可很不将对以被使q][^的]*的")
# What joins a head to a further head: 壳体的, 壳体1内的, 球磨得到的, 粒径为5nm的, 性能优异的.
LINK = re.compile("q?(?:中*|后|很*[Vg]后?|为[^的V]*q中?)的")
FURTHER_HEAD = re.compile("[该qg]*[nevwjha]+(?:和[nevwjha]+)*中?的")
CONJUNCTION = re.compile("q*很?和+")


class Head(NamedTuple):
    text: str
    """Empty when the phrase names nothing: 以下步骤, 广阔的前景."""
    relative: list[Word]
    shell: bool = False
    """The head only wraps its relative clause: 达到降低成本的目的."""
    made: tuple[str, str, str] | None = None
    """The statement inside a nominal: 合金的制备方法 holds (方法, 制备, 合金)."""


class Phrase(NamedTuple):
    heads: list[Head]
    end: int

    @property
    def names(self) -> list[str]:
        return [head.text for head in self.heads if head.text]


def read_phrase(words: list[Word], tags: str, start: int, *, named: bool = False) -> Phrase:
    """The noun phrase at `start`; it has no heads if none stands there. `named`: it is a title."""
    heads: list[Head] = []
    end = at = start
    while found := _conjunct(words, tags, at, heads[0].text if heads else "", named and not heads):
        head, end = found
        heads.append(head)
        conjunction = CONJUNCTION.match(tags, end)
        if not conjunction:
            break
        at = conjunction.end()
        if tags[at : at + 1] in "V可很不将对使" and "的" not in tags[at:]:
            break
    return Phrase(heads, end)


def _conjunct(words: list[Word], tags: str, start: int, first: str, named: bool) -> tuple[Head, int] | None:
    opening = OPENING.match(tags, start)
    at = opening.end() if opening else start
    relative: list[Word] = []
    if close := _relative_end(words, tags, at, named or "种" in tags[start:at]):
        relative, at = words[at : close - 1], close
    owner = first if "其" in tags[start:at] else ""
    while True:
        at = opening.end() if (opening := OPENING.match(tags, at)) else at
        head = HEAD.match(tags, at)
        if not head:
            return (Head(owner, relative), at) if owner and tags[at : at + 1] == "中" else None
        compound = words[at : head.end()]
        link = LINK.match(tags, head.end())
        if not link or (_is_made(compound) and owner):
            return _head(compound, owner, relative), head.end()
        owner = _name(compound) if link.group().lstrip("q") in ("的", "中的") else ""
        if not owner and not relative:
            relative = words[at : link.end() - 1]
        at = link.end()


def _relative_end(words: list[Word], tags: str, start: int, named: bool) -> int:
    """Where the relative clause at `start` ends, after its 的; 0 if none starts there."""
    relative = RELATIVE.match(tags, start)
    if not relative and named:
        # After 一种, all that precedes 的 describes the head, unless the head comes first: 一种电池及其….
        relative = re.compile("[nevwjhag]+[V在与由可很不对为中][^的]*的").match(tags, start)
        if relative and any(word.text == "包括" for word in words[start : relative.end()]):
            return 0
    if not relative:
        return 0
    end = relative.end()
    # In 用于检测电池的温度的传感器 the clause runs to the last 的, but in 与轴连接的电机的外壳 it does not.
    while tags[end - 2] != "V" and (further := FURTHER_HEAD.match(tags, end)):
        following = HEAD.match(tags, further.end())
        if not following or _is_made(words[following.start() : following.end()]):
            break
        end = further.end()
    return end


def _head(compound: list[Word], owner: str, relative: list[Word]) -> Head:
    text = text_of(compound)
    if text in SHELLS:
        return Head("", relative, shell=True)
    if owner and _is_made(compound):
        return Head(owner, relative, made=(compound[-1].text, compound[-2].text, owner))
    if owner and len(compound) == 1 and (compound[0].tag in "hv" or text in EMPTY_NOUNS):
        # 电池的寿命 says more as 电池寿命 than as 寿命.
        return Head(owner + text if len(owner + text) <= LONGEST_HEAD else "", relative)
    return Head(_name(compound), relative)


def _is_made(compound: list[Word]) -> bool:
    return len(compound) == 2 and compound[0].tag in "wv" and compound[1].text in MADE_BY


def _name(compound: list[Word]) -> str:
    text = text_of(compound)
    too_long = sum(len(word.text) if word.tag != "e" else 2 for word in compound) > LONGEST_HEAD
    return "" if too_long or text in EMPTY_NOUNS else text
