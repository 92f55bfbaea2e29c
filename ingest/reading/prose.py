"""Titles, abstracts and claims without vendors' labels, by language."""

import re

from patent_atlas.ingest.reading.languages import HAN, language_of
from patent_atlas.ingest.reading.markup import without_markup
from patent_atlas.ingest.reading.table import VALUES

_LANGUAGE_MARK = re.compile(r"(?:^|(?<=\s))\((?:EN|FR|DE|ES|PT|ZH|JA|KO|RU)\)")
_SEAM = re.compile(
    r"(?= \| )|(?<=[^\r\n])(?=[\r\n])|(?<=。)(?= ?[A-Z][a-z]* [a-z]+ [a-z])|(?<=[a-z]{2}\.)(?= ?[一-鿿]{4})"
)
_SENTENCE_SEAM = re.compile(_SEAM.pattern + r"|(?<=[\w)]\.)(?= ?(?:[A-ZÉ][a-zé']|l[ae] |l'))")
_SECOND_LANGUAGE = re.compile(" (?:une|des|les|und|eine|una|los) ")
_OWN_NUMBER = re.compile(r"\A\([A-Z]{2}[A-Z-]*\d[\dA-Z/-]{3,}\)\s")
_HEADING = re.compile(
    r"\A(?:(?:\(57\)|\[0001\]|(?i:abstract(?: of the (?:disclosure|invention))?) ?[:：]|Abstract(?= [A-Z])"
    r"|ABSTRACT(?: OF THE (?:DISCLOSURE|INVENTION))?\b"
    r"|Abstract of (?:corresponding document: )?[A-Z]{2}\d+\S*(?: \(\w\d?\))?"
    r"|摘要[:：]|【(?:要約|摘要)】)\s*)+"
)
_LABEL = re.compile(
    r"\b(?:PROBLEM TO BE SOLVED|SOLUTION|PURPOSE|CONSTITUTION|FIELD|SUBSTANCE|EFFECT|NOVELTY|USE|ADVANTAGE"
    r"|DETAILED DESCRIPTION|ACTIVITY|MECHANISM OF ACTION|TECHNOLOGY FOCUS)(?: ?:| - )"
    r"|\[(?:Problem|Solution|Object|Means|问题|课题|解决方案|技术方案)\]|【(?:課題|解決手段|课题|解决手段)】"
    r"|\A(?:所?要解决的问题|问题|目的|领域)[:：]|(?<=。) ?(?:解决方案|构成|效果|物质)[:：]"
)
_TAIL = re.compile(
    r"(?:SELECTED DRAWING ?:|COPYRIGHT ?:|DESCRIPTION OF DRAWING\(?S?\)? - |【選択図】"
    r"|(?<=。) ?(?:(?:精选|所选|选择|选定|选)的?(?:图纸|附图|图)|版权(?:所有)?)[:：]).*",
    re.DOTALL,
)
# Lens gives an untitled document its number for a title.
_PLACEHOLDER = re.compile(
    r"(?i:no (?:abstract|title)(?: is)?(?: available)?|(?:abstract |title )?not available)\.?"
    r"|[A-Z]{2} [A-Z]?[\d/]{4,} [A-Z]\d?|"
)
_WRAPPED_CHINESE = re.compile(r"(?<=[一-鿿，。；、,;])[ \t]{0,9}[\r\n]\s*(?=[一-鿿])")


def by_language(cell: str, field: str, office: str) -> dict[str, str]:
    """The cell's text under "en", "zh" or "other". Claims keep their line breaks."""
    text = _OWN_NUMBER.sub("", without_markup(cell).strip())
    versions = _LANGUAGE_MARK.split(text) if _LANGUAGE_MARK.match(text) else text.split(VALUES)
    found: dict[str, list[str]] = {}
    for version in filter(str.strip, versions):
        for language, part in _parts(version, field, office):
            found.setdefault(language, []).append(part)
    joined = {language: _joined(parts, field) for language, parts in found.items()}
    return {language: text for language, text in joined.items() if not _PLACEHOLDER.fullmatch(text)}


def _parts(text: str, field: str, office: str) -> list[tuple[str, str]]:
    """One part, unless a cell runs on into a second language."""
    if field == "abstract" and _SECOND_LANGUAGE.search(text):
        pieces = _SENTENCE_SEAM.split(text)
    elif field != "claims" and ("\n" in text or " | " in text or (not text.isascii() and HAN.search(text))):
        pieces = _SEAM.split(text)
    else:
        pieces = [text]
    languages = [_telling_language(piece, field, office) for piece in pieces] if len(pieces) > 1 else []
    if len(set(languages) - {""}) < 2:
        return [(next(filter(None, languages), "") or language_of(text, office), text)]
    parts: dict[str, list[str]] = {}
    current = next(filter(None, languages))
    for piece, language in zip(pieces, languages, strict=True):
        current = language or current
        parts.setdefault(current, []).append(piece)
    return [(language, "".join(found).removeprefix(" | ")) for language, found in parts.items()]


def _telling_language(piece: str, field: str, office: str) -> str:
    """Nothing for a formula or a few words, which belong to the text around them."""
    words = len(re.findall(r"[^\W\d]{3,}", piece[:300])) + len(HAN.findall(piece[:300])) // 2
    needed = 7 if field != "title" else 1 if piece.startswith(" | ") else 2
    return language_of(piece, office) if words >= needed else ""


def _joined(parts: list[str], field: str) -> str:
    if field == "claims":
        lines = _unwrapped("\n".join(parts)).replace(" | ", "\n").lstrip("|").splitlines()
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())
    tidy = [" ".join(_unwrapped(part).split()) for part in parts]
    if field == "title":
        return tidy[0]
    text = _HEADING.sub("", " ".join(dict.fromkeys(tidy)))
    if ":" in text or " - " in text or "[" in text or "：" in text or "【" in text:
        text = " ".join(_LABEL.sub("", _TAIL.sub("", text)).split())
    return text


def _unwrapped(text: str) -> str:
    return text if text.isascii() else _WRAPPED_CHINESE.sub("", text)
