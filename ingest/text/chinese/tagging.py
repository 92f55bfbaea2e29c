"""Cuts a sentence into clauses of tagged words, mending what a newspaper dictionary gets wrong in patents."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rjieba import Jieba

from patent_atlas.ingest.text.chinese.cleaning import HAN, without_drafting
from patent_atlas.ingest.text.chinese.lexicon import FALSE_WORDS, PREFIXES, SUFFIXES, TAGS

LONGEST_CLAUSE = 80
"""In words. Rules see one clause at a time, which keeps their time linear in the text."""
CONTENT = "nevwjha"

COUNT = (
    r"第[一二三四五六七八九十\d]+[级类步]?"
    r"|(?:\d+|[二两三四五六七八九十])[个根组对条片块台套只](?![件分成合])(?:以上)?"
)
LATIN = (
    r"(?:\d(?:,\d)*-|[23](?=D))?[A-Za-zα-ω]"
    r"(?:[A-Za-z\dα-ω]|[.+\-/@](?=[A-Za-z\d])|\([A-Za-z\d.,+-]{1,20}\)){0,60}"
)
UNIT = (
    r"[A-Za-zμ°%‰][A-Za-zμ°%/.\d~\-]*|(?:重量|质量|原子|摩尔|体积)[%份]"
    r"|小时|分钟|[微纳毫厘]米|[份秒天次倍度目克]"
)
TOKEN = re.compile(
    rf"""(?P<count>{COUNT})
    |(?P<latin>{LATIN})
    |(?P<quantity>\d[\d.~\-×^]*\ ?(?:{UNIT})?)
    |(?P<han>(?:(?!{COUNT})[{HAN}]){{1,200}})
    |(?P<stop>[,;:。!?])
    |(?P<mark>\S)""",
    re.VERBOSE,
)
ARITHMETIC = re.compile(r"[a-z](?:[+/-][a-z\d.]{1,3})+")
HAS_A_THING = re.compile("有(?:[^机效色源害毒序限关益利线用功理向].|限位)")
PLACE_WORD = re.compile(r"[^以之其集居命空体国海室户][内中上]")
NUMERAL_MODIFIER = re.compile(r"[一二三四五六七八九十两多单双][^个种些次]+")
# By the first letter of jieba's tag. The rest are nouns.
FROM_JIEBA = dict(zip("vabzdcprfuyeo", "vaaa很并在该中xxxx", strict=True))
ENERGY_ENDS = re.compile("$|[n的和中]|vh")


class Word(NamedTuple):
    text: str
    tag: str


def clauses(sentence: str) -> Iterator[list[Word]]:
    """The words between the commas of a normalised sentence, without asides, numerals and set phrases."""
    words: list[Word] = []
    for token in TOKEN.finditer(without_drafting(sentence) + "。"):
        text = token.group()
        match token.lastgroup:
            case "han":
                words += _han_words(text)
            case "stop":
                words = _with_affixes(words)
                yield from (words[i : i + LONGEST_CLAUSE] for i in range(0, len(words), LONGEST_CLAUSE))
                words = []
            case "count":
                words.append(Word(text, "该"))
            case "latin":
                words.append(Word(text.lower(), "x" if ARITHMETIC.fullmatch(text) else "e"))
            case "quantity":
                words.append(Word(text, "q"))
            case _ if text not in "-/\"'“”‘’":
                words.append(Word(text, TAGS.get(text, "x")))


def tags_of(words: list[Word]) -> str:
    return "".join([word.tag for word in words])


def text_of(words: list[Word]) -> str:
    """Chinese has no blanks, but two Latin words need one."""
    return "".join(
        [f" {w.text}" if i and w.tag == words[i - 1].tag == "e" else w.text for i, w in enumerate(words)]
    )


@cache
def _jieba() -> Jieba:
    jieba = Jieba()
    for word in TAGS:
        if len(word) > 1:
            jieba.add_word(word, max(jieba.suggest_freq(word), 3000), "n")
    for word in sorted(FALSE_WORDS):
        jieba.add_word(word, 0, "n")
    return jieba


def _han_words(run: str) -> list[Word]:
    # jieba's own guesser of unknown words joins function words to them (向球, 冷以), so it is off.
    return [word for pair in _jieba().tag(run, False) for word in _retagged(*pair)]


@lru_cache(maxsize=1 << 16)
def _retagged(text: str, jieba_tag: str) -> tuple[Word, ...]:
    if text in TAGS:
        return (Word(text, TAGS[text]),)
    if PLACE_WORD.fullmatch(text):
        return (*_retagged(text[0], "n"), Word(text[1], "中"))
    if HAS_A_THING.match(text):
        return (Word("有", "V"), *_han_words(text[1:]))
    for size in (3, 2):  # 大幅度提高, 降低成本
        if len(text) > size and TAGS.get(text[:size]) in ("V", "很") and text[-1] not in SUFFIXES:
            return (Word(text[:size], TAGS[text[:size]]), *_han_words(text[size:]))
    if len(text) > 1 and text[-1] in "于在至到有" and jieba_tag[0] == "v":
        return (Word(text, "V"),)
    if len(text) > 2 and (TAGS.get(text[:-1]), TAGS.get(text[-1])) == ("h", "g"):  # 成本低, 寿命长
        return (*_han_words(text[:-1]), Word(text[-1], "g"))
    if jieba_tag == "m" and len(text) > 1:
        return (Word(text, "a" if NUMERAL_MODIFIER.fullmatch(text) else "该"),)
    if len(text) == 1 and jieba_tag[0] != "v":
        return (Word(text, "n"),)
    return (Word(text, FROM_JIEBA.get(jieba_tag[0], "n")),)


def _with_affixes(words: list[Word]) -> list[Word]:
    """Joins the characters that the dictionary left alone into words: 吸/氢/量, 吸附/塔, 高/熵, 上/盖."""
    joined: list[Word] = []
    loose = False
    for i, word in enumerate(words):
        last = joined[-1] if joined else Word("", "并")
        following = words[i + 1] if i + 1 < len(words) else Word("", "x")
        single = len(word.text) == 1 and word.tag != "e"
        if word.text == "相" and following.tag == "j":
            joined.append(Word(word.text, "很"))
        elif word == last and word.tag == "n" and not single:
            continue  # 产品(CNM)产品, once the aside is gone
        elif single and _is_prefix(word, last, following):
            joined.append(Word(word.text, "a"))
            loose = True
        elif single and loose and word.tag in CONTENT and len(last.text) < 3:
            joined[-1] = Word(last.text + word.text, "v" if word.tag == "v" and last.tag != "a" else "n")
        elif word.text == "能" and last.tag in "nh" and ENERGY_ENDS.match(tags_of(words[i + 1 : i + 3])):
            joined[-1] = Word(last.text + word.text, "n")  # 潮流能, not "can"
        elif word.text == "地" and last.tag in CONTENT + "g":
            joined[-1] = Word(last.text + word.text, "很")
        elif word.text in SUFFIXES and _takes_suffix(last, word.text):
            joined[-1] = Word(last.text.lower() + word.text, "a" if word.text in "型式状级基系" else "n")
            loose = False
        else:
            joined.append(word)
            loose = single and word.tag in CONTENT
    return joined


def _takes_suffix(word: Word, suffix: str) -> bool:
    """Any content word does; so do 70MPa in 70MPa级 and 保持 in 保持率."""
    return word.tag in CONTENT or suffix in {"q": "型级系", "V": "率量性"}.get(word.tag, "")


def _is_prefix(word: Word, last: Word, following: Word) -> bool:
    if word.text not in PREFIXES or (following.tag not in CONTENT and following.text != "自"):
        return False
    if word.tag == "在":
        return last.tag in "该种的a" or following.tag == "v" or len(following.text) == 1
    # After a noun, 上 and 内 are places; after a noun or a verb, 后 is a time.
    return word.tag not in "中后" or last.tag not in CONTENT + ("q" if word.tag == "中" else "qV中")
