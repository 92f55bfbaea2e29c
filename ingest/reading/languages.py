"""Tells English and Chinese from other languages by the text itself, since headers lie."""

import re
from functools import cache
from typing import Any

HAN = re.compile("[㐀-鿿]")
_OTHER_SCRIPT = re.compile("[Ѐ-ۿऀ-๿가-힯ぁ-ゖァ-ヺ]|[Ͱ-Ͽ]{3}")
_WORD = re.compile(r"[a-zà-ɏ]{2,}")
_ACCENTED = re.compile("[à-öø-ɏ]")
_ENGLISH = re.compile(
    r"\b(?:the|and|with|which|that|from|this|having|using|thereof|compris(?:es|ing)|includes|wherein|methods?"
    r"|apparatus|devices?)\b"
)
_FOREIGN = re.compile(
    r"\b(?:und|der|das|für|fuer|mit|zu[rm]|ein(?:e[mnrs]?)?|von|verfahren|vorrichtung|les?|des?|du|une?|pour"
    r"|avec|et|las?|proc[eé]d[eé]|dispositif|del|el|los|para|una|con|por|que|procedimiento|dispositivo"
    r"|processo|uma?|di|della|een|voor|het|och|att|og|til)\b"
)
# Text in Latin letters from these offices is English, or a translation into it.
_ENGLISH_OFFICES = {
    "US",
    "GB",
    "AU",
    "NZ",
    "IN",
    "IE",
    "SG",
    "ZA",
    "CN",
    "JP",
    "KR",
    "TW",
    "RU",
    "IL",
    "XX",
    "",
}
_LATIN_LANGUAGES = "en de fr es pt it nl sv da no fi pl cs sk sl hr hu ro tr id vi"
_SAMPLE = 400


def language_of(text: str, office: str = "") -> str:
    """One of "en", "zh" and "other". The publishing office settles short titles that nothing else does."""
    text = text[:_SAMPLE].lower()
    if not text.isascii() and (language := _by_script(text, office)):
        return language
    foreign = len(set(_FOREIGN.findall(text)))
    if (_ENGLISH.search(text) and not foreign) or len(_ENGLISH.findall(text)) > foreign:
        return "en"
    words = len(_WORD.findall(text))
    if not words or (
        office in _ENGLISH_OFFICES and foreign < 2 and words < 25 and not _ACCENTED.search(text)
    ):
        return "en"
    # The model is unsure of short titles, so English keeps them unless it loses clearly.
    margin = 18 if office in _ENGLISH_OFFICES or office in ("WO", "EP", "CA") else 12
    scores = dict(_identifier().rank(text))
    return "en" if scores["en"] + margin / (1 + 2 * foreign) >= max(scores.values()) else "other"


def _by_script(text: str, office: str) -> str:
    words, han = len(_WORD.findall(text)), len(HAN.findall(text))
    if len(_OTHER_SCRIPT.findall(text)) > max(words, han / 10):
        return "other"
    if han and han >= words:
        return "other" if office == "JP" and not _is_simplified(text) else "zh"
    return ""


def _is_simplified(text: str) -> bool:
    """A Japanese title may have no kana, but then mostly has characters that mainland Chinese lacks."""
    characters = "".join(HAN.findall(text))
    return characters.encode("gb2312", errors="replace").count(b"?") * 20 < len(characters)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(_LATIN_LANGUAGES.split())
    return identifier
