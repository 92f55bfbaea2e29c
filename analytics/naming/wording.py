"""Words that are too empty to name or label a group of patents."""

import polars as pl

from patent_atlas.mined import Language

EMPTY_NOUNS = """
    method system apparatus device invention disclosure embodiment technique example aspect process approach
    方法 制备 装置 系统 设备 材料 性能 技术
""".split()  # noqa: SIM905

EMPTY_ACTIONS = """
    be have use utilize utilise employ provide include comprise contain perform implement enable allow permit
    cause facilitate configure base associate require describe disclose involve relate represent indicate
    define specify correspond support give make do become need achieve present propose refer consist
    是 为 用于 进行 利用 采用 实现 提供 使用 具有 包括 作为 属于 涉及 公开 发生 成为 解决 称取 称重 选取 放入 取出 放置
""".split()  # noqa: SIM905

WEAK_ACTIONS = """
    receive obtain determine process generate produce create 得到 获得 制得 制备 制造 生产 形成 加入
""".split()  # noqa: SIM905

_DRAFTING = r"\b(method|technique|invention|embodiment|disclosure)\b|制备|方法|新颖"
_THINGS = (
    r"\b(application|operation|station|instruction|location|position|section|element|equipment|housing)$"
)


def is_empty(phrase: pl.Expr) -> pl.Expr:
    return phrase.is_in(EMPTY_NOUNS) | phrase.str.contains(_DRAFTING)


def is_stranded(phrase: pl.Expr) -> pl.Expr:
    """It lacks the word that its first one leans on: based user interface, from gaze based user interface."""
    return phrase.str.contains(r"^(based|related|aware|aided|enabled|defined|like)[ -]")


def is_activity(phrase: pl.Expr) -> pl.Expr:
    """Analysts name a field by what is done in it: ray tracing, error correction, power management."""
    return phrase.str.contains(r"\w{3}(ing|ion|ment)$") & ~phrase.str.contains(_THINGS)


def word_count(phrase: pl.Expr, language: Language) -> pl.Expr:
    """A Chinese word has about two characters."""
    return (phrase.str.len_chars() + 1) // 2 if language == "zh" else phrase.str.count_matches(" ") + 1
