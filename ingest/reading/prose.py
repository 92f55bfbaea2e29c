"""Titles, abstracts and claims without markup or vendors' labels, by language."""

import html
import re

from patent_atlas.ingest.reading.languages import HAN, language_of
from patent_atlas.ingest.reading.table import VALUES

_ENTITY = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});", re.IGNORECASE)
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
_INLINE_TAG = re.compile(
    r"</?(?:sub|sup|sb|sp|su|b|i|u|o|em|strong|span|font|mark|a|smallcaps|figref|claim-ref|highlight|bold|italic"
    r"|subscript|superscript|hi)" + _ATTRIBUTES,
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(
    r"<\?[^<>]{0,200}\?>|</?(?:p|br|div|li|[uo]l|h\d|img|table|t[rdh]|abstract|heading|claims?|claim-text|chemistry"
    r"|maths?|m(?:row|[ion]|su[bp]|frac|text)|sdo\w*|sec|title|pre)" + _ATTRIBUTES,
    re.IGNORECASE,
)
_LANGUAGE_MARK = r"\((?:EN|FR|DE|ES|PT|ZH|JA|KO|RU)\)"
_VERSIONS = re.compile(rf" \| |{VALUES}")
_MARKED_VERSIONS = re.compile(rf"(?:^|(?<=\s)){_LANGUAGE_MARK}")
_PARAGRAPHS = re.compile(r"[\r\n]+|(?<=。) ?(?=[A-Z][a-z]* [a-z]+ [a-z])|(?<=[a-z]{2}\.) ?(?=[一-鿿]{4})")
_OWN_NUMBER = re.compile(r"\A\([A-Z]{2}[A-Z-]*\d[\dA-Z/-]{3,}\)\s")
_HEADING = re.compile(
    r"\A(?:(?:\(57\)|\[0001\]|(?i:abstract(?: of the (?:disclosure|invention))?) ?[:：]|Abstract(?= [A-Z])"
    r"|ABSTRACT(?: OF THE (?:DISCLOSURE|INVENTION))?\b|Abstract of (?:corresponding document: )?[A-Z]{2}\d+\S*(?: \(\w\d?\))?"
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
_PLACEHOLDER = re.compile(
    r"(?:no (?:abstract|title)(?: is)?(?: available)?|(?:abstract |title )?not available)\.?", re.I
)
_WRAPPED_CHINESE = re.compile(r"(?<=[一-鿿，。；、,;])[ \t]{0,9}[\r\n]\s*(?=[一-鿿])")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


def without_markup(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(
            lambda entity: html.unescape(entity[0].replace("&amp;", "&", entity[0] != "&amp;")), text
        )
    if "<" in text:
        text = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", text))
    return (
        text.replace("_x000D_", "") if text.isprintable() else _CONTROL.sub("", text.replace("_x000D_", ""))
    )


def by_language(cell: str, field: str, office: str) -> dict[str, str]:
    """The cell's text under "en", "zh" or "other". Claims keep their line breaks."""
    text = _OWN_NUMBER.sub("", without_markup(cell).strip())
    found: dict[str, list[str]] = {}
    versions = _MARKED_VERSIONS.split(text) if re.match(_LANGUAGE_MARK, text) else _VERSIONS.split(text)
    for version in versions:
        for language, part in _parts(version, field, office):
            found.setdefault(language, []).append(part)
    joined = {language: _joined(parts, field, " | " in text) for language, parts in found.items()}
    return {language: text for language, text in joined.items() if text and not _PLACEHOLDER.fullmatch(text)}


def _parts(version: str, field: str, office: str) -> list[tuple[str, str]]:
    """One part, unless whole paragraphs are in different languages."""
    if not version.strip():
        return []
    paragraphs = _PARAGRAPHS.split(version) if "\n" in version or not version.isascii() else []
    if field == "claims" or len(paragraphs) < 2:
        return [(language_of(version, office), version)]
    parts: list[tuple[str, list[str]]] = []
    for paragraph in paragraphs:
        words = len(re.findall(r"[^\W\d]{3,}", paragraph[:300])) + len(HAN.findall(paragraph[:300])) // 2
        telling = words >= (2 if field == "title" else 12)
        language = language_of(paragraph, office) if telling else ""
        if parts and (not language or parts[-1][0] in ("", language)):
            lines = parts[-1][1]
            parts[-1] = (parts[-1][0] or language, lines)
            lines.append(paragraph)
        else:
            parts.append((language, [paragraph]))
    if len(parts) == 1:
        return [(language_of(version, office), version)]
    return [(language, "\n".join(lines)) for language, lines in parts]


def _joined(parts: list[str], field: str, piped: bool) -> str:
    if field == "claims":
        lines = (" ".join(line.split()) for part in parts for line in _unwrapped(part).splitlines())
        return "\n".join(filter(None, lines)).lstrip("|")
    tidy = [" ".join(_unwrapped(part).split()) for part in parts]
    if field == "title":
        return " | ".join(dict.fromkeys(tidy)) if piped else tidy[0]
    text = _HEADING.sub("", " ".join(dict.fromkeys(tidy)))
    if any(mark in text for mark in (":", " - ", "：", "[", "【")):
        text = " ".join(_LABEL.sub("" if HAN.search(text) else " ", _TAIL.sub("", text)).split())
    return text


def _unwrapped(text: str) -> str:
    return text if text.isascii() else _WRAPPED_CHINESE.sub("", text)
