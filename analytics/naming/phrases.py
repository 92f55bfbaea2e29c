"""Phrases as rows of words. A phrase is rare, but its words are common enough to tell what it is about."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.caching import once_per_corpus
from patent_atlas.analytics.matrices import patent_matrix, word_presence
from patent_atlas.analytics.naming.groups import Groups, presence
from patent_atlas.analytics.vectors.phrases import SLOTS, phrase_words
from patent_atlas.corpus import Corpus

_ENDING = r"^(\w{3,}?)(?:at(?:ion|or|ing|ed?)|ing|ion|ment|ic|[eo]r|ed?)?s?$"


@dataclass(frozen=True)
class Phrases:
    names: pl.Series
    words: pl.Series
    spelled: sparse.csr_array
    """Phrases by words. A row sums to one."""
    uses: sparse.csr_array
    """Patents by words, in ones."""

    @classmethod
    def of(cls, corpus: Corpus, said: pl.DataFrame, *, stemmed: bool = False) -> "Phrases":
        """From number and phrase. Stemmed, harvesting and harvester are one word."""
        names = said["phrase"].unique().sort()
        spaced = pl.Series([" ".join(phrase_words(name, corpus.language)) for name in names], dtype=pl.String)
        cells = (
            pl.DataFrame({"phrase": names, "word": spaced.str.split(" ")}).with_row_index().explode("word")
        )
        cells = cells.filter(pl.col("word") != "")
        written, vocabulary = word_presence(corpus)
        known = vocabulary.to_frame("word").with_row_index("number")
        if stemmed:
            cells, known = _stemmed(cells), _stemmed(known)
        words = cells["word"].unique().sort()
        rows, columns = cells["index"].to_numpy(), words.search_sorted(cells["word"]).to_numpy()
        shares = 1 / np.bincount(rows)[rows]
        spelled = sparse.csr_array((shares, (rows, columns)), shape=(len(names), len(words)))
        forms = patent_matrix(known, known, "word", items=words)[0]
        uses = written @ forms + presence(corpus, said, "phrase", names)[0] @ spelled
        return cls(names, words, spelled, uses.sign().sorted_indices())

    def rows(self, phrases: pl.Series) -> sparse.csr_array:
        return self.spelled[self.names.search_sorted(phrases).to_numpy()]

    def marks(self, groups: Groups) -> sparse.csr_array:
        """Groups by words: how well each word marks each group out, from 0 to 1."""
        usage = groups.usage(self.uses)
        cells = (usage["weight"].to_numpy(), (usage["place"].to_numpy(), usage["column"].to_numpy()))
        return sparse.csr_array(cells, shape=(len(groups), len(self.words)))


@once_per_corpus
def slot_phrases(corpus: Corpus) -> Phrases:
    """The subjects, actions and objects."""
    return Phrases.of(corpus, pl.concat(corpus.triples.select("number", phrase=slot) for slot in SLOTS))


def _stemmed(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col("word").str.replace(_ENDING, "$1"))
