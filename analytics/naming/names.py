"""A short name for each group: its most telling phrase, and a second where one covers too little."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.naming.groups import Groups
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.shortlists import shortlists
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.corpus import Corpus

SECOND_SHARE = 0.22
LEAST_SECOND_USE = 0.03
ECHO_WORTH = 0.25
MOST_CHARACTERS = {"en": 46, "zh": 18}


def group_names(corpus: Corpus, groups: Groups, spelling: Spelling, kept: list[str]) -> list[str]:
    """A name for each group that has none in `kept`, distinct within its scope. The best claim goes first."""
    listed = shortlists(corpus, groups)
    said = corpus.candidates.join(listed, on="term", how="semi").select("number", phrase="term")
    phrases = Phrases.of(corpus, said, stemmed=True)
    marks = phrases.marks(groups)
    lists = {key[0]: each for key, each in listed.partition_by("place", as_dict=True).items()}
    claims = {place: shortlist["weight"][0] for place, shortlist in lists.items()}
    names = list(kept)
    taken = {(scope, name.casefold()) for scope, name in zip(groups.scopes, kept, strict=True)}
    leading: dict[object, list[str]] = defaultdict(list)
    for place in sorted((at for at, name in enumerate(kept) if not name), key=lambda at: -claims.get(at, 0)):
        rows, scope = groups.rows(place), groups.scopes[place]
        shortlist = _unclaimed(lists.get(place, listed.clear()), leading[scope])
        chosen = _chosen(shortlist, phrases, marks[[place]], rows, MOST_CHARACTERS[corpus.language])
        leading[scope] += chosen[:1]
        options = _spelled(chosen, corpus, rows, spelling)
        names[place] = next(name for name in options if (scope, name.casefold()) not in taken)
        taken.add((scope, names[place].casefold()))
    return names


def _unclaimed(shortlist: pl.DataFrame, leading: list[str]) -> pl.DataFrame:
    """Less the phrases that lead other names. A part or an extension of one is a poor way to differ from it."""
    worths = [
        ECHO_WORTH if any(term in other or other in term for other in leading) else 1.0
        for term in shortlist["term"]
    ]
    echoes = pl.Series(worths, dtype=pl.Float64)
    return shortlist.with_columns(pl.col("worth") * echoes).filter(~pl.col("term").is_in(leading))


def _chosen(
    shortlist: pl.DataFrame, phrases: Phrases, marks: sparse.csr_array, rows: NDArray[np.int32], room: int
) -> list[str]:
    """The best phrase, then the best in other words for the patents that the first leaves out.

    A phrase is judged by its words too: few patents say "fruit picking", but most say fruit and pick.
    """
    if shortlist.is_empty():
        return []
    terms, cells = shortlist["term"].to_list(), phrases.rows(shortlist["term"])
    words = np.unique(cells.indices)
    spelled = cells[:, words].toarray() > 0
    strengths = spelled * marks[:, words].toarray()
    own = (shortlist["weight"] * shortlist["worth"]).to_numpy()
    scores = own**0.5 * strengths.sum(axis=1) / spelled.sum(axis=1).clip(min=1) ** 0.3
    first = int(scores.round(9).argmax())
    covered = phrases.uses[rows][:, words[strengths.argmax(axis=1)]].toarray()
    new = (1 - covered[:, first]) @ covered / covered.sum(axis=0).clip(min=1)
    lead = terms[first]
    fits = [lead not in term and term not in lead and len(lead + term) <= room for term in terms]
    shares = shortlist["share"].to_numpy()
    common = shares >= min(LEAST_SECOND_USE, shares[first] / 2)
    gains = scores * new * fits * common * ~spelled[:, spelled[first]].any(axis=1)
    second = int(gains.round(9).argmax())
    needed = SECOND_SHARE * scores[first] * covered[:, first].mean()
    return [lead, terms[second]] if gains[second] > needed else [lead]


def _spelled(chosen: list[str], corpus: Corpus, rows: NDArray[np.int32], spelling: Spelling) -> Iterator[str]:
    """The name, or failing that a title, and then the same with a number for when it is taken."""
    name = spelling.heading(("与" if corpus.language == "zh" else " and ").join(map(spelling.plural, chosen)))
    title = "".join(corpus.mined["title"].gather(rows[:1]).fill_null(""))
    name = name or title[: MOST_CHARACTERS[corpus.language]].strip() or "Other"
    yield name
    yield from (f"{name} ({number})" for number in count(2))
