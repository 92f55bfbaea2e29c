"""Joins the counted patents to what was mined from their texts."""

import zlib
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import polars as pl

from patent_atlas.corpus import Corpus, Tables, Vectors
from patent_atlas.ingest.vocabulary.names import canonical_names
from patent_atlas.mined import Language, StoredText, Text

TEXTS_AT_ONCE = 5_000
_WORDS = pl.List(pl.String)
_TRIPLE = pl.Struct(
    {"subject": pl.String, "action": pl.String, "object": pl.String, "negated": pl.Boolean, "kind": pl.String}
)
_SENTENCE = pl.Struct(
    {
        "field": pl.String,
        "text": pl.String,
        "words": _WORDS,
        "nouns": _WORDS,
        "terms": _WORDS,
        "triples": pl.List(_TRIPLE),
    }
)
_MINED = pl.Struct({"sentences": pl.List(_SENTENCE), "acronyms": pl.List(_WORDS)})


def texts_of(patents: pl.DataFrame) -> list[Text]:
    """The text of each patent that is mined, in order."""
    return [Text(*row) for row in patents.filter("mined").select("title", "abstract", "claims").iter_rows()]


def assemble(
    tables: Tables,
    texts: Sequence[StoredText],
    *,
    language: Language,
    seed: int,
    thesaurus: Mapping[str, str],
) -> Corpus:
    """`tables` are the landscape's, and `texts` are those of its mined patents, in order."""
    mined = _unpacked(tables["Patent"].filter("mined")["number"], texts)
    sentences = (
        mined.select("number", "key", "sentences", position=pl.int_ranges(pl.col("sentences").list.len()))
        .explode("sentences", "position")
        .drop_nulls("position")
        .unnest("sentences")
        .with_columns(key=pl.col("key").list.contains(pl.col("position")))
    )
    triples = (
        sentences.select("number", "position", "triples").explode("triples").drop_nulls().unnest("triples")
    )
    named = partial(canonical_names, _phrases(sentences, triples), _acronyms(mined), language=language)
    names = named(thesaurus)
    edited = names.join(named({}), on=["phrase", "name"], how="anti") if thesaurus else names.clear()
    classes = [
        tables[f"Patent-CLASSIFIED_AS-{scheme}"].select(
            number="start", scheme=pl.lit(scheme), code="end", main="main"
        )
        for scheme in ("CPC", "IPC")
    ]
    return Corpus(
        language=language,
        seed=seed,
        patents=tables["Patent"].select(
            "number", "title", "abstract", "year", "date", "mined", "cited_by_count"
        ),
        years=tables["Year"].select("year", "complete"),
        sentences=_named_sentences(sentences, names, edited),
        triples=_named_triples(triples, names),
        embeddings=_embeddings(texts),
        classes=pl.concat(classes).sort("number", "scheme", "code"),
        applicants=tables["Patent-FILED_BY-Applicant"].select(number="start", applicant="end"),
        co_applicants=tables["Applicant-FILED_WITH-Applicant"].select("start", "end", "patents"),
        citations=tables["Patent-CITES-Patent"].select(number="start", cited="end"),
    )


def triple_tables(corpus: Corpus) -> Tables:
    """The SAO nodes, and the sentences in which each patent states them."""
    stated = corpus.triples.join(
        corpus.sentences.select("number", "position", "field", "text"),
        on=["number", "position"],
        maintain_order="left",
    )
    return {
        "SAO": corpus.triples.unique("sao").drop("number", "position").rename({"sao": "id"}),
        "Patent-STATES-SAO": stated.unique(["number", "sao", "text"], keep="first", maintain_order=True)
        .group_by(start="number", end="sao")
        .agg(sentences="text", fields="field"),
    }


def _unpacked(numbers: pl.Series, texts: Sequence[StoredText]) -> pl.DataFrame:
    pieces = [
        pl.Series(
            [zlib.decompress(text.mined) for text in texts[start : start + TEXTS_AT_ONCE]], dtype=pl.Binary
        )
        .cast(pl.String)
        .str.json_decode(_MINED)
        for start in range(0, max(len(texts), 1), TEXTS_AT_ONCE)
    ]
    key = pl.Series("key", [text.key_sentences for text in texts], pl.List(pl.Int64))
    return pl.concat(pieces).struct.unnest().with_columns(numbers, key)


def _phrases(sentences: pl.DataFrame, triples: pl.DataFrame) -> pl.DataFrame:
    phrases = pl.concat([sentences["terms"].explode(), triples["subject"], triples["object"]]).alias("phrase")
    return phrases.filter(phrases != "").value_counts().sort("phrase")


def _acronyms(mined: pl.DataFrame) -> pl.DataFrame:
    pairs = mined.select("acronyms").explode("acronyms").drop_nulls()
    named = pairs.select(acronym=pl.col("acronyms").list.first(), expansion=pl.col("acronyms").list.last())
    return named.group_by("acronym", "expansion").len("count").sort("acronym", "expansion")


def _named_sentences(sentences: pl.DataFrame, names: pl.DataFrame, edited: pl.DataFrame) -> pl.DataFrame:
    """`edited` are the names that the thesaurus changes, which reach the single words too."""
    usable = names.filter(~pl.col("drafting"))
    term = pl.element().replace_strict(usable["phrase"], usable["name"], default=None, return_dtype=pl.String)
    named = sentences.select(
        "number",
        "position",
        "field",
        "text",
        "words",
        "nouns",
        pl.col("terms").list.eval(term).list.drop_nulls(),
        "key",
    )
    if edited.is_empty():
        return named
    word = pl.element().replace(edited["phrase"], edited["name"].str.to_lowercase())
    return named.with_columns(pl.col("words", "nouns").list.eval(word).list.drop_nulls())


def _named_triples(triples: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Dropping a term drops the triples that act on it, and leaves those that it was the subject of."""
    ends = pl.col("subject", "object")
    action = pl.when("negated").then("not " + pl.col("action")).otherwise("action")
    return (
        triples.with_columns(
            ends.replace_strict(names["phrase"], names["name"], default=None, return_dtype=pl.String)
        )
        .drop_nulls("object")
        .with_columns(pl.col("subject").fill_null(""))
        .select(
            "number",
            "position",
            pl.concat_str("subject", action, "object", separator="|").alias("sao"),
            *_TRIPLE.to_schema(),
        )
        .unique(["number", "position", "sao"], keep="first", maintain_order=True)
        .with_columns(pl.col("kind").min().over("sao"))
    )


def _embeddings(texts: Sequence[StoredText]) -> Vectors | None:
    if not texts or not texts[0].vector:
        return None
    joined = np.frombuffer(b"".join(text.vector for text in texts), "<f2")
    return joined.reshape(len(texts), -1).astype(np.float32)
