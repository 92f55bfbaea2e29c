"""An atlas's terms with all that the lists are scored from. Nothing here comes from outside its corpus."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.duplicates import duplicate_groups, in_summary, once_per_group
from patent_atlas.analytics.matrices import blocks, patent_matrix, word_presence
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.naming.wording import is_empty
from patent_atlas.analytics.terms.scores import term_words
from patent_atlas.analytics.terms.selection import scaled_floor, technical_terms
from patent_atlas.corpus import Corpus

SEVERAL = 3
MONOPOLY = 0.9
DWELT_ON = 1 / 3
ESTABLISHED, COMMON_WORD = 0.1, 0.25
FEW = 20


def within(corpus: Corpus, kept: pl.Expr) -> Corpus:
    """The corpus with only these patents' texts and applicants."""
    patents = corpus.patents.filter(kept)
    rows = corpus.mined.filter(kept)["row"].to_numpy()
    theirs = pl.col("number").is_in(patents["number"].implode())
    return replace(
        corpus,
        patents=patents,
        sentences=corpus.sentences.filter(theirs),
        triples=corpus.triples.filter(theirs),
        applicants=corpus.applicants.filter(theirs),
        embeddings=None if corpus.embeddings is None else corpus.embeddings[rows],
    )


@dataclass(frozen=True)
class Snapshot:
    corpus: Corpus
    terms: pl.Series
    groups: pl.DataFrame
    """number, group: near-duplicates."""

    @classmethod
    def of(cls, corpus: Corpus, terms: pl.Series | None = None) -> "Snapshot":
        """With these terms, or with those that the terms job would select from this corpus."""
        groups = duplicate_groups(corpus)
        if terms is None:
            floor = max(scaled_floor(groups["group"].n_unique()), SEVERAL)
            candidates = once_per_group(corpus.candidates, groups)
            terms = technical_terms(candidates, corpus.language, min_patents=floor)["term"]
        return cls(corpus, terms.sort(), groups)

    @cached_property
    def uses(self) -> sparse.csr_array:
        """Terms by patents, in ones."""
        return self._by_term(self.corpus.candidates)

    @cached_property
    def votes(self) -> Floats:
        """What each patent counts for: near-duplicates share one vote."""
        return np.asarray(self.groups.select(1 / pl.len().over("group")).to_series().to_numpy())

    @cached_property
    def voices(self) -> sparse.csr_array:
        """Terms by patents, with only the first user from each group of near-duplicates."""
        cells = self.uses.tocoo()
        group = self.groups["group"].rank("dense").to_numpy()[cells.col]
        first = np.unique(cells.row.astype(np.int64) * (len(self.groups) + 1) + group, return_index=True)[1]
        return sparse.csr_array((cells.data[first], (cells.row[first], cells.col[first])), self.uses.shape)

    def spelled(self, phrases: pl.Series) -> sparse.csr_array:
        """Phrases by the words that they are made of. The columns are those of `words`."""
        rows = phrases.to_frame("number")
        split = rows.with_columns(word=term_words(phrases, self.corpus.language))
        return patent_matrix(rows, split, "word", items=word_presence(self.corpus)[1])[0]

    @cached_property
    def words(self) -> sparse.csr_array:
        """Patents by words, each weighed by its rarity, in rows of length one."""
        said = word_presence(self.corpus)[0]
        weighted = sparse.csr_array(said * np.log((said.shape[0] + 1) / said.sum(axis=0)))
        return sparse.csr_array(weighted / np.sqrt((weighted * weighted).sum(axis=1) + 1e-12)[:, None])

    @cached_property
    def eligible(self) -> NDArray[np.bool_]:
        """Which terms may be leads: shared, dwelt on rather than named in passing, and not the field itself."""
        patents, dwelling = self.uses.sum(axis=1), self._by_term(self._dwelt_on()).sum(axis=1)
        established, common = (max(share * len(self.groups), FEW) for share in (ESTABLISHED, COMMON_WORD))
        spelled = self.spelled(self.terms)
        has_a_rare_word = spelled @ (self.words.sign().sum(axis=0) <= common) > 0
        return np.asarray(
            (self.voices.sum(axis=1) >= SEVERAL)
            & self._has_several_applicants()
            & (dwelling >= np.maximum(DWELT_ON * patents, 2))
            & (patents <= established)
            & (has_a_rare_word | (spelled.sum(axis=1) == 0))
            & ~self.terms.to_frame("term").select(is_empty(pl.col("term"))).to_series().to_numpy()
        )

    def likeness(self, rows: sparse.csr_array | NDArray[np.float32]) -> Floats:
        """For each term, the mean cosine between two of its patents, from a unit row for each patent."""
        wide, sizes = rows.astype(np.float64, copy=False), self.voices.sum(axis=1)
        totals = (self.voices[run] @ wide for run in blocks(len(sizes)))
        squares = np.concatenate([(each * each).sum(axis=1) for each in totals])
        return np.asarray((squares - sizes) / np.maximum(sizes * (sizes - 1), 1))

    def _by_term(self, pairs: pl.DataFrame) -> sparse.csr_array:
        return sparse.csr_array(patent_matrix(self.corpus.mined, pairs, "term", items=self.terms)[0].T)

    def _dwelt_on(self) -> pl.DataFrame:
        """number, term: it is in the title, or used twice outside the claims, which repeat everything.

        The letters are searched too, since a parser can take one of two uses for a verb.
        """
        field = pl.col("field").cast(pl.String)
        prose = self.corpus.sentences.select("number", "field", term="terms").filter(in_summary())
        text = pl.concat_str("title", "abstract", separator=" ").str.to_lowercase()
        return (
            prose.explode("term")
            .filter(pl.col("term").is_in(self.terms.implode()))
            .group_by("number", "term")
            .agg(uses=pl.len() + (field == "title").sum())
            .join(self.corpus.mined.select("number", text=text), on="number")
            .filter(
                (pl.col("uses") > 1) | (pl.col("text").str.count_matches(pl.col("term"), literal=True) > 1)
            )
        )

    def _has_several_applicants(self) -> NDArray[np.bool_]:
        """Waived where it would say nothing: one applicant holds the atlas, or most patents name none."""
        filed = patent_matrix(self.corpus.mined, self.corpus.applicants, "applicant")[0].sign()
        named = filed.sum(axis=1) > 0
        if not len(self.terms) or named.mean() <= 0.5 or filed.sum(axis=0).max() > MONOPOLY * named.sum():
            return np.ones(len(self.terms), bool)
        shares = self.voices @ filed
        beside_the_leader = self.voices @ named - shares.max(axis=1).toarray()
        return np.asarray(
            (shares.sign().sum(axis=1) >= min(SEVERAL, filed.shape[1])) & (beside_the_leader >= 2)
        )
