"""Parts of speech from a spaCy model, of which only the tagger runs."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps

from patent_atlas.downloads import spacy_model
from patent_atlas.errors import InputError
from patent_atlas.ingest.text.english.lemmas import Lemmas
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.progress import silent

NEEDED = ("tok2vec", "tagger", "lemmatizer")
UNUSED = ("parser", "senter", "attribute_ruler", "ner")


class Tagger:
    def __init__(self, name: str) -> None:
        nlp = spacy.load(spacy_model(name, silent), exclude=UNUSED)
        if nlp.lang != "en" or not set(NEEDED) <= set(nlp.pipe_names):
            raise InputError(
                f"The spaCy model {name} is not an English pipeline with {', '.join(NEEDED)}. "
                "Set `parser` in atlas.toml to en_core_web_sm, en_core_web_md or en_core_web_lg."
            )
        pipes: dict[str, Any] = dict(nlp.pipeline)
        self._vocab = nlp.vocab
        self._encoder = pipes["tok2vec"].model
        self._output = pipes["tagger"].model.get_ref("softmax")
        self._tags: list[str] = list(pipes["tagger"].labels)
        self._verb_tags = np.array([tag.startswith("VB") for tag in self._tags])
        # NumPy's matrix product is several times as fast as thinc's default.
        ops = NumpyOps(use_blis=False)
        for layer in (*self._encoder.walk(), self._output):
            layer.ops = ops
        tables = pipes["lemmatizer"].lookups
        self.lemmas = Lemmas(tables.get_table("lemma_index"), tables.get_table("lemma_exc"))

    def tag(self, sentences: Sequence[list[Word]]) -> None:
        """Tag one text's sentences. Texts are never batched: rounding would depend on the batch."""
        forms = [form for words in sentences for form in (*(_familiar(w.written) for w in words), ".")]
        [vectors] = self._encoder.predict([Doc(self._vocab, words=forms)])
        scores = self._output.predict(vectors)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        verbal = odds[:, self._verb_tags].sum(axis=1) / odds.sum(axis=1)
        guesses = zip(scores.argmax(axis=1).tolist(), verbal.tolist(), strict=True)
        for words in sentences:
            for word, (best, chance) in zip(words, guesses, strict=False):
                word.tag, word.verbal = self._tags[best], chance
            next(guesses)


@cache
def load_tagger(name: str) -> Tagger:
    return Tagger(name)


def _familiar(word: str) -> str:
    """The model never saw a hyphenated word whole, so it is shown the last part."""
    if "-" not in word:
        return word
    last = word.rpartition("-")[2]
    return last if len(last) > 3 and last.isalpha() and last not in ("only", "down", "through") else "unit"
