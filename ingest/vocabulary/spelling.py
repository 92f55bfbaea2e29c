"""Spellings reduced until plural, hyphen and case variants are equal. The result is compared, never shown."""

import polars as pl

_IRREGULAR = {
    "analyses": "analysis",
    "antennae": "antenna",
    "apparatuses": "apparatus",
    "axes": "axis",
    "biases": "bias",
    "buses": "bus",
    "criteria": "criterion",
    "datum": "data",
    "gases": "gas",
    "indices": "index",
    "lenses": "lens",
    "matrices": "matrix",
    "media": "medium",
    "spectra": "spectrum",
    "teeth": "tooth",
    "vertices": "vertex",
    "viruses": "virus",
}


def words(phrase: pl.Expr) -> pl.Expr:
    """Singular lower-case words, each with a space of its own on both sides, so that it can be swapped."""
    return (
        pl.concat_str(
            pl.lit(" "),
            phrase.str.normalize("NFKC")
            .str.to_lowercase()
            .str.replace_all(r"\p{Han}+", " $0 ")
            .str.replace_all(r"[\s\p{Pd}]+", "  ")
            .str.strip_chars(),
            pl.lit(" "),
        )
        .str.replace_many({f" {plural} ": f" {singular} " for plural, singular in _IRREGULAR.items()})
        .str.replace_all(r"([a-z]{2})ies? ", "${1}y ")
        .str.replace_all(r"(ch|sh|ss|x)es? ", "$1 ")
        .str.replace_all(r"([a-z]{2}[a-rt-z])s ", "$1 ")
    )


def closed_up(spaced: pl.Expr) -> pl.Expr:
    """Without spaces, "data set" and "dataset" are one."""
    return spaced.str.replace_all(" ", "", literal=True)
