"""Terms, names, SAOs and labels for any groups of patents, with the work that they share done once."""

from collections.abc import Mapping
from functools import cached_property

import polars as pl

from patent_atlas.analytics.duplicates import duplicate_groups
from patent_atlas.analytics.naming.groups import Groups, ranked, term_presence
from patent_atlas.analytics.naming.labels import CENTRALITIES, Labels, scored_candidates
from patent_atlas.analytics.naming.names import group_names
from patent_atlas.analytics.naming.phrases import Phrases, slot_phrases
from patent_atlas.analytics.naming.saos import top_saos
from patent_atlas.analytics.naming.spelling import Spelling, spelling_of
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.corpus import Corpus, Vectors

TOP_SAOS = 40
FAINTEST_SAO = 0.3


class Namer:
    """`groups` has group (an integer) and number. Groups may overlap, and need not cover the atlas.

    Names and labels are distinct among all groups, or with a column `scope`, among those of one scope.
    """

    def __init__(self, corpus: Corpus, groups: pl.DataFrame) -> None:
        self.corpus, self.groups = corpus, Groups.of(corpus, groups)

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.corpus)

    @property
    def phrases(self) -> Phrases:
        return slot_phrases(self.corpus)

    @cached_property
    def top(self) -> pl.DataFrame:
        """The SAOs from which each group's label comes."""
        return self._spelled(self._weighed)

    @cached_property
    def _weighed(self) -> pl.DataFrame:
        top = top_saos(self.corpus, self.groups, self.phrases, TOP_SAOS)
        return top.filter(pl.col("weight") >= FAINTEST_SAO)

    def _spelled(self, top: pl.DataFrame) -> pl.DataFrame:
        parts = top.select(
            pl.when("anonymous").then(pl.lit("")).otherwise("subject"), "action", "object", "negated"
        ).iter_rows()
        texts = [self.spelling.clause(s, a, o, negated=negated) for s, a, o, negated in parts]
        spelled = top.with_columns(group=self._ids(top), text=pl.Series(texts, dtype=pl.String))
        return spelled.unique(["group", "text"], keep="first", maintain_order=True)

    def terms(self, count: int = 10, among: pl.Series | None = None) -> pl.DataFrame:
        """group, term, patents, weight, rank: the terms that mark each group out, of all or of these."""
        uses, terms = term_presence(self.corpus)
        if among is not None:
            allowed = terms.is_in(among.implode()).arg_true().to_numpy()
            uses, terms = uses[:, allowed], terms.gather(allowed)
        top = ranked(self.groups.usage(uses).filter(pl.col("weight") > 0), count, "column")
        top = top.with_columns(group=self._ids(top), term=terms.gather(top["column"]))
        return top.select("group", "term", "patents", "weight", "rank")

    def names(self, given: Mapping[int, str] | None = None) -> pl.DataFrame:
        """group, name. Groups in `given` keep that name, and no other group takes it."""
        kept = [(given or {}).get(group, "") for group in self.groups.ids]
        names = pl.Series(group_names(self.corpus, self.groups, self.spelling, kept), dtype=pl.String)
        return pl.DataFrame({"group": self.groups.ids, "name": names})

    def saos(self, count: int = 10) -> pl.DataFrame:
        """group, sao, text, patents, weight, rank: up to 40 for each group."""
        top = self._spelled(self._weighed.filter(pl.col("rank") <= count))
        return top.select("group", "sao", "text", "patents", "weight", "rank")

    def folded_words(self, vectors: Vectors) -> Vectors:
        """A vector for each of `phrases.words`: the mean of the vectors of the patents that use it."""
        return unit_rows(self.phrases.uses.T @ vectors)

    def labels(self, vectors: Vectors) -> Labels:
        """From the patents' vectors, with no training."""
        return self.labels_from_words(self.folded_words(vectors))

    def labels_from_words(self, words: Vectors) -> Labels:
        """From a vector for each of `phrases.words`."""
        found = list(scored_candidates(self.corpus, self.top, self.phrases, words))
        none = self.top.clear().with_columns(pl.lit(0.0).alias(name) for name in (*CENTRALITIES, "score"))
        candidates = self._choose(pl.concat([none, *(each.scored for each in found)]))
        chosen = self.groups.ids.to_frame("group").join(
            candidates.filter("chosen").select("group", label="text"), "group", "left", maintain_order="left"
        )
        typical = pl.concat([self.top.clear(), *(each.representatives for each in found)])
        return Labels(
            chosen.fill_null(""),
            candidates.select("group", "sao", "text", *CENTRALITIES, "score", "chosen"),
            self._summaries(typical),
            {each.scored["group"][0]: each.network for each in found},
        )

    def _summaries(self, typical: pl.DataFrame) -> pl.DataFrame:
        """The sentences of these SAOs. Of near-duplicate patents, only the first is quoted."""
        sentences = self.corpus.sentences.select("number", "position", sentence="text")
        copies = duplicate_groups(self.corpus).rename({"group": "original"})
        return (
            typical.join(sentences, on=["number", "position"], maintain_order="left")
            .join(copies, on="number", maintain_order="left")
            .filter(pl.col("number") == pl.first("number").over("group", "original"))
            .select("group", "number", "sentence")
            .unique(["group", "sentence"], keep="first", maintain_order=True)
        )

    def _choose(self, candidates: pl.DataFrame) -> pl.DataFrame:
        """Each group's best candidate that no group of its scope has taken, else its best."""
        order = candidates.with_row_index().sort(-pl.col("score"), "rank", "place")
        best: dict[int, int] = {}
        free: dict[int, int] = {}
        taken = set()
        for index, place, text in order.select("index", "place", "text").iter_rows():
            best.setdefault(place, index)
            if place not in free and (self.groups.scopes[place], text) not in taken:
                free[place] = index
                taken.add((self.groups.scopes[place], text))
        return candidates.with_columns(chosen=pl.int_range(pl.len()).is_in(list((best | free).values())))

    def _ids(self, table: pl.DataFrame) -> pl.Series:
        return self.groups.ids.gather(table["place"])
