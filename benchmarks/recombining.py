"""Makes any number of distinct patents from the sentences of real ones."""

import random
import re

import polars as pl

NEIGHBOURHOOD = 200
COPIED = ("title", "filing_date", "publication_date", "applicants", "cpc", "ipc")


def recombined(corpus: pl.DataFrame, count: int) -> pl.DataFrame:
    """Each takes a dated patent's title, codes and first sentence, and its other sentences from patents near it.

    Near means near in the order of codes and titles, so that the new patents still form topics.
    """
    dates = [name for name in ("filing_date", "publication_date") if name in corpus]
    order = [name for name in ("cpc", "ipc", "title") if name in corpus]
    rows = (
        corpus.drop_nulls("abstract")
        .filter(pl.any_horizontal(pl.col(dates).is_not_null()))
        .sort(order)
        .to_dicts()
    )
    sentences = [re.split(r"(?<=\.) (?=[A-Z])|(?<=。)(?=.)", row["abstract"]) for row in rows]
    chance, made = random.Random(0), {}
    while len(made) < count:
        at = chance.randrange(len(rows))
        near = sentences[max(at - NEIGHBOURHOOD, 0) : at + NEIGHBOURHOOD]
        others = [chance.choice(chance.choice(near)) for _ in range(max(len(sentences[at]) - 1, 1))]
        made[" ".join([sentences[at][0], *others])] = {name: rows[at].get(name) for name in COPIED}
    numbered = [
        {"number": f"XX{10_000_000 + at}A1", "abstract": abstract, **row}
        for at, (abstract, row) in enumerate(made.items())
    ]
    return pl.DataFrame(numbered, infer_schema_length=None)
