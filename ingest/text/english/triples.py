"""Statements spelled out as triples, each a structure or a function."""

from collections.abc import Iterable, Iterator
from itertools import product

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.drafting import without_drafting
from patent_atlas.ingest.text.english.parse import MOST_SUBJECTS
from patent_atlas.ingest.text.english.phrases import Phrase, Statement
from patent_atlas.mined import Triple

NOBODY = Phrase("N", "", 0)


def spell_out(statements: Iterable[Statement]) -> Iterator[tuple[int, Triple]]:
    """A triple for each subject and object, with the place in the sentence where it is complete."""
    for statement in statements:
        for thing in statement.objects:
            kept = list(filter(None, map(without_drafting, _triples_about(thing, statement))))
            for triple in [triple for triple in kept if triple.subject] or kept:
                yield max(statement.verb.start, thing.start), triple


def _triples_about(thing: Phrase, statement: Statement) -> Iterator[Triple]:
    subjects, verb, action, objects = statement
    structure = _is_structure(action)
    for subject in subjects[:MOST_SUBJECTS] or [NOBODY]:
        negated = verb.negated or subject.negated or thing.negated or objects[0].negated
        for who, what in product(subject.names, thing.names):
            yield Triple(who, action, what, negated, "structure" if structure else "function")


def _is_structure(action: str) -> bool:
    verb, _, preposition = action.partition(" ")
    if not preposition:
        return verb in lexicon.STRUCTURAL and verb not in lexicon.MAKING
    return verb in lexicon.STRUCTURAL or verb == "provide"
