"""Stages (section 5.5): a focus, with a development before it, a transition after it, or both.

Beside the focus, both have more topics, fewer links, and more new topics and classes. The paper reads them
off its chart. Here they stand only where those four figures differ by more than chance.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import polars as pl

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.roadmap.draft import Draft
from patent_atlas.analytics.roadmap.events import has
from patent_atlas.analytics.roadmap.trends import main_groups
from patent_atlas.corpus import Corpus

FEWEST_PERIODS = 3
SIGNIFICANT = 2.5
SIZEABLE_SHARE, SIZEABLE_PATENTS = 0.02, 3
ARRIVAL_GROWTH = 2.0
TOPIC_GROWTH = 0.25
SIGNS = {"topics": 1, "link_density": -1, "new_topics": 1, "new_classes": 1}
FIGURES = dict.fromkeys(SIGNS, pl.Float64)
STAGE = {"name": pl.String, "first_year": pl.Int64, "last_year": pl.Int64, **FIGURES, "reason": pl.String}
MEANINGS = {
    "development": "The field tried many loosely linked directions",
    "focus": "The field built on its established topics",
    "transition": "The field turned in new directions",
}
WORDINGS = {
    "topics": "a period had {:.1f} topics, against {:.1f}",
    "link_density": "a topic built on {:.2f} earlier ones, against {:.2f}",
    "new_topics": "{:.0%} of its topics were new, against {:.0%}",
    "new_classes": "{:.0%} of its technical classes were new arrivals, against {:.0%}",
}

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
            own, other = self._levelled(figure, periods), self._levelled(figure, focus)
            if len(own) and len(other) and (spread := np.concatenate([own, other]).std()) > 1e-9:
                error = spread * (1 / len(own) + 1 / len(other)) ** 0.5
                scores[figure] = SIGNS[figure] * (own.mean() - other.mean()) / error
        return scores

    @cached_property
    def _thinness_effects(self) -> dict[str, dict[int, float]]:
        """By figure and period. Thin periods have noisy topics, so fewer links and more births by chance."""
        thinness = {period: patents**-0.5 for period, (_, patents) in self.sizes.items()}
        effects = {}
        for figure, cases in self.cases.items():
            periods = sorted(cases)
            thin = np.array([thinness[period] for period in periods for _ in cases[period]])
            thin -= thin.sum() / max(len(thin), 1)
            slope = thin @ self.values(figure, periods) / max(thin @ thin, 1e-12)
            effects[figure] = {
                at: slope * (SIGNS[figure] * slope > 0) * each for at, each in thinness.items()
            }
        return effects

    def _levelled(self, figure: str, periods: Periods) -> Floats:
        """The values, less what their periods' sizes explain."""
        effects, cases = self._thinness_effects[figure], self.cases[figure]
        return np.array([value - effects[at] for at in periods for value in cases.get(at, ())], float)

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
        reason = _reason(evidence, name, periods, others if name == "focus" else stages["focus"])
        figures = evidence.figures(periods)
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


def _reason(evidence: Evidence, name: str, periods: Periods, others: Periods) -> str:
    """What the stage means, and the figure that sets it apart the most."""
    scores = evidence.contrast(*((others, periods) if name == "focus" else (periods, others)))
    figure = max(scores, key=lambda each: scores[each])
    own, other = (evidence.figures(each)[figure] for each in (periods, others))
    beside = "outside this stage" if name == "focus" else "in the focus stage"
    return f"{MEANINGS[name]}: {WORDINGS[figure].format(own, other)} {beside}."
