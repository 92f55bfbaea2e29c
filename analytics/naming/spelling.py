"""Mined phrases are lower-case lemmas. This writes them as the atlas's own texts do."""

import re

import polars as pl

from patent_atlas.analytics.caching import once_per_corpus
from patent_atlas.analytics.naming.wording import is_activity
from patent_atlas.corpus import Corpus

MOST_SENTENCES = 60_000
CAPITALS_SHARE = 0.6
PLURAL_SHARE = 0.07
_TOKEN = "[A-Za-z0-9]*[A-Za-z][A-Za-z0-9]*"
_IRREGULAR = {"be": "is", "have": "has"}


class Spelling:
    def __init__(self, corpus: Corpus) -> None:
        self._chinese = corpus.language == "zh"
        text = corpus.sentences.gather_every(len(corpus.sentences) // MOST_SENTENCES + 1)
        tokens = _tokens(text, chinese=self._chinese)
        totals = tokens.group_by("lower").agg(pl.sum("count"))
        self._counts: dict[str, int] = dict(totals.iter_rows())
        self._capitals = _capitals(tokens)

    def phrase(self, phrase: str) -> str:
        """With its capitals: GPU memory, LiDAR sensor, LaNi5合金."""
        return re.sub(_TOKEN, lambda word: self._capitals.get(word[0], word[0]), phrase)

    def heading(self, phrase: str) -> str:
        """As a phrase, with a capital to begin unless its first word has its own (pH, mRNA)."""
        spelled = self.phrase(phrase)
        return spelled[:1].upper() + spelled[1:] if re.match(r"[a-z]+\b", spelled) else spelled

    def plural(self, phrase: str) -> str:
        """Neural networks, but ray tracing: plural only if the texts often make the last word so."""
        head = re.search(r"[a-z]+$", phrase)
        if self._chinese or not head or phrase.endswith("ss"):
            return phrase
        one, many = self._counts.get(head[0], 0), self._counts.get(_with_s(head[0]), 0)
        countable = many > PLURAL_SHARE * (one + many) and not pl.select(is_activity(pl.lit(phrase))).item()
        return _with_s(phrase) if countable else phrase

    def clause(self, subject: str, action: str, object_: str, *, negated: bool = False) -> str:
        """A triple as a clause: traversal circuit tests bounding volume."""
        if self._chinese:
            return self.phrase(f"{subject}{'不' * negated}{action}{object_}")
        verb, *particles = action.split() or [""]
        denied = "is not" if verb == "be" else f"does not {verb}"
        verb = denied if negated else _IRREGULAR.get(verb) or _with_s(verb)
        return " ".join([self.phrase(subject), verb, *particles, self.phrase(object_)]).strip()


@once_per_corpus
def spelling_of(corpus: Corpus) -> Spelling:
    return Spelling(corpus)


def _with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(s|x|z|ch|sh|[gd]o)$", word) else "s")


def _tokens(sentences: pl.DataFrame, *, chinese: bool) -> pl.DataFrame:
    """token, lower, count. English titles, sentences' first letters and shouted texts say nothing of case."""
    text = pl.col("text")
    if not chinese:
        prose = (pl.col("field").cast(pl.String) != "title") | text.str.contains(r"\b[a-z]{5}")
        sentences = sentences.filter(prose, text.str.contains("[a-z]{3}"))
        text = text.str.replace(r"^[A-Z][a-z]+\b", "")
    tokens = sentences.select(token=text.str.extract_all(_TOKEN)).explode("token").drop_nulls()
    return tokens.group_by("token").len("count").with_columns(lower=pl.col("token").str.to_lowercase())


def _capitals(tokens: pl.DataFrame) -> dict[str, str]:
    """The commonest spelling of each word that mostly has capitals. GPUs gives GPU too, and GPU GPUs."""
    capitalised = tokens.with_columns(total=pl.sum("count").over("lower")).filter(
        pl.col("token") != pl.col("lower")
    )
    found = dict(
        capitalised.filter(pl.sum("count").over("lower") >= CAPITALS_SHARE * pl.col("total"))
        .sort("count", "token")
        .select("lower", "token")
        .iter_rows()
    )
    known = set(tokens["lower"])
    singulars = {word[:-1]: token[:-1] for word, token in found.items() if re.search("[A-Z]s$", token)}
    return {word: token for word, token in singulars.items() if word not in known} | found
