"""The word lists of lexicon.toml, which also explains the tags."""

import tomllib
from importlib.resources import files

_LEXICON = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_LEXICON["classes"][name].split())


def _by_word(table: str) -> dict[str, str]:
    return {word: key for key, words in _LEXICON[table].items() for word in words.split()}


TAGS = _by_word("tags")
SYNONYMS = _by_word("synonyms")

FALSE_WORDS = _words("false_words")
SUFFIXES = _words("suffixes")
PREFIXES = _words("prefixes")
MANNERS = _words("manners")
INTRODUCING = _words("introducing")
EMPTY_VERBS = _words("empty_verbs")
CONTAINING = _words("containing")
STRUCTURAL = CONTAINING | _words("structural")
PLACING = _words("placing")
MAKING = _words("making")
SOLVING = _words("solving")
AVOIDING = _words("avoiding")
USING = _words("using")
YIELDING = _words("yielding")
ADDING = _words("adding")
CHANGING = _words("changing")
SHELLS = _words("shells")
EMPTY_NOUNS = SHELLS | _words("empty_nouns")
MEASURING = _words("measuring")
DRAFTING_WORDS = CONTAINING | EMPTY_VERBS | frozenset(SYNONYMS) | _words("drafting")
TRANSITIVE = (MAKING - {"合成"}) | {"使用", "添加", "吸藏", "捕获"}
TAKING_THINGS = ADDING | YIELDING | {"带动", "驱动", "支撑"}
