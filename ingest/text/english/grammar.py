"""The grammar's steps, from a sentence's classified words to its triples."""

from collections.abc import Iterator
from itertools import chain

from patent_atlas.ingest.text.english.clauses import find_subjects
from patent_atlas.ingest.text.english.control import give_subjects
from patent_atlas.ingest.text.english.fronting import fronted_statements
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.lists import join_lists
from patent_atlas.ingest.text.english.nominals import nominal_statements, verbless_statements
from patent_atlas.ingest.text.english.parse import Parse
from patent_atlas.ingest.text.english.phrases import Phrase, group
from patent_atlas.ingest.text.english.predicates import verb_statements
from patent_atlas.ingest.text.english.pronouns import resolve_pronouns
from patent_atlas.ingest.text.english.triples import spell_out
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.mined import Field, Triple


class Grammar:
    """Reads the sentences of one text in order, since a pronoun may point into the sentence before."""

    def __init__(self, lemmas: Lemmas) -> None:
        self._lemmas = lemmas
        self._subjects: list[Phrase] = []

    def triples(self, words: list[Word], field: Field) -> Iterator[tuple[int, Triple]]:
        parse = Parse.of(group(words, self._lemmas), field)
        find_subjects(parse)
        join_lists(parse)
        self._subjects = resolve_pronouns(parse, self._subjects)
        give_subjects(parse)
        nominal = nominal_statements(parse, self._lemmas)
        return spell_out(
            chain(nominal, verb_statements(parse), fronted_statements(parse), verbless_statements(parse))
        )
