"""One name for each term, whatever its spelling."""

from collections.abc import Mapping

import polars as pl

from patent_atlas.ingest.vocabulary.acronyms import expanded, settled_acronyms
from patent_atlas.ingest.vocabulary.drafting import is_drafting
from patent_atlas.ingest.vocabulary.spelling import closed_up, words
from patent_atlas.mined import Language


def canonical_names(
    phrases: pl.DataFrame, acronyms: pl.DataFrame, thesaurus: Mapping[str, str], language: Language
) -> pl.DataFrame:
    """phrase, name (null when the thesaurus drops it) and drafting, sorted by phrase.

    `phrases` has phrase and count; `acronyms` has acronym, expansion and count. Plural and hyphen variants
    are one term, named by the commonest. So are an acronym and its expansion, also inside a longer phrase.
    """
    spelled = phrases.select(pl.col("phrase").cast(pl.String), pl.col("count").cast(pl.Int64)).with_columns(
        words=words(pl.col("phrase"))
    )
    settled = settled_acronyms(acronyms, spelled)
    keyed = spelled.with_columns(key=_key(pl.col("words"), settled))
    terms = _commonest_spellings(keyed, settled).with_columns(drafting=is_drafting(pl.col("words"), language))
    if thesaurus:
        terms = _edited(terms, _edits(thesaurus, settled))
    return keyed.join(terms, on="key").select("phrase", "name", "drafting").sort("phrase")


def _key(spaced: pl.Expr, settled: pl.DataFrame) -> pl.Expr:
    """What all spellings of a term share."""
    return closed_up(expanded(spaced, settled))


def _commonest_spellings(keyed: pl.DataFrame, settled: pl.DataFrame) -> pl.DataFrame:
    """key, words, name. A bare acronym never names a term, but "dc-dc converter" may."""
    expansions = settled.select(
        phrase="expansion", count=pl.lit(0, pl.Int64), words="long", key=closed_up(pl.col("long"))
    )
    spellings = pl.concat([keyed.join(settled, left_on="words", right_on="short", how="anti"), expansions])
    alone = pl.col("key").is_unique()
    contested = (
        spellings.filter(~alone)
        .sort(-pl.col("count"), pl.col("phrase").str.len_chars(), "phrase")
        .unique("key", keep="first")
    )
    return pl.concat([spellings.filter(alone), contested]).select("key", "words", name="phrase")


def _edits(thesaurus: Mapping[str, str], settled: pl.DataFrame) -> pl.DataFrame:
    """key, target (a key) and typed (the user's name for the target, empty to drop), with chains followed."""
    lines = pl.DataFrame(sorted(thesaurus.items()), ["label", "typed"], orient="row").select(
        _key(words(pl.col("label")), settled), _key(words(pl.col("typed")), settled).alias("target"), "typed"
    )
    steps = {key: (target, typed) for key, target, typed in lines.rows() if key}
    rows = []
    for key in steps:
        chain = [key]
        while (target := steps[chain[-1]][0]) in steps and target not in chain:
            chain.append(target)
        # Every member of a loop must stop at the same line.
        last = min(chain[chain.index(target) :]) if target in chain else chain[-1]
        rows.append((key, *steps[last]))
    return pl.DataFrame(rows, dict.fromkeys(("key", "target", "typed"), pl.String), orient="row")


def _edited(terms: pl.DataFrame, edits: pl.DataFrame) -> pl.DataFrame:
    """A term that others merge into keeps its name, unless the user's differs by more than its spelling."""
    typed = pl.col("typed")
    respelled = closed_up(words(typed)) == closed_up(pl.col("words"))
    targets = (
        edits.with_columns(renamed=pl.col("key") == pl.col("target"))
        .sort("renamed", "typed", descending=[True, False])
        .unique("target", keep="first")
        .join(terms, left_on="target", right_on="key", how="left")
        .select(
            "target",
            name=pl.when(typed == "")
            .then(None)
            .when(respelled & ~pl.col("renamed"))
            .then("name")
            .otherwise(typed),
            drafting=pl.col("drafting").fill_null(False) & ~pl.col("renamed"),
        )
    )
    moves = pl.concat(
        [edits.select("key", "target"), targets.drop_nulls().select(key="target", target="target")]
    )
    changed = moves.unique("key", keep="first").join(targets, on="target").drop("target")
    return pl.concat([terms.drop("words").join(changed, on="key", how="anti"), changed])
