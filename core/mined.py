"""What mining finds in one text. It depends on that text alone, so an atlas stores it and parses once."""

from typing import Literal

from msgspec import Struct

Language = Literal["en", "zh"]
Field = Literal["title", "abstract", "claims"]


class Text(Struct, frozen=True):
    """A patent's text, in the atlas's language."""

    title: str = ""
    abstract: str = ""
    claims: str = ""


class Triple(Struct, frozen=True, gc=False):
    """Subject, action and object, lemmatised and in lower case. The subject may be empty."""

    subject: str
    action: str
    object: str
    negated: bool = False
    kind: Literal["structure", "function"] = "function"


class Sentence(Struct, gc=False):
    """A sentence, or one clause of a claim or of another very long sentence."""

    field: Field
    text: str
    """As written: a substring of its field."""
    words: list[str]
    """Content words in order, lemmatised and in lower case."""
    nouns: list[str]
    terms: list[str]
    """Term candidates, once for each occurrence, spelled as subjects and objects are."""
    triples: list[Triple]


class MinedText(Struct, gc=False):
    sentences: list[Sentence]
    acronyms: list[tuple[str, str]]
    """Each acronym that the text defines, with its expansion."""


class StoredText(Struct, gc=False):
    """A mined text as the atlas keeps it."""

    id: str
    mined: bytes
    """Its MinedText, as compressed JSON."""
    key_sentences: list[int]
    encoder: str
    """Names the encoder and the rules that chose and embedded the key sentences."""
    vector: bytes
    """16-bit floats. Empty where no encoder serves the language."""
