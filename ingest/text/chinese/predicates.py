"""Decides which verbs are predicates.

Chinese does not inflect: 控制 is a predicate in 用于控制温度 and part of a term in 温度控制单元. Each rule is a
pattern over a clause's tags (see the lexicon) whose one group gets a new tag. They apply in order.
"""

import re

from patent_atlas.ingest.text.chinese.lexicon import MANNERS
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of

NOUN = "[nevwjha]"
JOINING = "j(?:$|[的并后于了可V和在])"
RULES = {
    "a place word that opens a term: 表面处理": ("(?:^|(?<=[该种的和V将对在了]))(中)(?=[nvh])", "n"),
    "a quality inside a term: 不同温度": (f"(?<={NOUN})(g)(?=[nevh])", "a"),
    "以 before a verb gives a purpose": ("(以)(?=很*[Vw])(?![^V]*为)", "可"),
    "a verb after 的 is a noun: 成本的降低": ("(?<=的)(V)(?=$|[和h])", "v"),
    "与 with no verb of joining is a conjunction": (f"(与)(?![^与]*?{JOINING})", "和"),
    "和 before a verb of joining is 与": ("^[^V与将和]+(和)[^V与和]+j$", "与"),
    "与…连接": (f"与[^V与]*?(?={JOINING})(j)", "V"),
    "由…组成, 被…驱动": ("[由被][^V]*?([vwj])(?=$|并|可于|的[^vw]*$)", "V"),
    "before 了, a complement or a determiner": ("(?<![的该种])([vwj])(?=了|于|[该种其](?!$))", "V"),
    "before 在 and a place": ("(?<![的该种])([vwj])(?=在[^V在]*中(?:$|[的并和可]))", "V"),
    "after a modal, an adverb or a negation": ("(?<=[可很不])([vwj])(?![h的])", "V"),
    "a likely verb where no subject stands": (
        f"(?:^|(?<=[并后本q]))(w)(?=[nevag])(?!{NOUN}+q?中?很*[V与为由])",
        "V",
    ),
    "after a phrase of place": ("(?<=中)([wj])(?=[nevagq])", "V"),
    "the verb that 将 waits for": ("将[^V]*?[neh中q]a?[vw]*?([vwj])(?=[ag]?(?:$|[q后并可V为在]))", "V"),
    "a second verb, after 和": ("V[^V]+和(w)(?=[nea][^V]*$)", "V"),
}
COMPILED = [(re.compile(pattern), tag) for pattern, tag in RULES.values()]
# Words that take a verb as their object, or that open a clause of means.
TAKE_A_VERB = frozenset(["用于", "用来", "可用于", "通过", "适用于"])


def with_predicates(clause: list[Word]) -> list[Word]:
    """The clause with its predicates tagged V, and words of manner before them tagged as adverbs."""
    words = _with_fixed_frames(clause)
    tags = tags_of(words)
    for pattern, tag in COMPILED:
        for match in pattern.finditer(tags):
            at = match.start(1)
            words[at] = Word(words[at].text, tag)
            tags = tags[:at] + tag + tags[at + 1 :]
    for at in range(len(words) - 2, -1, -1):
        if words[at].text in MANNERS and _takes_manner(words[at + 1]):
            words[at] = Word(words[at].text, "很")
    return words


def _takes_manner(word: Word) -> bool:
    return word.tag == "V" and word.text not in ("包括", "具有", "为", "用于", "进行", "得到", "制得")


def _with_fixed_frames(clause: list[Word]) -> list[Word]:
    """Reads 安装/有 as one predicate, 用于 + verb as a purpose, and 可 + verb inside a phrase as a modifier."""
    words: list[Word] = []
    for at, word in enumerate(clause):
        last = words[-1] if words else Word("", "x")
        following = clause[at + 1].tag if at + 1 < len(clause) else "x"
        if word.text == "有" and last.tag in "vwjV":
            words[-1] = Word(last.text + "有", "V")
        elif last.text in TAKE_A_VERB and word.tag in "Vw将对使很" and following not in "h的和x":
            words[-1] = Word(last.text, "可")
            words.append(word)
        elif last.text == "可" and word.tag in "vw" and len(words) > 1 and words[-2].tag in "V该的":
            words[-1] = Word("可" + word.text, "a")
        elif word.tag == "V" and following == "h" and last.tag in "该种的" and at + 1 < len(clause):
            words.append(Word(word.text, "v"))
        else:
            words.append(word)
    return words
