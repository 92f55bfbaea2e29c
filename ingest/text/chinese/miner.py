"""Mines Chinese texts, one at a time."""

import re
from collections.abc import Iterator, Sequence

from patent_atlas.ingest.text.chinese.clause import Context
from patent_atlas.ingest.text.chinese.cleaning import normalised
from patent_atlas.ingest.text.chinese.predicates import with_predicates
from patent_atlas.ingest.text.chinese.tagging import clauses
from patent_atlas.ingest.text.chinese.terms import acronyms, content_words, term_candidates
from patent_atlas.ingest.text.chinese.triples import clause_triples
from patent_atlas.ingest.text.claims import select_claims
from patent_atlas.mined import Field, MinedText, Sentence, Text
from patent_atlas.settings import Mining

LONGEST_SENTENCE = 200
"""In characters. A longer one is cut at its semicolons, and a part that is still longer at a comma."""
SENTENCE = re.compile(r".+?(?:(?:(?<!\d)。|。(?!\d)|[！？])+|(?<=[\u3400-\u9fff])[.．](?!\d)|\Z)", re.DOTALL)
SEMICOLON = re.compile("(?<=[;；])")
PART = re.compile(rf".{{1,{LONGEST_SENTENCE}}}(?:\Z|(?<=[,，、]))|.{{{LONGEST_SENTENCE}}}", re.DOTALL)
# What patent offices append to an abstract: 选图：图1, 版权：(C)2023, JPO.
NOTICE = re.compile(
    r"\W*(?:[选所代摘附精][定择选表要型]?的?附?图[纸示]?|图\s*\d+\s*版权)\s*[】\]:：]|\W*版权|\W*图\W*图?\s*\d+\W*$"
)


def mine(texts: Sequence[Text], settings: Mining) -> list[MinedText]:
    """The sentences, words, term candidates, triples and acronyms of each text."""
    return [_mined(text, settings) for text in texts]


def _mined(text: Text, settings: Mining) -> MinedText:
    passages: list[tuple[Field, str]] = [("title", text.title), ("abstract", text.abstract)]
    passages += [("claims", claim) for claim in select_claims(text.claims, settings.claims)]
    mined = MinedText([], [])
    topic: list[str] = []
    for field, passage in passages:
        for sentence in SENTENCE.findall(passage):
            context = Context(topic)
            for part in _parts(sentence, field):
                plain = normalised(part)
                mined.sentences.append(_sentence(field, part, plain, context))
                mined.acronyms += acronyms(plain)
            topic = context.topic
    return MinedText(mined.sentences, list(dict.fromkeys(mined.acronyms)))


def _parts(sentence: str, field: Field) -> Iterator[str]:
    whole = field != "claims" and len(sentence) <= LONGEST_SENTENCE
    for clause in [sentence] if whole else SEMICOLON.split(sentence):
        for part in PART.findall(clause):
            if any(map(str.isalpha, part)) and not NOTICE.match(part):
                yield part.strip()


def _sentence(field: Field, text: str, plain: str, context: Context) -> Sentence:
    sentence = Sentence(field, text, [], [], [], [])
    for clause in map(with_predicates, clauses(plain)):
        content = content_words(clause)
        sentence.words += [word.text for word in content]
        sentence.nouns += [word.text for word in content if word.tag in "neh"]
        sentence.terms += term_candidates(clause)
        sentence.triples += clause_triples(clause, context, title=field == "title")
    sentence.triples = list(dict.fromkeys(sentence.triples))
    return sentence
