"""The spelling variants of a name: case, punctuation, legal form, address and country tag."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct

from patent_atlas.numbers import OFFICES

_FORMS = (
    "ab|ag|aktiebolag|aktiebolaget|aktiengesellschaft|aps|as|asa|berhad|bhd|bv|bvba|co|company|corp|corpn"
    "|corporation|cv|eurl|ev|ggmbh|gk|gmbh|inc|incorporated|jsc|kabushiki ?[gk]aisha|kft|kg|kgaa|kk|l l c"
    "|limitada|limited|llc|llp|lp|ltd|ltda|ltee|mbh|nv|ohg|ooo|oy|oyj|pc|plc|pllc|private|pte|pty|pvt|s p a"
    "|s r l|sa|sa de cv|sarl|sas|sau|sdn|se|sl|slu|sp z ?o ?o|spa|srl|sro|ulc|zrt|societe anonyme"
    "|societa per azioni|(?:limited|ltd) (?:liability (?:company|co)|partnership)|public limited company"
    "|gesellschaft mit beschrae?nkter haftung|(?:gmbh|mbh|ag|se|ltd) (?:and|und) co"
    "|joint stock (?:company|co)|limited sirketi|anonim sirketi"
)
_KAISHA = "株式会社|株式會社|有限会社|合同会社|주식회사|유한회사"
_CJK_FORMS = f"(?:股份)?(?:有限)?(?:责任|責任|两合)?公司|{_KAISHA}"
_ENDING = re.compile(rf"(?: (?:{_FORMS}))+$|(?<=.) ?(?:{_CJK_FORMS}| 주| 株)$")
_OPENING = re.compile(
    r"^(?:kabushiki ?[gk]aisha|kk|ooo|oao|zao|[op]?jsc|(?:public |open )?joint stock (?:company|co)"
    r"|ооо|[озп]?ао|общество с ограниченнои ответственностью|(?:\w+ое )?акционерное общество|주|株) "
    rf"|^(?:{_KAISHA}) ?(?=.)"
)
_ARTICLE = re.compile(r"^the | the$")
_TAGS = re.compile(
    r"(?:\s?(?:\[[A-Z]{2}\]|\([A-Z]{2}\)|\([^(),]+, ?[A-Z]{2}(?:, ?[A-Z]{2})?\)"
    r"|,? an? (?i:[a-z ]{4,20} (?:corporation|limited liability company))))+$"
)
_ORGANISATION = re.compile(
    r"\d|\b(?:and|of|for|fur|uni|u|res|ind|int|sci|dev|eng|lab|labs|mfg|nat|ct|dept|found|prod|sys|gen|elec|us"
    r"|(?:univ|inst|acad|akad|tech|tecn|electr|elektr|pharm|chem|chim|bio|nano|micro|medic|energ|indust|intern"
    r"|nation|nacion|laborat|found|fund|fond|hosp|colleg|societ|associ|minist|syst|scien|engin|manuf|centr"
    r"|product|servic|solution|holding|enterpri|material|motor|network|comput|commun|commiss|corpor|aero|agri"
    r"|automo|machin|semicond|hochsch|stiftung|politec|polytec|федерал|универс|институт)\w*"
    r"|\w+(?:tech|tics|nics|mics|logy|logies|gesellschaft|werke?)"
    r"|group|groupe|trust|council|agency|authority|bank|board|branch|center|clinic|department|division|ecole"
    r"|equipment|factory|foods?|global|government|health|licensing|metals?|mills|nuclear|oil|partners|plastics"
    r"|power|regents|research|school|software|solar|state|steel|ventures|works|entpr|ges|kabushiki|kogyo)\b"
    r"|公司|会社|大学|大學|学院|研究|中心|集团|医院|法人|[厂局所院部社]$|대학|연구|재단|회사"
)
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_ACCENTS = re.compile(r"[\u0300-\u036f'’`]")
_INITIALISM = re.compile(r"\b[a-z](?:[./][a-z]\b)+")
_WORD = re.compile(r"\w+")
_NOBODY = re.compile(
    r"|individuals?|unknown|unassigned|none|na|not (?:available|announced|given)|.*不公(?:告|开|布).*"
)
_LONGEST_NAME = 300


class Name(Struct, frozen=True, gc=False):
    shown: str
    """As written, without address or tags."""
    words: tuple[str, ...]
    """In lower case, without punctuation or accents."""
    core: tuple[str, ...]
    """Those words without the legal form."""
    organisation: bool
    """It can't be a person's name. Akzo Nobel could be."""

    @property
    def squeezed(self) -> str:
        return "".join(self.core)

    @property
    def is_latin(self) -> bool:
        return self.squeezed.isascii()


@lru_cache(maxsize=2**19)
def parse_name(raw: str) -> Name:
    shown = _without_address(_TAGS.sub("", " ".join(raw.split())[:_LONGEST_NAME])).strip(" ,;")
    plain = _plain(shown)
    core = _without_legal_form(plain)
    words = tuple(plain.split())
    could_be_person = len("".join(words)) <= 5 if _CJK.search(plain) else 2 <= len(words) <= 6
    marked = core != plain or bool(_ORGANISATION.search(plain))
    return Name(shown, words, tuple(core.split()), marked or not could_be_person)


def names_somebody(raw: str) -> bool:
    """False for what vendors write where the name is missing or withheld."""
    return not _NOBODY.fullmatch(" ".join(parse_name(raw).words))


class Spellings:
    """Gives the variants of one name one key. Spaces count in people's names alone: Li Nan isn't Lin An."""

    def __init__(self, raw_names: Iterable[str], people: Iterable[str]) -> None:
        self.people = {parse_name(raw).words for raw in people}
        firms = [name for name in map(parse_name, raw_names) if self._is_firm(name)]
        # With its legal form too, so that NESTEC S A finds Nestec SA.
        self.firms = dict(sorted(("".join(name.words), name.squeezed) for name in firms))
        self.firms |= {name.squeezed: name.squeezed for name in firms}

    def _is_firm(self, name: Name) -> bool:
        """An inventor's name is a person's even where it ends like a firm's: Kim Min Se, Ivanova S.A."""
        inventor_like = name.words in self.people and len("".join(name.words)) <= len(name.squeezed) + 2
        return name.organisation and not inventor_like

    def key(self, raw: str) -> str:
        name = parse_name(raw)
        if self._is_firm(name):
            return name.squeezed
        firm = None if self.is_inventor(raw) else self.firms.get("".join(name.words))
        return firm or person_key(raw)

    def is_inventor(self, raw: str) -> bool:
        return parse_name(raw).words in self.people

    def is_organisation(self, raw: str) -> bool:
        return self._is_firm(parse_name(raw)) or (self.key(raw) in self.firms and not self.is_inventor(raw))


def person_key(raw: str) -> str:
    name = parse_name(raw)
    return ("" if _CJK.search(name.shown) else " ").join(name.words)


def commonest(uses: Counter[str], key: Callable[[str], str]) -> dict[str, str]:
    """For each raw name, the most used spelling among those with its key."""
    shown = {raw: parse_name(raw).shown for raw in uses}
    totals: Counter[str] = Counter()
    for raw, times in uses.items():
        totals[shown[raw]] += times
    best: dict[str, str] = {}
    for raw in sorted(uses, key=lambda raw: (-totals[shown[raw]], shown[raw].isupper(), shown[raw])):
        best.setdefault(key(raw), shown[raw])
    return {raw: best[key(raw)] for raw in uses}


def _plain(text: str) -> str:
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))
    bare = _INITIALISM.sub(lambda letters: letters[0][::2], bare.replace("&", " and ").replace("+", " and "))
    return " ".join(_WORD.findall(bare))


def _without_legal_form(plain: str) -> str:
    """Merck & Co keeps its "and", which is all that tells it from Merck KGaA."""
    return _OPENING.sub("", _ENDING.sub("", _ARTICLE.sub("", plain))) or plain


def _without_address(name: str) -> str:
    """An address follows a comma: after a legal form, or wherever the last part is a country."""
    parts = name.split(",")
    if len(parts) == 1:
        return name
    last = parts[-2] if parts[-1].isdigit() else parts[-1]
    # "Smith, AL" has a space and no town.
    ends_in_country = (last if len(parts) == 2 else last.strip()) in OFFICES
    for cut in range(1, len(parts)):
        if not _without_legal_form(f"x {_plain(parts[cut])}").removeprefix("x").strip():
            continue
        head, tail = _plain(",".join(parts[:cut])), _plain(",".join(parts[cut:]))
        if _without_legal_form(head) != head:
            another_name = _without_legal_form(tail) != tail or _ORGANISATION.search(re.sub(r"\d", "", tail))
            if ends_in_country or not another_name:
                return ",".join(parts[:cut])
        elif ends_in_country and (not parts[cut].startswith(" ") or cut >= len(parts) - 2):
            return ",".join(parts[:cut])
    return name
