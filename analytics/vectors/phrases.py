"""The words of a triple's slots, with drafting variants brought to one form."""

import polars as pl

from patent_atlas.mined import Language

SLOTS = ("subject", "action", "object")

_SAME_ACTIONS = (
    "include comprise have contain incorporate",
    "connect couple link",
    "transmit send",
    "generate produce create",
    "use utilize utilise employ",
    "perform execute conduct",
    "calculate compute",
    "reduce decrease lessen minimize",
    "increase boost",
    "improve enhance",
    "prevent avoid",
    "obtain acquire",
    "retrieve fetch",
    "detect sense",
    "select choose",
    "modify change alter",
    "allow enable permit",
    "store save",
    "move transfer convey transport",
    "attach fix fasten secure affix mount",
    "dispose position locate place situate arrange",
    "start begin initiate",
    "display show",
    "remove eliminate",
    "包括 包含 含有 具有 具备 设有 设置有 安装有",
    "连接 相连 联接 连接有",
    "设置 安装 布置 设 设于 位于",
    "提高 提升 改善 增强",
    "降低 减少 减小",
    "防止 避免",
    "使用 采用 利用",
    "得到 获得 制得 获取",
    "生成 产生",
    "检测 监测",
    "储存 存储 贮存",
)
_ACTION = {word: line.split()[0] for line in _SAME_ACTIONS for word in line.split()}
_GENERIC = frozenset(
    """apparatus system method device technique process invention embodiment unit module means arrangement
    approach mechanism 装置 系统 方法 设备 单元 模块 机构 发明 本发明 实用新型""".split()  # noqa: SIM905
)


def phrase_words(phrase: str, language: Language) -> list[str]:
    if language == "en":
        return phrase.split()
    import rjieba

    return [word for word in rjieba.cut(phrase) if word.strip()]


def slot_words(phrases: pl.Series, language: Language) -> pl.Series:
    """The words of each subject, action or object (by the series' name), with the head word last."""
    distinct = phrases.unique()
    plain = _plain_action if phrases.name == "action" else _plain_thing
    split = [phrase_words(phrase, language) for phrase in distinct]
    # A bare "system" or "method" says no more about who acts than a missing subject does.
    keep_bare = phrases.name == "object"
    joined = [" ".join(plain(words) or words * keep_bare) for words in split]
    return phrases.replace_strict(distinct, pl.Series(joined, dtype=pl.String)).cast(pl.String).str.split(" ")


def _plain_action(words: list[str]) -> list[str]:
    """The verb and its particle as one word: turning on is not turning off."""
    particles = ["to" if word in ("onto", "into") else word for word in words[1:]]
    return ["_".join([*(_ACTION.get(verb, verb) for verb in words[:1]), *particles])]


def _plain_thing(words: list[str]) -> list[str]:
    """Without a generic head: a cooling unit is a cooling device."""
    return words[:-1] if words and words[-1] in _GENERIC else words
