"""The triples that say what something does, as means and functions."""

import polars as pl

from patent_atlas.analytics.naming.wording import EMPTY_ACTIONS, is_empty
from patent_atlas.analytics.vectors.phrases import slot_words
from patent_atlas.corpus import Corpus
from patent_atlas.mined import Language

OBJECT_WORDS = 2
ROUTINE_ACTIONS = """
    receive send transmit access output input obtain determine form execute process supply
    得到 获得 制得 制备 制成 形成 加入 添加 置于 装入 通入 通过 经过 组成 达到 制造 生产 合成
""".split()  # noqa: SIM905
VAGUE_OBJECTS = """
    data value information signal request access result input output operation instruction command portion
    power energy voltage current time number amount set state function position surface end side 原料 温度
""".split()  # noqa: SIM905
NOT_MEANS = (
    r"\b(data|value|information|content|address|rate|area|size|level|time|ratio|voltage|current|power|frequency|drop|mode)$"
    r"|(性能|特性|性|率|量|度)$"
)
"""Quantities and contents are often the subject of a sentence, but nobody builds with them."""


def functional_triples(corpus: Corpus) -> pl.DataFrame:
    return corpus.triples.filter(
        pl.col("kind").cast(pl.String) == "function",
        ~pl.col("negated"),
        ~_verb().is_in(EMPTY_ACTIONS),
        ~is_empty(pl.col("object")),
        pl.col("object") != "",
    )


def means_and_functions(corpus: Corpus, terms: pl.Series) -> pl.DataFrame:
    """number, position, action, object, means, function: the triples whose function is worth a patent.

    The means is the technical term in which the subject ends, or null. Where the subject is missing or is
    "the method", the invention itself acts, and the means is the longest term of its title that acts
    elsewhere. Nothing is the means of a function that names it.
    """
    triples = functional_triples(corpus).filter(
        ~_verb().is_in(ROUTINE_ACTIONS), ~pl.col("object").is_in(VAGUE_OBJECTS)
    )
    terms = terms.to_frame("term").filter(~is_empty(pl.col("term")), ~pl.col("term").str.contains(NOT_MEANS))[
        "term"
    ]
    subject = pl.col("subject")
    triples = triples.with_columns(means=_ending(subject, terms, corpus.language))
    inventions = (
        corpus.sentences.filter(pl.col("field").cast(pl.String) == "title")
        .select("number", invention="terms")
        .explode("invention")
        .filter(pl.col("invention").is_in(triples["means"].implode()))
        .group_by("number")
        .agg(_longest(pl.col("invention")))
    )
    means = pl.when((subject == "") | is_empty(subject)).then("invention").otherwise("means")
    return (
        _with_functions(triples, corpus.language)
        .join(inventions, on="number", how="left", maintain_order="left")
        .with_columns(means=pl.when(~pl.col("object").str.contains(means, literal=True)).then(means))
        .select("number", "position", "action", "object", "function", "means")
    )


def _verb() -> pl.Expr:
    return pl.col("action").str.split(" ").list.first()


def _longest(terms: pl.Expr) -> pl.Expr:
    return terms.sort_by(terms.str.len_chars(), terms).last()


def _ending(phrase: pl.Expr, terms: pl.Series, language: Language) -> pl.Expr:
    """The longest of the terms in which the phrase ends: a small suction cup is a suction cup."""
    edge = "" if language == "zh" else " "
    patterns = pl.lit([f"{edge}{term}\n" for term in terms], pl.List(pl.String))
    found = (pl.lit(edge) + phrase + "\n").str.extract_many(patterns, overlapping=True)
    return found.list.eval(_longest(pl.element())).list.first().str.strip_chars()


def _with_functions(triples: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Triples share a function if their verbs are synonyms and their objects end in the same words.

    It is worded as most of them word it.
    """
    space = "" if language == "zh" else " "
    actions, objects = (slot_words(triples[slot], language) for slot in ("action", "object"))
    keyed = triples.with_columns(
        key=actions.list.join(" ") + " " + objects.list.tail(OBJECT_WORDS).list.join(" ")
    )
    commonest = (
        keyed.group_by("key", function=pl.concat_str("action", "object", separator=space))
        .agg(pl.n_unique("number").cast(pl.Int64))
        .sort(-pl.col("number"), pl.col("function").str.len_chars(), "function")
        .unique("key", keep="first")
    )
    return keyed.join(commonest.select("key", "function"), on="key", maintain_order="left")
