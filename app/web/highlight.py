"""Finds terms and triples in a text as it was written, and marks them up."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

LONGEST_SENTENCE = 420
_SENTENCE = re.compile(r"\S.*?(?:[。；！？;]|[.!?](?<!\d\.)(?=\s+[A-Z0-9(\[])|$)", re.MULTILINE)
_IRREGULAR = {"be": "is|are|was|were|being", "have": "has|have|had|having"}
_TAGS = {
    "lit": ('<span class="atlas-lit">', "</span>"),
    "role": ('<span class="atlas-role">', "</span>"),
    "term": ("<mark>", "</mark>"),
    "action": ('<span class="atlas-action">', "</span>"),
}


class Span(NamedTuple):
    start: int
    end: int
    style: str


def finder(names: Iterable[str], *, verbs: bool = False) -> re.Pattern[str]:
    """Matches these lemmatised names in their inflected and hyphenated forms, the longest first."""
    tidied = {" ".join(name.split()).strip(" -") for name in names}
    ordered = sorted(filter(None, tidied), key=lambda name: (-len(name), name))
    return re.compile("|".join(_spellings(name, verbs) for name in ordered) or "(?!)", re.IGNORECASE)


def spans(pattern: re.Pattern[str], text: str, style: str, offset: int = 0) -> list[Span]:
    return [Span(offset + found.start(), offset + found.end(), style) for found in pattern.finditer(text)]


def triple_spans(text: str, sentence: str, subject: str, action: str, thing: str) -> list[Span]:
    """Where a triple stands in one of the text's sentences: its verb, and the subject and object nearest to it."""
    if (offset := text.find(sentence)) < 0:
        return []
    verbs = spans(finder(action.split()[:1], verbs=True), sentence, "action", offset)
    parts = [found for name in (subject, thing) if (found := _phrase_spans(name, sentence, offset))]
    if not verbs:
        return [found[0] for found in parts]

    def around(verb: Span) -> list[Span]:
        return [min(found, key=lambda span: abs(span.start - verb.start)) for found in parts]

    verb = min(verbs, key=lambda verb: sum(abs(span.start - verb.start) for span in around(verb)))
    return [verb, *around(verb)]


def marked(text: str, found: Sequence[Span]) -> str:
    """The text as HTML: escaped, with the spans styled. They may overlap."""
    cuts = sorted({0, len(text), *(at for span in found for at in span[:2])})
    covered = {
        style: {at for s in found if s.style == style for at in range(s.start, s.end)} for style in _TAGS
    }
    pieces = []
    for start, end in pairwise(cuts):
        tags = [tag for style, tag in _TAGS.items() if start in covered[style]]
        pieces += [*(tag[0] for tag in tags), escape(text[start:end]), *(tag[1] for tag in reversed(tags))]
    return "".join(pieces)


def best_sentence(texts: Sequence[str], pattern: re.Pattern[str]) -> str | None:
    """In the first text that has a match, the sentence with the most different ones."""
    for text in filter(pattern.search, texts):
        return str(max(_SENTENCE.findall(text), key=lambda s: len({m.lower() for m in pattern.findall(s)})))
    return None


def shortened(sentence: str, pattern: re.Pattern[str]) -> str:
    """A claim can run for pages: keep the part around the first match."""
    if len(sentence) <= LONGEST_SENTENCE:
        return sentence
    first = pattern.search(sentence)
    start = min(
        max(0, (first.start() if first else 0) - LONGEST_SENTENCE // 3), len(sentence) - LONGEST_SENTENCE
    )
    end = start + LONGEST_SENTENCE
    return f"{'…' if start else ''}{sentence[start:end]}{'…' if end < len(sentence) else ''}"


def _phrase_spans(name: str, sentence: str, offset: int) -> list[Span]:
    """A subject or object may be spelled otherwise than its name, and then its last word has to do."""
    whole = spans(finder([name]), sentence, "role", offset)
    return whole or spans(finder(name.split()[-1:]), sentence, "role", offset)


def _spellings(name: str, verb: bool) -> str:
    if verb and name in _IRREGULAR:
        return rf"\b(?:{_IRREGULAR[name]})\b"
    *first, last = re.split(r"[\s-]+", name)
    ending = re.escape(last)
    if last[-1].isascii() and last[-1].isalpha():
        endings = "e?s|e?d|ing|.ed|.ing".replace(".", last[-1]) if verb else "e?s"
        ending += f"(?:{endings})?"
        if last[-1] == "y" or (verb and last[-1] == "e"):
            ending = f"(?:{ending}|{re.escape(last[:-1])}(?:ies|ied|ing))"
    body = r"[\s‐-―-]*".join([*map(re.escape, first), ending])
    return (
        f"{'(?<![a-z0-9])' if name[0].isascii() else ''}{body}{'(?![a-z0-9])' if last[-1].isascii() else ''}"
    )
