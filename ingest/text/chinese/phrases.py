"""Reads noun phrases: coordinated heads, each with the relative clause that stands before it."""

import re
from typing import NamedTuple

from patent_atlas.ingest.text.chinese.lexicon import EMPTY_NOUNS, MAKING, PREFIXES, SHELLS
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of, text_of

LONGEST_HEAD = 16
"""In characters, a formula counting as two. A longer run of nouns is a clause that was misread."""
METHODS = ("方法", "工艺")
MEANS = (*METHODS, "装置", "设备", "系统")
ATTRIBUTE = re.compile(
    "(?:[性率度量比值力径数]|性能|容量|成本|寿命|面积|体积|尺寸|时间|效果|能耗|范围|组成|成分|式|分布|形貌|形状|周期|过程|条件)$"
)
PRAISE = re.compile("(?:前景|价值|意义|潜力|要求|需求|优点|优势|基础|思路|途径|可能性?|影响|缺点)$")
MIXTURE = re.compile("^混合|^复合|组合物$|界面$|间隙$")
FIELD = re.compile("(?:技术)?(?:领域|行业)$")

# Determiners, amounts and praise: 所述的, 至少一个, 5份, 非常优异的, 干燥后的.
OPENING = re.compile(
    "(?:[该种本其]的?|q(?!.?中)的?|很*[ga](?:和?[ga])*的|很+(?=[该种qg])|g|a和(?=a)|很+的|很?[vwV]+[后g]的)*"
)
HEAD = re.compile("[nevwjha]*[nevwjh]")
# A relative clause, up to its first 的: 用于…的, 与…连接的, 在…上的.
RELATIVE = re.compile("[V在与由可很不将对以被使q](?:[^的后]|后(?=V?的))*的")
# After 一种, or in a title, all that precedes 的 describes the head: 一种表面设有凹槽的极板.
DESCRIPTION = re.compile("[nevwjhag]+(?:和[nevwjhag]+)?[V在与由可很不对为中][^的]*的")
# What joins a noun to a further head: 壳体的, 壳体1内的, 球磨得到的, 粒径为5nm的, 性能优异的, 电池用.
LINK = re.compile("q?(?:中*|很|后|很*[Vg]后?|为[^的V]*q中?)的|用的?|中(?=a?[neh][nevwjha]*$)")
NAME_FIRST = re.compile("种该*([nevwjha]*n)(?=V)")
FURTHER_HEAD = re.compile("[该qg]*[nevwjha]+(?:和[nevwjha]+)*中?的")
CONJUNCTION = re.compile("q*很?和+")


class Head(NamedTuple):
    text: str
    """Empty when the phrase names nothing: 以下步骤, 广阔的前景."""
    relative: list[Word]
    owner: str = ""
    """电池 in 电池的寿命."""
    step: str = ""
    """The verbs that it ends in, which may be the next step: 搅拌 in 加入乙醇搅拌."""
    shell: bool = False
    """The head only wraps its relative clause: 达到降低成本的目的."""
    implied: tuple[tuple[str, str, str], ...] = ()
    """The statements inside a nominal: 合金的制备方法 holds (方法, 制备, 合金)."""


class Phrase(NamedTuple):
    heads: list[Head]
    end: int

    @property
    def names(self) -> list[str]:
        return [head.text for head in self.heads if head.text]

    @property
    def things(self) -> list[str]:
        """The names, where only things can be meant."""
        return [thing for head in self.heads if (thing := head.text.removesuffix(head.step))]


def read_phrase(words: list[Word], tags: str, start: int, *, named: bool = False) -> Phrase:
    """The noun phrase at `start`; it has no heads if none stands there. `named`: it names the invention."""
    heads: list[Head] = []
    end = at = start
    previous = ""
    while found := _conjunct(words, tags, at, previous, named and not heads):
        head, end = found
        if (
            not heads
            and head.relative
            and ATTRIBUTE.search(head.text)
            and (bare := NAME_FIRST.match(tags, at))
        ):
            # 一种合金具有改进的性能 names an alloy, and not a performance.
            return Phrase([Head(_name(words[bare.start(1) : bare.end()]), [])], bare.end())
        if (
            heads
            and heads[0].text
            and not head.implied
            and _is_means(words[at:end])
            and words[at].text in MAKING
        ):
            head = _head(words[at:end], heads[0].text, [])  # 合金、电池及制备方法
        previous = head.text or previous
        if head.owner and (
            ATTRIBUTE.search(head.text) or MIXTURE.search(head.text) or "很的" in tags[at:end]
        ):
            # In 碳材料与气体的结合强度 the conjunction joins the owners.
            heads = [h for h in heads if h.owner or h.relative or h.implied or ATTRIBUTE.search(h.text)]
        elif head.step != head.text:
            # In 充放电或吸放氢循环稳定性 the bare verb shares the last noun.
            heads = [h for h in heads if not h.text or h.step != h.text]
        heads.append(head)
        conjunction = CONJUNCTION.match(tags, end)
        if not conjunction:
            break
        at = conjunction.end()
        if tags[at : at + 1] in "V可很不将对使" and not re.search("的[^V]*(?:$|和)", tags[at:]):
            break
    return Phrase(heads, end)


def _conjunct(
    words: list[Word], tags: str, start: int, previous: str, named: bool
) -> tuple[Head, int] | None:
    """One head and where it ends. 其 stands for the `previous` one: 合金及其制备方法."""
    at = _after(OPENING, tags, start)
    owner = previous if "其" in tags[start:at] else ""
    relative: list[Word] = []
    purpose = ""
    if close := _relative_end(words, tags, at, named or "种" in tags[start:at]):
        relative, at = words[at : close - 1], close
    while head := HEAD.match(tags, at := _after(OPENING, tags, at)):
        compound = words[at : head.end()]
        link = LINK.match(tags, head.end())
        if not link or (owner and _is_means(compound)):
            found = _head(compound, owner, relative)
            implied = found.implied + (((found.text, "用于", purpose),) if purpose and found.text else ())
            step = text_of(compound[len(head.group().rstrip("vwja")) :])
            return found._replace(implied=implied, step=step), head.end()
        if link.group().startswith("用"):
            purpose, relative = _name(compound), []
        elif re.fullmatch("q?(?:中*|很)的?", link.group()):
            owner = owner + _name(compound) if compound[-1].tag == "h" and owner else _name(compound)
        else:
            owner, relative = "", relative or words[at : link.end() - 1]
        at = link.end()
    # 壳体的一端 stands for the 壳体.
    return (Head(owner, relative), at) if owner and tags[at : at + 1] == "中" else None


def _after(pattern: re.Pattern[str], tags: str, at: int) -> int:
    return match.end() if (match := pattern.match(tags, at)) else at


def _relative_end(words: list[Word], tags: str, start: int, named: bool) -> int:
    """Where the relative clause at `start` ends, after its 的; 0 if none starts there."""
    relative = RELATIVE.match(tags, start) or (DESCRIPTION.match(tags, start) if named else None)
    if not relative or any(word.text == "包括" for word in words[start + 1 : relative.end()]):
        return 0
    end = relative.end()
    # In 用于检测电池的温度的传感器 the clause runs to the last 的, but in 与轴连接的电机的外壳 it does not.
    while tags[end - 2] != "V" and (further := FURTHER_HEAD.match(tags, end)):
        following = HEAD.match(tags, _after(OPENING, tags, further.end()))
        if not following or words[following.start()].text in MAKING:
            break
        end = further.end()
    return end


def _head(compound: list[Word], owner: str, relative: list[Word]) -> Head:
    text = text_of(compound)
    if text in ("用途", "应用"):
        return Head("", relative)
    if text in SHELLS and not (owner and text in ("效果", "作用", "功能")):
        return Head("", relative, shell=True)
    if PRAISE.search(text):
        return Head("", [])
    if (
        _is_means(compound[-2:])
        and compound[-2].text in MAKING
        and tags_of(compound[-3:-2]) in ("n", "e", "h")
    ):
        owner, compound = _name(compound[:-2]), compound[-2:]
    if owner and _is_means(compound):
        made = () if ATTRIBUTE.search(owner) else ((compound[1].text, compound[0].text, owner),)
        return Head(owner if compound[1].text in METHODS else text, relative, implied=made)
    is_vague = compound[0].tag in "hvw" or text in EMPTY_NOUNS or ATTRIBUTE.search(text)
    if owner and len(compound) == 1 and is_vague and text != "方法":
        # 电池的寿命 says more as 电池寿命 than as 寿命.
        return Head(owner + text if len(owner + text) <= LONGEST_HEAD else _name(compound), relative, owner)
    return Head(_name(compound), relative, owner)


def _is_means(compound: list[Word]) -> bool:
    """制备方法, 检测装置."""
    heads = {"wh": MEANS, "vh": METHODS}.get(tags_of(compound), ())
    return bool(heads) and compound[1].text in heads and compound[0].text != "使用"


def _name(compound: list[Word]) -> str:
    text = FIELD.sub("", text_of(compound))
    too_long = len(re.sub("[!-~]+", "xx", text)) > LONGEST_HEAD
    if too_long and ATTRIBUTE.search(text):
        return text_of(compound[-2:])
    return "" if too_long or text in EMPTY_NOUNS or text in PREFIXES - {"热"} else text
