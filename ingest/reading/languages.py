"""Tells English and Chinese from other languages by the text itself, since headers lie."""

import re
from functools import cache
from typing import Any

HAN = re.compile("[㐀-鿿]")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_OTHER_SCRIPT = re.compile("[Ѐ-ۿऀ-๿가-힯]|[Ͱ-Ͽ]{3}")
_WORD = re.compile(r"[a-zà-ɏ]{2,}")
_ENGLISH = frozenset(
    "the and with which that from are this by having using thereof comprising comprises includes wherein "
    "method methods apparatus device devices".split()
)
_ENGLISH_AND_NORTHERN = frozenset(("of", "for", "to", "is", "system", "process"))
_FOREIGN = frozenset(
    "und der die das für fuer mit zur zum eine einer eines einem ein von verfahren vorrichtung "
    "les des du une pour avec et le la procede procédé dispositif de del el los las para una con por que "
    "procedimiento dispositivo processo em um uma com di il della een voor het och att og til".split()
)
# Text in Latin letters from these offices is English, or a translation into it.
_ENGLISH_OFFICES = frozenset(
    ("US", "GB", "AU", "NZ", "IN", "IE", "SG", "ZA", "CN", "JP", "KR", "TW", "RU", "IL", "")
)
_MULTILINGUAL_OFFICES = frozenset(("WO", "EP", "CA"))
_LATIN_LANGUAGES = "en de fr es pt it nl sv da no fi pl cs sk sl hr hu ro tr id vi".split()
_SAMPLE = 600


def language_of(text: str, office: str = "") -> str:
    """ "en", "zh" or "other". The publishing office settles short titles that nothing else does."""
    text = text[:_SAMPLE]
    words = _WORD.findall(text.lower())
    if not text.isascii():
        han, kana = len(HAN.findall(text)), len(_KANA.findall(text))
        if len(_OTHER_SCRIPT.findall(text)) + kana > max(len(words), han / 10):
            return "other"
        if han and han >= len(words):
            return "other" if office == "JP" and not _is_simplified(text) else "zh"
    english, foreign = len(_ENGLISH.intersection(words)), len(_FOREIGN.intersection(words))
    if english + len(_ENGLISH_AND_NORTHERN.intersection(words)) > foreign and (
        english or office in _ENGLISH_OFFICES
    ):
        return "en"
    if not words or (office in _ENGLISH_OFFICES and not foreign and len(words) < 20 and text.isascii()):
        return "en"
    # The model is unsure of short titles, so English keeps them unless it loses clearly.
    margin = 15 if office in _ENGLISH_OFFICES | _MULTILINGUAL_OFFICES else 9
    scores = dict(_identifier().rank(text.lower()))
    return "en" if scores["en"] + margin / (1 + 2 * foreign) >= max(scores.values()) else "other"


def _is_simplified(text: str) -> bool:
    """A Japanese title may have no kana, but then mostly has characters that mainland Chinese lacks."""
    characters = "".join(HAN.findall(text))
    return characters.encode("gb2312", errors="replace").count(b"?") * 20 < len(characters)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(_LATIN_LANGUAGES)
    return identifier
