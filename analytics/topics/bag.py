"""Each patent as a bag of SAOs. Exact triples hardly repeat, so a rare one backs off to its pairs."""

import polars as pl
from scipy import sparse

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.naming.wording import EMPTY_ACTIONS, EMPTY_NOUNS
from patent_atlas.analytics.vectors.phrases import SLOTS, slot_words
from patent_atlas.corpus import Corpus

MIN_FREQUENCY = 5


def bag_of_saos(corpus: Corpus, in_group: pl.DataFrame) -> tuple[sparse.csr_array, pl.Series]:
    """Patents by tokens, `subject|action|object` with a slot left empty in a pair, and the tokens.

    A triple counts as its SAO group if five patents state that. If not, it counts as its subject-action and
    action-object pairs, by head word, and a side whose pair is rare too counts as its phrase alone.
    """
    triples = corpus.triples.join(in_group.select(sao="start", group="end"), on="sao", how="left")
    heads = [slot_words(triples[slot], corpus.language).list.last().alias(f"{slot}_head") for slot in SLOTS]
    triples = triples.with_columns(*heads, token=pl.coalesce("group", "sao")).with_row_index()
    whole = triples.filter(_frequent(), _says_something("subject") | _says_something("object"))
    rest = triples.join(whole, on="index", how="anti")
    action = pl.when("negated").then(pl.format("not {}", "action_head")).otherwise("action_head")
    pairs = {
        "subject": pl.format("{}|{}|", "subject_head", action),
        "object": pl.format("|{}|{}", action, "object_head"),
    }
    bags = [whole]
    for slot, pair in pairs.items():
        side = rest.filter(_says_something(slot)).with_columns(token=pair)
        paired = _frequent() & ~pl.col("action").is_in(EMPTY_ACTIONS)
        bags += [side.filter(paired), side.filter(~paired).with_columns(token=pl.format("||{}", slot))]
    tokens = pl.concat(bag.select("number", "token") for bag in bags)
    return patent_matrix(corpus.mined, tokens.filter(_frequent()), "token")


def _frequent() -> pl.Expr:
    return pl.col("number").n_unique().over("token") >= MIN_FREQUENCY


def _says_something(slot: str) -> pl.Expr:
    return (pl.col(f"{slot}_head").fill_null("") != "") & ~pl.col(slot).is_in(EMPTY_NOUNS)
