"""Rewrites a sentence so that only what it says is left, in one spelling."""

import re
import unicodedata

HAN = "\u3400-\u9fff"
LINE_WRAP = re.compile(rf"(?<=[{HAN}]) | (?=[{HAN}(])")
SUBSCRIPT = re.compile(r"-\(([\d.xyz+-]{1,8})\)")
"""CNKI writes TiO₂ as TiO-(2)."""

FORMULA = "(?:化学|组成|成分|分子|结构|元素){0,3}(?:通式|表达式|式|组成|成分)"

# Each pattern with its replacement, in the order in which they apply.
REWRITES = {
    "reference numerals and asides, but not the brackets of a formula": (
        rf"(?<![A-Za-z\d])\([^()]{{0,60}}\)(?![\d.]+[A-Z])|\([^(){HAN}]{{0,30}}[{HAN}][^()]{{0,30}}\)",
        "",
    ),
    "headings": (r"\[[^\[\]]{0,6}\]|【[^【】]{0,8}】|^发明名称", ""),
    "list marks": (rf"(?:^|(?<=[{HAN},;: ]))(?:[a-zA-Z]|\d{{1,2}}|[iv]{{2,3}})\)", ""),
    "one or more of": (
        r"(?:元素)?中的?(?:至少|任意?)?(?:[一二两三四五几多]种(?:及?以上)?[或、]?者?){1,3}(?:元素)?(?=$|[,;。)和])",
        "",
    ),
    "a reference to a claim": (
        r"(?:根据|如|按照)?权利要求[\d\-~,、至或和到]+中?(?:任意?一?项|之一)?(?:所述)?的?",
        "所述",
    ),
    "characterised in that, wherein": ("(?:其|它的?)?特[征点](?:在于|是|为)|其中(?![的一心部间])", ","),
    "problem, solution and effect": (
        "(?:所?要解决的)?(?:技术)?(?:问题|课题)[:是]|解决(?:方案|手段|方法):|(?:主要)?(?:目的|任务)(?:在于|是|为)"
        "|有益效果(?:在于|是|为)?|(?:实验|试验|测试|研究)?结果表明|[与和同]现有技术相比|换句话说",
        ",",
    ),
    "numbers of steps": (r"步骤[A-Z]?[\d一二三四五六七八九十]+[、.)]?|(?<![A-Za-z\d])S\d{1,3}[、.:,]", ","),
    "in one embodiment": (
        "(?:在|根据)(?:本发明的|本公开的)?[一个些或多种某特定另优选的]{0,8}(?:实施例|实施方式|实施方案|方面)中?",
        ",",
    ),
    "and/or": ("[和及与]/或", "或"),
    "has the formula": (
        rf"(?:的|具有(?:如下|以下|由?式(?:表示|所示)的)?)?{FORMULA}"
        r"(?:(?:[按以].{2,6})?(?:表示|分别)?[为是]:?|(?:如下?式?(?:所示)?)?:) ?(?=\(?[A-Z][A-Za-z\d.()+-]{4})",
        "为",
    ),
    "is given by the formula": (
        rf"(?:的{FORMULA})?由(?:通式|化学式|式)([A-Z][^{HAN}]{{3,80}})表示",
        r"为\1,",
    ),
    "and its use in": ("(?:以?及|和|、)其在([^,;]{2,30}?)(?:中|上|方面)的(?:应用|用途)", r",用于\1"),
    "the use of one thing in another": ("在([^,;在]{2,30}?)(?:中|上|方面)的(?:应用|用途)", r"用于\1"),
    "has prospects in": (
        "在([^,;在]{2,60}?)等?(?:领域|方面|行业)中?[均都也]?(?:具有|有着?|获得)[^,;]{0,8}(?:应用|用途)[^,;。]{0,4}",
        r"用于\1",
    ),
    "by weight": ("(?:以|按照?)[^,;以按]{2,10}计算?(?![量器])", ""),
    "at least, at most": (rf"(?<=[{HAN}])[≥≤<>]=? ?(?=\d)", "为"),
    "but not limited to": ("但不限于", ""),
    "a method's steps are clauses": (
        "(?:方法|工艺)(?:主要|还)?包[括含](?![:有]|[以如]下|下[列述])",
        r"\g<0>:",
    ),
}
COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in REWRITES.values()]
LIST_WITH_COMMAS = re.compile(r"由[^,;:]{1,10}(?:,[^,;:由]{1,14}){1,8}[组构]成")


def normalised(text: str) -> str:
    """With ASCII punctuation, letters and digits, and without the blanks that line wrapping leaves."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    text = re.sub("[‐‑–—−]", "-", LINE_WRAP.sub("", text))
    text = text.replace("贮", "储")  # Two ways to write "store", in the same terms.
    # Machine translations write 0.5 as 0。5.
    return SUBSCRIPT.sub(r"\1", re.sub(r"(?<=\d)。(?=\d)", ".", text))


def without_drafting(sentence: str) -> str:
    """A normalised sentence without reference numerals, asides and set phrases."""
    for pattern, replacement in COMPILED:
        sentence = pattern.sub(replacement, sentence)
    return LIST_WITH_COMMAS.sub(lambda match: match.group().replace(",", "、"), sentence)
