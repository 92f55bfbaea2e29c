"""A short name for each group: its most telling phrase, and a second where one covers too little."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats, Groups, presence, ranked
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.analytics.naming.wording import is_empty, word_count
from patent_atlas.corpus import Corpus

SHORTLIST = 60
TITLE_WEIGHT = 3.0
WORTH_BY_WORDS = (0.4, 1.0, 0.9, 0.6, 0.2)
ACTIVITY_WORTH = 1.4
SECOND_SHARE = 0.15
MOST_CHARACTERS = {"en": 50, "zh": 18}


def group_names(corpus: Corpus, groups: Groups, spelling: Spelling, kept: list[str]) -> list[str]:
    """A name for each group that has none in `kept`, distinct within its scope. The best claim goes first."""
    shortlists = _shortlists(corpus, groups)
    said = corpus.candidates.join(shortlists, on="term", how="semi").select("number", phrase="term")
    phrases = Phrases.of(corpus, said, stemmed=True)
    marks = phrases.marks(groups)
    lists = {key[0]: each for key, each in shortlists.partition_by("place", as_dict=True).items()}
    names = list(kept)
    taken = {(scope, name.casefold()) for scope, name in zip(groups.scopes, kept, strict=True)}
    leading: dict[object, list[str]] = defaultdict(list)
    claims = {place: shortlist["weight"][0] for place, shortlist in lists.items()}
    for place in sorted((at for at, name in enumerate(kept) if not name), key=lambda at: -claims.get(at, 0)):
        rows, scope = groups.rows(place), groups.scopes[place]
        shortlist = lists.get(place, shortlists.clear()).filter(~pl.col("term").is_in(leading[scope]))
        spelled = phrases.rows(shortlist["term"])
        words = np.unique(spelled.indices)
        chosen = _chosen(
            shortlist,
            spelled[:, words].toarray() > 0,
            marks[[place]][:, words].toarray()[0],
            phrases.uses[rows][:, words].toarray(),
            MOST_CHARACTERS[corpus.language],
        )
        leading[scope] += chosen[:1]
        options = _spelled(chosen, corpus, rows, spelling)
        names[place] = next(name for name in options if (scope, name.casefold()) not in taken)
        taken.add((scope, names[place].casefold()))
    return names


def _shortlists(corpus: Corpus, groups: Groups) -> pl.DataFrame:
    """place, term, weight, worth: the phrases that mark each group out, most of all in its titles."""
    uses, terms = presence(corpus, corpus.candidates, "term")
    titles = corpus.sentences.filter(pl.col("field") == "title").select("number", "terms").explode("terms")
    in_titles = groups.usage(presence(corpus, titles, "terms", terms)[0])
    term = pl.col("term")
    length = word_count(term, corpus.language).clip(1, len(WORTH_BY_WORDS))
    # Analysts name a field by what is done in it: ray tracing, power management, error correction.
    activity = pl.when(term.str.contains(r"\w{3}(ing|ion|ment)$")).then(ACTIVITY_WORTH).otherwise(1.0)
    phrases = (
        terms.to_frame("term")
        .with_columns(column=pl.int_range(pl.len()))
        .filter(~is_empty(term))
        .with_columns(worth=pl.lit(pl.Series(WORTH_BY_WORDS)).gather(length - 1) * activity)
    )
    scored = (
        groups.usage(uses)
        .join(phrases, on="column")
        .filter(
            pl.col("patents") >= pl.max("patents").over("place").clip(upper_bound=2), pl.col("weight") > 0
        )
        .join(in_titles.select("place", "column", title="weight"), on=["place", "column"], how="left")
        .with_columns(
            weight=pl.col("worth") * (pl.col("weight") + TITLE_WEIGHT * pl.col("title").fill_null(0))
        )
    )
    return ranked(scored, SHORTLIST, "term")


def _chosen(shortlist: pl.DataFrame, spelled: Floats, marks: Floats, uses: Floats, room: int) -> list[str]:
    """The best phrase, then the best in other words for the patents that the first leaves out.

    `spelled` is phrases by words, and `uses` the group's patents by words.
    """
    if shortlist.is_empty():
        return []
    terms = shortlist["term"].to_list()
    scores = (
        (shortlist["weight"] * shortlist["worth"]).to_numpy() ** 0.5
        * (spelled @ marks)
        / spelled.sum(axis=1) ** 0.3
    )
    first = int(scores.round(9).argmax())
    covered = uses[:, (spelled * marks).argmax(axis=1)]
    new = (1 - covered[:, first]) @ covered / covered.sum(axis=0).clip(min=1)
    fits = shortlist["term"].str.len_chars().to_numpy() + len(terms[first]) <= room
    apart = [terms[first] not in term and term not in terms[first] for term in terms]
    gains = scores * new * fits * apart * ~spelled[:, spelled[first]].any(axis=1)
    second = int(gains.round(9).argmax())
    if DEBUG:
        print(
            [(terms[i], round(scores[i] / scores[first], 2)) for i in np.argsort(-scores)[:7]],
            terms[second],
            round(gains[second] / scores[first], 2),
            covered[:, first].mean().round(2),
        )
    return [terms[first], terms[second]] if gains[second] > SECOND_SHARE * scores[first] else [terms[first]]


def _spelled(chosen: list[str], corpus: Corpus, rows: np.ndarray, spelling: Spelling) -> Iterator[str]:
    """The name, or failing that a title, and then the same with a number for when it is taken."""
    name = spelling.heading(("与" if corpus.language == "zh" else " and ").join(map(spelling.plural, chosen)))
    title = "".join(corpus.mined["title"].gather(rows[:1]).fill_null(""))
    name = name or title[: MOST_CHARACTERS[corpus.language]].strip() or "Other"
    yield name
    yield from (f"{name} ({number})" for number in count(2))


DEBUG = False
