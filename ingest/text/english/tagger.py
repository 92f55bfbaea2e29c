"""Parts of speech and lemmas from a spaCy model, of which only the tagger runs."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps

from patent_atlas.downloads import spacy_model
from patent_atlas.errors import InputError
from patent_atlas.ingest.text.english.words import Word
from patent_atlas.progress import silent

NEEDED = ("tok2vec", "tagger", "lemmatizer")
UNUSED = ("parser", "senter", "attribute_ruler", "ner")
UNCHANGED_NOUNS = frozenset(
    "data metadata media multimedia means series species graphics electronics optics physics analytics "
    "dynamics mechanics robotics statistics diagnostics photovoltaics gas lens bias canvas chassis".split()
)
IRREGULAR = {
    ("axes", "NOUN"): "axis",
    ("bases", "NOUN"): "base",
    ("lenses", "NOUN"): "lens",
    ("leaves", "NOUN"): "leaf",
    ("ground", "VERB"): "ground",
    ("fed", "VERB"): "feed",
    ("bound", "VERB"): "bind",
    ("wound", "VERB"): "wind",
    ("found", "VERB"): "find",
    ("routing", "VERB"): "route",
    ("routed", "VERB"): "route",
    ("plating", "VERB"): "plate",
    ("plated", "VERB"): "plate",
}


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
        self._lemmatizer = pipes["lemmatizer"]
        self._tags: list[str] = list(pipes["tagger"].labels)
        self._verb_tags = np.array([tag.startswith("VB") for tag in self._tags])
        # NumPy's matrix product is several times as fast as thinc's default.
        ops = NumpyOps(use_blis=False)
        for layer in (*self._encoder.walk(), self._output):
            layer.ops = ops
        index = self._lemmatizer.lookups.get_table("lemma_index")
        self.verbs, self.nouns = frozenset(index["verb"]), frozenset(index["noun"])
        self.lemma = lru_cache(maxsize=200_000)(self._lemma)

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

    def _lemma(self, word: str, part: str) -> str:
        """The dictionary form of a lower-case NOUN or VERB."""
        prefix, hyphen, last = word.rpartition("-")
        if (part == "NOUN" and last in UNCHANGED_NOUNS) or len(last) < 2:
            return word
        known = IRREGULAR.get((last, part))
        lemma = known or self._lemmatizer.rule_lemmatize(Doc(self._vocab, words=[last], pos=[part])[0])[0]
        return f"{prefix}{hyphen}{lemma}"


@cache
def load_tagger(name: str) -> Tagger:
    return Tagger(name)


def _familiar(word: str) -> str:
    """The model never saw a hyphenated word whole, so it is shown the last part."""
    if "-" not in word:
        return word
    last = word.rpartition("-")[2]
    return last if len(last) > 3 and last.isalpha() and last not in ("only", "down", "through") else "unit"
