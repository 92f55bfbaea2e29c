"""The way in to text mining, in either language."""

from collections.abc import Sequence

from patent_atlas.mined import Language, MinedText, Text
from patent_atlas.progress import Progress
from patent_atlas.settings import Mining

VERSION = 3
"""Raised when the rules change, so that atlases mine their texts again."""


def fetch_models(language: Language, settings: Mining, progress: Progress) -> None:
    """Download what `mine` needs, once, before the work is spread over processes. Chinese needs nothing."""
    if language == "en":
        from patent_atlas.downloads import spacy_model

        spacy_model(settings.parser, progress)


def mine(texts: Sequence[Text], language: Language, settings: Mining) -> list[MinedText]:
    """Mine each text, on one thread. A text's result does not depend on the others."""
    if language == "zh":
        from patent_atlas.ingest.text.chinese import miner as chinese

        return chinese.mine(texts, settings)
    from patent_atlas.ingest.text.english import miner as english

    return english.mine(texts, settings)
