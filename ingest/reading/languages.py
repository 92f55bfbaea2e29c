"""Tells English and Chinese from other languages by the text itself, since headers lie."""

import re
from functools import cache
from typing import Any

HAN = re.compile("[㐀-鿿]")
_OTHER_SCRIPT = re.compile("[Ѐ-ۿऀ-๿가-힯ぁ-ゖァ-ヺ]|[Ͱ-Ͽ]{3}")
_WORD = re.compile(r"[a-zà-ɏ]{2,}")
_ACCENTED = re.compile("[à-öø-ɏ]")
_ENGLISH = (
    "the and with which that from this having using thereof comprises comprising includes wherein method methods "
    "apparatus device devices"
)
_ENGLISH_AND_NORTHERN = {"of", "for", "is", "to", "are", "by", "be", "may", "can", "or", "at", "an"}
_FOREIGN = (
    "und der das für fuer mit zur zum ein eine einem einen einer eines von verfahren vorrichtung le les de des du "
    "un une pour avec et la las procede procédé dispositif del el los para una con por que procedimiento "
    "dispositivo processo um uma di della een voor het och att og til"
)
_ENGLISH_WORDS, _FOREIGN_WORDS = set(_ENGLISH.split()), set(_FOREIGN.split())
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
    words = set(text.split())
    english, foreign = len(words & _ENGLISH_WORDS), len(words & _FOREIGN_WORDS)
    if english + len(words & _ENGLISH_AND_NORTHERN) // 3 > foreign or not _WORD.search(text):
        return "en"
    accented = 0 if text.isascii() else sum(bool(_ACCENTED.search(word)) for word in words)
    unremarkable = foreign + accented < 2 and 3 * accented < len(words)
    if office in _ENGLISH_OFFICES and unremarkable and (len(words) < 25 or "of" in words or "to" in words):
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
