"""English texts into sentences with their words, term candidates and triples."""

import re
from collections.abc import Sequence

from patent_atlas.ingest.text.claims import select_claims
from patent_atlas.ingest.text.english.acronyms import defined_acronyms
from patent_atlas.ingest.text.english.segments import sentences
from patent_atlas.ingest.text.english.tagger import load_tagger
from patent_atlas.ingest.text.english.words import read_words
from patent_atlas.mined import MinedText, Sentence, Text, Triple
from patent_atlas.settings import Mining

STOP = {"first", "second", "third", "other", "more", "such", "same", "be"}


def mine(texts: Sequence[Text], settings: Mining) -> list[MinedText]:
    return [_mine(text, settings) for text in texts]


def _mine(text, settings):
    tagger = load_tagger(settings.parser)
    parts = [("title", text.title.strip())] if text.title.strip() else []
    parts += [("abstract", s) for s in sentences(text.abstract)]
    parts += [("claims", s) for s in select_claims(text.claims, settings.claims)]
    read = [read_words(s.lower() if f == "title" else s) for f, s in parts]
    if read:
        tagger.tag(read)
    found = []
    for (field, sentence), words in zip(parts, read):
        words = [w for w in words if w.text not in STOP]
        code = "".join({"NN": "N", "JJ": "A", "VB": "V", "DT": "D"}.get(w.tag[:2], "x") for w in words)
        lemmas = [tagger.lemma(w.text, "VERB" if c == "V" else "NOUN") if c == "V" or w.tag == "NNS" else w.text for w, c in zip(words, code)]
        def name(a, b):
            return " ".join([w.text for w in words[a : b - 1]] + [lemmas[b - 1]])
        terms = [name(*m.span()) for m in re.finditer("[AN]*N", code)]
        triples = [
            Triple(name(*m.span(1)), lemmas[m.start(2)], name(*m.span(3)), False, "structure" if lemmas[m.start(2)] in ("include", "comprise", "have") else "function")
            for m in re.finditer("([AN]*N)x?(V)(?=D?([AN]*N))", code)
        ]
        found.append(Sentence(field, sentence, [l for l, c in zip(lemmas, code) if c in "NAV"], [l for l, c in zip(lemmas, code) if c == "N"], terms, triples))
    return MinedText(found, sorted({(a.lower(), e.lower()) for _, s in parts for a, e in defined_acronyms(s)}))
