"""Which acronyms can safely stand for their expansion throughout an atlas."""

import polars as pl

from patent_atlas.ingest.vocabulary.spelling import closed_up, words

AGREEMENT = 0.75
USES_PER_SIGHTING = 10
_METALS = ["al", "cr", "cu", "fe", "li", "mg", "mn", "ni", "ti", "zn", "zr"]
METALS_OF_CHEMISTRY = 4
_ELEMENTS = (
    "ac ag al am ar as au ba be bi br ca cd ce cl co cr cs cu dy er eu fe ga gd ge he hf hg ho in ir kr la li lu mg "
    "mn mo na nb nd ne ni os pb pd pm pr pt pu ra rb re rh ru sb sc se si sm sn sr ta tb tc te th ti tl tm xe yb zn zr"
)


def settled_acronyms(acronyms: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """The acronyms with one meaning: `short` and `long` as `words` spells them, and `expansion` as written.

    Three definitions in four must agree. Phrases have lost their capitals, so an acronym used far more than
    it is spelled out is taken for an ordinary word: one "maximum a posteriori (MAP)" renames no map.
    Likewise, in an atlas that names metals by their symbols, "carbon monoxide (CO)" renames no cobalt.
    """
    definitions = (
        acronyms.cast({"acronym": pl.String, "expansion": pl.String, "count": pl.Int64})
        .with_columns(short=words(pl.col("acronym")), long=words(pl.col("expansion")))
        .with_columns(meaning=closed_up(pl.col("long")))
        .sort("count", "expansion", descending=[True, False])
        .group_by("short", "meaning")
        .agg(pl.first("long", "expansion"), pl.sum("count"))
        .filter(pl.col("count") >= AGREEMENT * pl.sum("count").over("short"))
        .filter(pl.col("short").str.strip_chars().str.len_chars() > 1)
        .filter(~pl.col("long").str.contains(pl.col("short"), literal=True))
    )
    uses = phrases.group_by(spelling=closed_up(pl.col("words"))).agg(uses=pl.sum("count"))
    if uses["spelling"].is_in(_METALS).sum() >= METALS_OF_CHEMISTRY:
        definitions = definitions.filter(~closed_up(pl.col("short")).is_in(_ELEMENTS.split()))
    settled = (
        definitions.join(uses, left_on=closed_up(pl.col("short")), right_on="spelling", how="left")
        .join(uses, left_on="meaning", right_on="spelling", how="left", suffix="_in_full")
        .with_columns(pl.col("uses", "uses_in_full").fill_null(0))
        .filter(pl.col("uses") <= USES_PER_SIGHTING * (pl.col("count") + pl.col("uses_in_full")))
        .select("short", "long", "expansion")
        .sort("short")
    )
    # An expansion may hold another acronym: "discrete GPU (dGPU)".
    return settled.with_columns(long=expanded(pl.col("long"), settled))


def expanded(spaced: pl.Expr, settled: pl.DataFrame) -> pl.Expr:
    """A phrase, as `words` spells it, with its settled acronyms spelled out."""
    short, long = (pl.lit(settled[name].to_list(), pl.List(pl.String)) for name in ("short", "long"))
    return spaced.str.replace_many(short, long)
