"""Stages (section 5.5): a focus, with a development before it, a transition after it, or both.

Beside the focus, both have more topics, fewer links, and more new topics and classes. The paper reads them
off its chart. Here they stand only where those four figures differ by more than chance.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.roadmap.draft import Draft
from patent_atlas.analytics.roadmap.events import has
from patent_atlas.analytics.roadmap.trends import main_groups
from patent_atlas.corpus import Corpus

FEWEST_PERIODS = 3
SIGNIFICANT = 2.0
SIZEABLE_SHARE, SIZEABLE_PATENTS = 0.02, 3
ARRIVAL_GROWTH = 2.0
TOPIC_GROWTH = 0.25
SIGNS = {"topics": 1, "link_density": -1, "new_topics": 1, "new_classes": 1}
FIGURES = dict.fromkeys(SIGNS, pl.Float64)
STAGE = {"name": pl.String, "first_year": pl.Int64, "last_year": pl.Int64, **FIGURES, "reason": pl.String}

Periods = list[int]


@dataclass(frozen=True)
class Evidence:
    sizes: dict[int, tuple[int, int]]
    """For each complete period, its topics and patents."""
    cases: dict[str, dict[int, list[int]]]
    """For each figure but the count of topics, each period's values: one for each topic or main group."""

    @classmethod
    def of(cls, corpus: Corpus, draft: Draft, topics: pl.DataFrame) -> "Evidence":
        complete = topics.with_columns(predecessors=draft.links.sum(axis=0)).filter("complete")
        sizes = complete.group_by("period", maintain_order=True).agg(pl.len(), pl.sum("size"))
        later = complete.filter(pl.col("period") > pl.min("period"))
        cases = {
            "link_density": later.select("period", value="predecessors"),
            "new_topics": later.select("period", value=has("born")),
            "new_classes": _arrivals(corpus, draft.topics.members.filter("complete")),
        }
        values = {
            figure: dict(table.group_by("period").agg(pl.col("value").cast(pl.Int64)).iter_rows())
            for figure, table in cases.items()
        }
        return cls({period: (count, size) for period, count, size in sizes.iter_rows()}, values)

    def values(self, figure: str, periods: Periods) -> Floats:
        if figure == "topics":
            return np.array([self.sizes[period][0] for period in periods if period in self.sizes], float)
        return np.array([value for period in periods for value in self.cases[figure].get(period, ())], float)

    def figures(self, periods: Periods) -> dict[str, float | None]:
        found = {figure: self.values(figure, periods) for figure in SIGNS}
        return {figure: round(float(each.mean()), 3) if len(each) else None for figure, each in found.items()}

    def contrast(self, periods: Periods, focus: Periods) -> dict[str, float]:
        """For each figure, the standard errors by which these periods are less focused than the focus."""
        scores = {"topics": self._surplus_topics(periods, focus)}
        for figure in self.cases:
            own, other = self.values(figure, periods), self.values(figure, focus)
            if len(own) and len(other) and (spread := np.concatenate([own, other]).std()):
                error = spread * (1 / len(own) + 1 / len(other)) ** 0.5
                scores[figure] = SIGNS[figure] * (own.mean() - other.mean()) / error
        return scores

    def _surplus_topics(self, periods: Periods, focus: Periods) -> float:
        """More patents give more topics by themselves, which is allowed for."""
        own, other = (np.array([self.sizes[period] for period in each]) for each in (periods, focus))
        due, due_other = ((each[:, 1] ** TOPIC_GROWTH).sum() for each in (own, other))
        share, total = due / (due + due_other), own[:, 0].sum() + other[:, 0].sum()
        return float((own[:, 0].sum() - share * total) / (total * share * (1 - share)) ** 0.5)


def find_stages(evidence: Evidence) -> dict[str, Periods]:
    """The stages in order, each with its periods: of all placings that stand, the most marked. Or none."""
    periods = list(evidence.sizes)
    best, found = 0.0, {}
    for start, stop in combinations(range(len(periods) + 1), 2) if len(periods) >= FEWEST_PERIODS else ():
        placed = {"development": periods[:start], "focus": periods[start:stop], "transition": periods[stop:]}
        scores = [_score(evidence, name, placed) for name in ("development", "transition") if placed[name]]
        if scores and min(scores) >= SIGNIFICANT and (marked := round(sum(s**2 for s in scores), 6)) > best:
            best, found = marked, {name: each for name, each in placed.items() if each}
    return found


def stage_table(evidence: Evidence, stages: dict[str, Periods], members: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for name, periods in stages.items():
        years = members.filter("complete", pl.col("period").is_in(periods))["year"]
        others = [period for other, each in stages.items() if other != name for period in each]
        beside = ("the other stages", others) if name == "focus" else ("the focus", stages["focus"])
        figures = evidence.figures(periods)
        reason = _reason(figures, beside[0], evidence.figures(beside[1]))
        rows.append(
            {"name": name, "first_year": years.min(), "last_year": years.max(), **figures, "reason": reason}
        )
    return pl.DataFrame(rows, STAGE).with_columns(id=pl.int_range(1, pl.len() + 1))


def _score(evidence: Evidence, name: str, placed: dict[str, Periods]) -> float:
    """Stouffer's sum. A development must have fewer links than the focus, and a transition more arrivals."""
    scores = evidence.contrast(placed[name], placed["focus"])
    telling = ["link_density"] if name == "development" else ["new_topics", "new_classes"]
    if sum(scores.get(figure, 0) for figure in telling) <= 0:
        return 0.0
    return float(sum(scores.values()) / len(scores) ** 0.5)


def _arrivals(corpus: Corpus, members: pl.DataFrame) -> pl.DataFrame:
    """period, value: each sizeable main group after the first period, and whether it has twice its earlier share."""
    coded = main_groups(corpus).join(members, on="number")
    totals = coded.group_by("period").agg(total=pl.col("number").n_unique()).sort("period")
    patents, total, before = pl.col("patents"), pl.col("total"), pl.col("before")
    earlier_share = (patents.cum_sum().over("item") - patents + 1) / before
    return (
        coded.group_by("period", "item")
        .len("patents")
        .join(totals.with_columns(before=total.cum_sum() - total), on="period")
        .sort("period", "item")
        .with_columns(value=patents / total >= ARRIVAL_GROWTH * earlier_share)
        .filter(before > 0, patents >= SIZEABLE_PATENTS, patents / total >= SIZEABLE_SHARE)
    )


def _reason(own: dict[str, float | None], beside: str, other: dict[str, float | None]) -> str:
    wordings = {
        "topics": "{:.1f} topics a period ({:.1f})",
        "link_density": "{:.2f} links into a topic ({:.2f})",
        "new_topics": "{:.0%} of topics new ({:.0%})",
        "new_classes": "{:.0%} of main groups new ({:.0%})",
    }
    said = [
        text.format(own[key], other[key])
        for key, text in wordings.items()
        if None not in (own[key], other[key])
    ]
    return f"{', '.join(said)}; in brackets, {beside}."
