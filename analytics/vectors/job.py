"""Patent vectors, similar patents, the map and SAO groups."""

from typing import Annotated, Literal

import numpy as np
import polars as pl
from msgspec import Meta, Struct

from patent_atlas.analytics.neighbours import smoothed, unit_rows
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.vectors.space import Arrays, Space, packed
from patent_atlas.corpus import Corpus, Earlier, Result, Vectors
from patent_atlas.errors import CannotRun

NEIGHBOURS = 15
SMOOTHED_OVER = 20
CANDIDATES = 30


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["blend", "sao2vec"],
        Meta(description="blend joins the encoder's vector to an LSA one; sao2vec stresses function."),
    ] = "blend"
    projection: Annotated[
        bool,
        Meta(description="Learn a projection from the atlas's codes, and use it if held-out patents gain."),
    ] = False
    threshold: Annotated[
        float, Meta(gt=0, le=1, description="The product of three cosines at which triples share a group.")
    ] = 0.6


@one_thread()
def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    from patent_atlas.analytics.vectors.groups import group_tables, sao_groups
    from patent_atlas.analytics.vectors.layout import layout
    from patent_atlas.analytics.vectors.similar import nearest_others, similar_table

    space = fitted_space(corpus, options)
    arrays, notes = finished(corpus, space, options)
    near = nearest_others(arrays["vectors"], arrays["originals"], CANDIDATES)[0]
    arrays["map"] = layout(arrays["vectors"], near[:, :NEIGHBOURS], corpus.seed)
    groups = sao_groups(corpus.triples, space.words, corpus.language, options.threshold)
    candidates = np.hstack([near, arrays["neighbours"]])
    tables = {
        "Patent": _patents(corpus, arrays["map"]),
        "Patent-SIMILAR_TO-Patent": similar_table(corpus.mined["number"], arrays, candidates),
        **group_tables(corpus.triples, groups, corpus.language),
    }
    headline = (
        f"{len(corpus.mined):,} patents have a vector ({options.method}) and a place on the map; "
        f"{len(tables['SAO-IN_GROUP-SAOGroup']):,} triples form {len(tables['SAOGroup']):,} SAO groups."
    )
    return Result(tables, [headline, *notes], arrays)


def fitted_space(corpus: Corpus, options: Options) -> Space:
    if not corpus.sentences["words"].list.len().sum():
        raise CannotRun("No patent has text to make a vector from.")
    if options.method == "sao2vec":
        from patent_atlas.analytics.vectors import sao2vec

        return sao2vec.fit(corpus, options.threshold)
    from patent_atlas.analytics.vectors import blend

    return blend.fit(corpus)


def finished(corpus: Corpus, space: Space, options: Options) -> tuple[Arrays, list[str]]:
    """The vectors after projection and smoothing, with their neighbours and their model."""
    from patent_atlas.analytics.vectors.projection import learn_projection
    from patent_atlas.analytics.vectors.similar import first_with_abstract, nearest_others

    originals = first_with_abstract(corpus.mined)
    own, model, notes = space.patents, space.model, []
    if options.projection:
        projection, note = learn_projection(corpus, own, originals)
        notes.append(note)
        if projection is not None:
            own, model = unit_rows(own @ projection), {**model, "projection": projection}
    neighbours = nearest_others(own, originals, SMOOTHED_OVER)[0]
    # In a small atlas most of the twenty nearest are about something else.
    close = neighbours[:, : len(np.unique(originals)) // 20]
    vectors = smoothed(own, own, close) if options.method == "blend" else own
    arrays: Arrays = {
        "method": np.array([options.method]),
        "language": np.array([corpus.language]),
        "numbers": packed(corpus.mined["number"].to_list()),
        "originals": originals,
        "vectors": vectors,
        "unsmoothed": own.astype(np.float16),
        "neighbours": neighbours[:, :NEIGHBOURS].copy(),
    }
    return {**arrays, **model}, notes


def _patents(corpus: Corpus, plane: Vectors) -> pl.DataFrame:
    key = (
        corpus.sentences.filter("key")
        .group_by("number")
        .agg(key_sentences=pl.col("text").sort_by("position"))
    )
    x, y = plane.astype(float).round(6).T
    places = corpus.mined.select("number", x=pl.Series(x), y=pl.Series(y))
    return places.join(key, on="number", how="left", maintain_order="left").with_columns(
        pl.col("key_sentences").fill_null([])
    )
