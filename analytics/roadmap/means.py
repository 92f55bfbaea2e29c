"""Changes of means (section 5.5): a function that goes on in a topic with no link to the one that had it."""

import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import presence
from patent_atlas.analytics.naming.wording import EMPTY_ACTIONS, WEAK_ACTIONS, is_empty
from patent_atlas.analytics.roadmap.draft import Draft
from patent_atlas.analytics.roadmap.links import pair_table
from patent_atlas.corpus import Corpus

FEWEST_VOTES = 2.0
LEAST_WEIGHT = 0.06
VAGUE_OBJECTS = """
    efficiency performance cost quality data information signal value state condition operation program
    效率 成本 质量 数据 信息 信号
""".split()  # noqa: SIM905


def changes_of_means(corpus: Corpus, draft: Draft) -> pl.DataFrame:
    """start, end, function, similarity: each topic's best case, if it has one.

    The function marks both topics out, they are unlike, and no link of either accounts for the function.
    """
    marked = _functions(corpus, draft)

    def sharing(pairs: pl.DataFrame) -> pl.DataFrame:
        earlier = pairs.join(marked, left_on="start", right_on="group")
        return earlier.join(marked, left_on=["end", "function"], right_on=["group", "function"])

    inherited = sharing(pair_table(draft.alike, draft.links | draft.returns))
    return (
        sharing(pair_table(draft.alike, (draft.topics.gaps == 1) & (draft.alike < draft.threshold)))
        .join(inherited, on=["start", "function"], how="anti")
        .join(inherited, on=["end", "function"], how="anti")
        .sort("end", -pl.min_horizontal("weight", "weight_right"), "start", "function")
        .unique("end", keep="first", maintain_order=True)
        .select("start", "end", "function", "similarity")
    )


def _functions(corpus: Corpus, draft: Draft) -> pl.DataFrame:
    """group, function, weight: the actions, each with its object's last word, that mark each topic out."""
    action, object_ = pl.col("action"), pl.col("object").str.split(" ").list.last()
    stated = corpus.triples.filter(
        pl.col("kind").cast(pl.String) == "function",
        ~pl.col("negated"),
        ~action.str.split(" ").list.first().is_in(EMPTY_ACTIONS + WEAK_ACTIONS),
        ~is_empty(object_),
        ~object_.is_in(VAGUE_OBJECTS),
        object_ != "",
    ).select("number", function=action + ("" if corpus.language == "zh" else " ") + object_)
    groups = draft.topics.namer.groups
    uses, functions = presence(corpus, stated, "function")
    usage = groups.usage(uses)
    votes = usage["share"].to_numpy() * (groups.members @ groups.votes)[usage["place"].to_numpy()]
    kept = usage.filter(pl.Series(np.round(votes, 6) >= FEWEST_VOTES), pl.col("weight") >= LEAST_WEIGHT)
    return kept.select("weight", group=pl.col("place") + 1, function=functions.gather(kept["column"]))
