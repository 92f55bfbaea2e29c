"""Decides which verbs are predicates.

Chinese does not inflect: 控制 is a predicate in 用于控制温度 and part of a term in 温度控制单元.
Each rule is a pattern over a clause's tags (see lexicon.toml) whose group gets a new tag.
They apply in order.
"""

import re

from patent_atlas.ingest.text.chinese.lexicon import CHANGING, MAKING, MANNERS, TRANSITIVE, USING, YIELDING
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of

NOUN = "[nevwjha]"
# Words with no predicate among them, other than in relative clauses.
GAP = "(?:[^V]|V(?=[^V的]*的))*?"
JOINING = "j(?:$|[的并后于了可V和在])"
RULES = {
    "a place word that opens a term: 表面处理": ("(?:^|(?<=[该种的和V将对在了]))(中)(?=[nh]|v(?!V))", "n"),
    "a quality inside a term: 稀土轻合金": (f"(?<={NOUN})(g)(?=[nevh])", "a"),
    "用 between nouns means for: 电池用合金": (f"(?<![nevwjh])(用)|(用)(?!的|{NOUN})", "在"),
    "a place word inside a term: 金属内芯": ("[由和V的][nevwjha]+(中)n(?=$|和|[vw]$)", "a"),
    "a verb before a head noun is a modifier: 生成单元": ("(?:^|(?<=[该种的nv]))(V)(?=h(?:$|[的和V]))", "v"),
    "以 before a verb gives a purpose": ("(以)(?=[在将对使]|很*[Vw](?![^V]*为))", "可"),
    "a verb after 的 is a noun: 成本的降低": ("(?<=的)(V)(?=$|[和h中很可])", "v"),
    "与 with no verb of joining is a conjunction": (f"(与)(?![^与]*?{JOINING})", "和"),
    "和 before a verb of joining is 与": ("^[^V与将和]+(和)[^V与和]+j$", "与"),
    "与…连接": (f"与{GAP}(?={JOINING})(j)", "V"),
    "由…组成, 被…驱动": (f"[由被]{GAP}([vwj])(?=$|并|可于|的[^vw]*$)", "V"),
    "before 了, a complement or a determiner": ("(?<![的该种])([vwj])(?=了|于|[该种其](?!$))", "V"),
    "before 在 and a place": ("(?<![的该种])([vwj])(?=在[^V在]*中(?:$|[的并和可]))", "V"),
    "after a modal, an adverb or a negation": ("(?<=[可很不])([vwj])(?![h的])", "V"),
    "a likely verb where no subject stands": (
        f"(?:^|(?<=[并后本其q]))(w)(?=[nevag])(?!{NOUN}+q?中?很*[V与为由])",
        "V",
    ),
    "after a phrase of place": ("(?:^|在)[^V]*?中([wj])(?=[nevagq])", "V"),
    "the verb that 将 waits for": (f"将{GAP}[neh中q]a?[vw]*?([vwj])(?=[ag]?(?:$|[q后并可V为在]))", "V"),
    "the one likely verb of a clause that opens with 所述": (
        f"^并?该{NOUN}*[neh]q?([wj])(?=[nea][^V为]*$)",
        "V",
    ),
    "after a phrase of means": (f"^[^V]*在{GAP}[neh]([wj])(?=[nea][^V为中后]*$)", "V"),
    "what a method does: 一种回收废液的方法": ("种(v)[nea][^V的]*的h", "V"),
    "after a modal and its phrase of place": ("可在[^V]*中(v)(?=[nea])", "V"),
    "the verb of a relative clause: 利用秸秆制备的": ("V[^V的]*[ne](w)的", "V"),
    "verbs that share an object: 吸收和释放氢": ("(?:(?<=V和)|(?<=V并))([vw])(?=[nea该]|和[vw][nea该])", "V"),
    "before an object with a relative clause: 使用含有…的": ("(?<![nevwjha的])(w)(?=V[^V]*的)", "V"),
    "a second verb, after 和": ("V[^V]+和(w)(?=[nea][^V]*$)", "V"),
}
COMPILED = [(re.compile(pattern), tag) for pattern, tag in RULES.values()]
# Words that take a verb as their object, or that open a clause of means.
TAKE_A_VERB = frozenset(["用于", "用来", "可用于", "通过", "适用于"])
A_VERB_FOLLOWS = re.compile("(?P<shared>[vw](?:和[vw])+[ne该])|[Vw将对使很在][^h的x]")
BEFORE_AN_OBJECT = re.compile("(?<![该的]).[neag该种q]")
BEFORE_A_PRODUCT = re.compile("[该种]|V[^V]*的|(?<=[nh].)v[ne]")
# 利用微波改性石墨的方法
WHAT_A_METHOD_DOES = re.compile("V[nevwah]*[neh]([vw])[nea][nevah]*的h(?:$|和)")
IMPROVED = re.compile("(?<=[V的该和]).的")
# In 防止容量降低 the last verb belongs to the object.
AN_OBJECT_SO_FAR = re.compile("V[^V将对使由在]*[neh]$")


def with_predicates(clause: list[Word]) -> list[Word]:
    """The clause with its predicates tagged V, and words of manner before them tagged as adverbs."""
    words = _retagged_by_word(_with_pairs_joined(clause))
    tags = tags_of(words)
    for pattern, tag in COMPILED:
        for match in pattern.finditer(tags):
            at = match.start(match.lastindex or 0)
            words[at] = Word(words[at].text, tag)
            tags = _with(tags, at, tag)
    for at in range(len(words) - 2, -1, -1):
        if words[at].text in MANNERS and _takes_manner(words[at + 1]):
            words[at] = Word(words[at].text, "很")
    return words


def _with(tags: str, at: int, new: str) -> str:
    return tags[:at] + new + tags[at + len(new) :]


def _takes_manner(word: Word) -> bool:
    return word.tag == "V" and word.text not in ("包括", "具有", "为", "用于", "进行", "得到", "制得")


def _with_pairs_joined(clause: list[Word]) -> list[Word]:
    words = clause[:1]
    for word in clause[1:]:
        last = words[-1]
        if word.text == "有" and last.tag in "vwjV":  # 安装有
            words[-1] = Word(last.text + "有", "V")
        elif last.text == "可" and word.tag in "vw" and tags_of(words[-2:-1]) in ("V", "该", "的"):  # 可折叠
            words[-1] = Word("可" + word.text, "a")
        elif word.tag == "为" and last.text in ("设置", "配置", "构造", "布置"):
            words[-1] = Word(last.text + word.text, "可")
        elif word.text in CHANGING and words[obtained := len(words) - 1 - (last.tag == "很")].text == "得到":
            words[obtained:] = [Word(word.text, "V")]  # 得到显著提高
        elif word.text in YIELDING and last.text in MAKING:  # 制备得到
            words[-1] = word
        else:
            words.append(word)
    # The last word of 是由铝制成的 opens no noun phrase.
    return words[:-1] if re.fullmatch("[vwjV]的", tags_of(words[-2:])) else words


def _retagged_by_word(words: list[Word]) -> list[Word]:
    """The rules that hold for certain words only, and not for all of a tag."""
    tags = tags_of(words)
    for at, (text, _) in enumerate(words):
        if text in TAKE_A_VERB and (verb := A_VERB_FOLLOWS.match(tags, at + 1)):
            tags = _with(tags, at, "可" + ("V" if verb["shared"] else tags[at + 1]))
        elif _has_an_object(text, tags, at):
            tags = _with(tags, at, "V")
        elif text in USING and (act := WHAT_A_METHOD_DOES.match(tags, at)):
            tags = _with(tags, act.start(1), "V")
        elif text in CHANGING and IMPROVED.match(tags, at):
            tags = _with(tags, at, "g")
        elif text in CHANGING and tags[at + 1 : at + 2] in "的" and AN_OBJECT_SO_FAR.search(tags, 0, at):
            tags = _with(tags, at, "v")
    return [word if word.tag == tag else Word(word.text, tag) for word, tag in zip(words, tags, strict=True)]


def _has_an_object(verb: str, tags: str, at: int) -> bool:
    if verb in MAKING and BEFORE_A_PRODUCT.match(tags, at + 1):
        return True
    return verb in TRANSITIVE and BEFORE_AN_OBJECT.match(tags, at) is not None
