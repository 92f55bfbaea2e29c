"""A short name for each group: its most telling phrase, and a second where one covers too little."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.naming.groups import Groups, presence, ranked
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.analytics.naming.wording import EMPTY_NOUNS
from patent_atlas.corpus import Corpus

SHORTLIST = 25
TITLE_WEIGHT = 2.0
WORTH_BY_WORDS = (0.3, 1.0, 1.1, 0.9, 0.4)
SECOND_SHARE = 0.4
MOST_CHARACTERS = {"en": 52, "zh": 20}


def group_names(corpus: Corpus, groups: Groups, spelling: Spelling, kept: list[str]) -> list[str]:
    """Distinct within each scope. The group with the best claim to a phrase takes it."""
    uses, terms = presence(corpus, corpus.candidates, "term")
    shortlists = _shortlists(corpus, groups, uses, terms).partition_by("place", as_dict=True)
    by_column = uses.tocsc()
    taken: dict[object, set[str]] = defaultdict(set)
    names = list(kept)
    for scope, name in zip(groups.scopes, kept):
        taken[scope].add(f"={name.casefold()}")
    claims = {place: shortlist["weight"][0] for (place,), shortlist in shortlists.items()}
    for place in sorted(range(len(groups)), key=lambda place: -claims.get(place, 0)):
        if names[place]:
            continue
        rows, used = groups.rows(place), taken[groups.scopes[place]]
        phrases = []
        if place in claims:
            shortlist = shortlists[(place,)].filter(~pl.col("term").is_in(sorted(used)))
            held = by_column[:, shortlist["column"].to_numpy()].tocsr()[rows].toarray()
            phrases = _phrases(shortlist, held * groups.votes[rows, None], corpus.language)
        used.update(phrases[:1])
        options = _spelled(phrases, corpus.mined["title"].gather(rows[:1]), spelling, corpus.language)
        names[place] = next(name for name in options if f"={name.casefold()}" not in used)
        used.add(f"={names[place].casefold()}")
    return names


def _shortlists(corpus: Corpus, groups: Groups, uses: sparse.csr_array, terms: pl.Series) -> pl.DataFrame:
    """place, column, term, weight: phrases that mark the group out, most of all in its titles."""
    titles = corpus.sentences.filter(pl.col("field").cast(pl.String) == "title").select("number", "terms")
    in_titles = groups.usage(presence(corpus, titles.explode("terms"), "terms", terms)[0])
    term = pl.col("term")
    words = (term.str.len_chars() + 1) // 2 if corpus.language == "zh" else term.str.count_matches(" ") + 1
    worth = pl.lit(pl.Series(WORTH_BY_WORDS)).gather(words.clip(1, len(WORTH_BY_WORDS)) - 1)
    phrases = terms.to_frame("term").with_row_index("column").with_columns(worth=worth)
    scored = (
        groups.usage(uses)
        .filter(pl.col("patents") >= pl.max("patents").over("place").clip(upper_bound=2))
        .join(in_titles.select("place", "column", title="weight"), on=["place", "column"], how="left")
        .join(phrases.cast({"column": pl.Int64}).filter(~term.is_in(EMPTY_NOUNS)), on="column")
        .with_columns(
            weight=pl.col("worth") * (pl.col("weight") + TITLE_WEIGHT * pl.col("title").fill_null(0))
        )
    )
    return ranked(scored, SHORTLIST, "term")


def _phrases(shortlist: pl.DataFrame, held: np.ndarray, language: str) -> list[str]:
    """The best phrase, then the best for the patents that the first leaves out, if it is nearly as good."""
    if shortlist.is_empty():
        return []
    terms, weights = shortlist["term"].to_list(), shortlist["weight"].to_numpy()
    gains = weights * held[held[:, 0] == 0].sum(axis=0) / held.sum(axis=0)
    for column in np.argsort(-gains, kind="stable"):
        first, second = terms[0], terms[column]
        if gains[column] <= SECOND_SHARE * weights[0]:
            break
        if first not in second and second not in first and len(first + second) <= MOST_CHARACTERS[language]:
            return [first, second]
    return terms[:1]


def _spelled(phrases: list[str], titles: pl.Series, spelling: Spelling, language: str) -> Iterator[str]:
    """The name, then the same with a number for when it is taken."""
    joint = "与" if language == "zh" else " and "
    name = spelling.heading(joint.join(map(spelling.plural, phrases)))
    name = name or "".join(titles.fill_null(""))[: MOST_CHARACTERS[language]].strip() or "Other"
    yield name
    yield from (f"{name} ({number})" for number in count(2))
