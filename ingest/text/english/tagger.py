"""Parts of speech from a spaCy model, of which only the tagger runs."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import spacy

from patent_atlas.downloads import spacy_model
from patent_atlas.errors import InputError
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.network import Network
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.progress import silent

NEEDED = ("tok2vec", "tagger", "lemmatizer")
UNUSED = ("parser", "senter", "attribute_ruler", "ner", "tokenizer")
ENCODER = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1}


class Tagger:
    def __init__(self, name: str) -> None:
        nlp = spacy.load(spacy_model(name, silent), exclude=UNUSED)
        pipes: dict[str, Any] = dict(nlp.pipeline)
        complete = nlp.lang == "en" and pipes.keys() >= set(NEEDED)
        if not complete or not nlp.get_pipe_config("tok2vec")["model"]["encode"].items() >= ENCODER.items():
            raise InputError(
                f"The spaCy model {name} is not built like the English en_core_web models. "
                "Set `parser` in atlas.toml to en_core_web_sm, en_core_web_md or en_core_web_lg."
            )
        self._network = Network(nlp.vocab, pipes["tok2vec"].model, pipes["tagger"].model)
        self._tags: list[str] = list(pipes["tagger"].labels)
        self._verb_tags = np.array([tag.startswith("VB") for tag in self._tags], dtype=np.float32)
        tables = pipes["lemmatizer"].lookups
        self.lemmas = Lemmas(tables.get_table("lemma_index"), tables.get_table("lemma_exc"))

    def tag(self, texts: Sequence[Sequence[list[Word]]]) -> None:
        """Tag the sentences of each text. Texts go through the network apart, or rounding would depend on the batch."""
        forms = [_forms(sentences) for sentences in texts]
        self._network.embed(chain.from_iterable(forms))
        for sentences, own in zip(texts, forms, strict=True):
            if own:
                self._tag_text(sentences, own)

    def _tag_text(self, sentences: Sequence[list[Word]], forms: list[str]) -> None:
        scores = self._network.scores(forms)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        verbal = odds @ self._verb_tags / odds.sum(axis=1)
        guesses = zip(scores.argmax(axis=1).tolist(), verbal.tolist(), strict=True)
        for words in sentences:
            for word, (best, chance) in zip(words, guesses, strict=False):
                word.tag, word.verbal = self._tags[best], chance
            next(guesses)


@cache
def load_tagger(name: str) -> Tagger:
    return Tagger(name)


def _forms(sentences: Sequence[list[Word]]) -> list[str]:
    forms: list[str] = []
    for words in sentences:
        forms += [_familiar(word.written) if "-" in word.written else word.written for word in words]
        forms.append(".")
    return forms


def _familiar(hyphenated: str) -> str:
    """The model never saw a hyphenated word whole, so it is shown the last part, or a plain noun."""
    last = hyphenated.rpartition("-")[2]
    return last if len(last) > 3 and last.isalpha() and last not in ("only", "down", "through") else "unit"
