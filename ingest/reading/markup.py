"""Removes what web pages, XML and a wrong encoding leave in text."""

import html
import re
import unicodedata

_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});", re.IGNORECASE)
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
# Only known tags go, because chemistry and mathematics use angle brackets too.
_INLINE_TAG = re.compile(
    r"</?(?:sub|sup|sb|sp|su|b|i|u|o|em|strong|span|font|mark|a|smallcaps|figref|claim-ref|highlight|bold"
    r"|italic|subscript|superscript|hi)" + _ATTRIBUTES,
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(
    r"<\?[^<>]{0,200}\?>|</?(?:p|br|div|li|[uo]l|h\d|img|image|table|t[rdh]|abstract|heading|claims?"
    r"|claim-text|chemistry|maths?|m(?:row|[ion]|su[bp]|frac|text)|sdo\w*|sec|pre)" + _ATTRIBUTES,
    re.IGNORECASE,
)
_CONTROL = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")
_MISREAD_UTF8 = re.compile("[ÃÂ][\x80-\xbf‰€œ–]|â€")


def without_markup(text: str) -> str:
    if not text.isascii() and _MISREAD_UTF8.search(text):
        from ftfy import fix_encoding

        text = fix_encoding(text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    if "<" in text:
        text = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", text))
    text = unicodedata.normalize("NFC", text.replace("_x000D_", ""))
    return text if text.isprintable() else _CONTROL.sub("", text)
