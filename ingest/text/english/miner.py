"""English texts into sentences with their words, term candidates and triples."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from patent_atlas.ingest.text.claims import select_claims
from patent_atlas.ingest.text.english.acronyms import defined_acronyms
from patent_atlas.ingest.text.english.classes import classify
from patent_atlas.ingest.text.english.drafting import DRAFTING_WORDS
from patent_atlas.ingest.text.english.grammar import Grammar
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.phrases import name
from patent_atlas.ingest.text.english.segments import clause_starts, sentences
from patent_atlas.ingest.text.english.tagger import load_tagger
from patent_atlas.ingest.text.english.terms import term_candidates
from patent_atlas.ingest.text.english.words import Word, read_words
from patent_atlas.mined import Field, MinedText, Sentence, Text, Triple
from patent_atlas.settings import Mining

TEXTS_AT_ONCE = 20


def mine(texts: Sequence[Text], settings: Mining) -> list[MinedText]:
    tagger = load_tagger(settings.parser)
    mined: list[MinedText] = []
    for start in range(0, len(texts), TEXTS_AT_ONCE):
        parts = [list(_sentences(text, settings)) for text in texts[start : start + TEXTS_AT_ONCE]]
        read = [[read_words(sentence, headline=field == "title") for field, sentence in own] for own in parts]
        tagger.tag(read)
        mined += [_mine_text(*text, tagger.lemmas) for text in zip(parts, read, strict=True)]
    return mined


def _mine_text(parts: list[tuple[Field, str]], read: list[list[Word]], lemmas: Lemmas) -> MinedText:
    grammar = Grammar(lemmas)
    found: list[Sentence] = []
    for (field, sentence), tagged in zip(parts, read, strict=True):
        words = classify(tagged, lemmas, field)
        found += _clauses(field, sentence, words, grammar.triples(words, field), lemmas)
    acronyms = {
        (acronym.lower(), name(words, lemmas))
        for _, sentence in parts
        for acronym, expansion in defined_acronyms(sentence)
        if (words := read_words(expansion))
    }
    return MinedText(found, sorted(acronyms))


def _sentences(text: Text, settings: Mining) -> Iterator[tuple[Field, str]]:
    if text.title.strip():
        yield "title", text.title.strip()
    for sentence in sentences(text.abstract):
        yield "abstract", sentence
    for claim in select_claims(text.claims, settings.claims):
        for sentence in sentences(claim):
            yield "claims", sentence


def _clauses(
    field: Field, sentence: str, words: list[Word], triples: Iterator[tuple[int, Triple]], lemmas: Lemmas
) -> Iterator[Sentence]:
    """The sentence as it is stored: whole, or clause by clause if it is very long."""
    starts = clause_starts(sentence)
    words_of: list[list[Word]] = [[] for _ in starts]
    triples_of: list[dict[Triple, None]] = [{} for _ in starts]
    for word in words:
        words_of[bisect_right(starts, word.start) - 1].append(word)
    for place, triple in triples:
        triples_of[bisect_right(starts, place) - 1][triple] = None
    ends = [*starts[1:], len(sentence)]
    for start, end, own, stated in zip(starts, ends, words_of, triples_of, strict=True):
        content = [(_lemma(word, lemmas), word.kind) for word in own if word.kind in "NSJAVZGE"]
        content = [(lemma, kind) for lemma, kind in content if lemma not in DRAFTING_WORDS]
        yield Sentence(
            field,
            sentence[start:end].strip(),
            words=[lemma for lemma, _ in content],
            nouns=[lemma for lemma, kind in content if kind in "NS"],
            terms=list(term_candidates(own, lemmas)),
            triples=list(stated),
        )


def _lemma(word: Word, lemmas: Lemmas) -> str:
    if word.kind in "VZGE":
        return lemmas.infinitive(word.text)
    return lemmas.singular(word.written) if word.kind == "S" else word.text
