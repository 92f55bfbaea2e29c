"""The roadmap's findings, as sentences."""

from collections.abc import Iterable

import polars as pl

from patent_atlas.analytics.roadmap.events import has
from patent_atlas.analytics.roadmap.periods import span
from patent_atlas.analytics.roadmap.stages import FEWEST_PERIODS
from patent_atlas.analytics.roadmap.trends import SECTIONS, main_scheme
from patent_atlas.corpus import Corpus, Tables

LISTED = 4


def notes(corpus: Corpus, tables: Tables, figures: Tables) -> list[str]:
    topics, lineages, bursts = tables["PeriodTopic"], figures["lineages"], tables["Burst"]
    sizeable = pl.sum("size").over("lineage") >= pl.median("size")
    born = topics.filter(has("born"), sizeable).sort(-pl.col("period"), "lineage")
    ongoing = bursts.filter("ongoing", pl.col("kind") == "term")
    said = [
        _headline(topics, figures["periods"]),
        _listed("Main lineages", lineages["name"]),
        _listed("Growing lineages", lineages.filter(trend="growing")["name"]),
        _listed("Declining lineages", lineages.filter(trend="declining")["name"]),
        _listed("Latest births", _dated(born)),
        _stages(tables["Stage"], int(figures["periods"]["complete"].sum())),
        *_classes(main_scheme(corpus), tables[main_scheme(corpus)]),
        _listed(
            "Terms still bursting", (f"{n} (since {y})" for n, y in ongoing["name", "first_year"].rows())
        ),
        _left_out(len(corpus.mined) - int(topics["size"].sum())),
    ]
    return [note for note in said if note]


def _headline(topics: pl.DataFrame, periods: pl.DataFrame) -> str:
    years = span(periods["first_year"][0], periods["last_year"][-1])
    counts = ", ".join(
        f"{len(topics.filter(has(event)))} {event}" for event in ("born", "split", "merged", "ended")
    )
    return f"{len(topics):,} topics in {len(periods)} periods, {years}: {counts}."


def _stages(stages: pl.DataFrame, complete_periods: int) -> str:
    if complete_periods < FEWEST_PERIODS:
        return (
            f"No stages: they need {FEWEST_PERIODS} complete periods, and the atlas has {complete_periods}."
        )
    return _listed("Stages", _dated(stages)) or (
        "No stages: the periods' topics, links and arrivals show no focus beyond what chance would give."
    )


def _classes(scheme: str, trends: pl.DataFrame) -> list[str]:
    subclasses = trends.filter(pl.col("code").str.len_chars() == 4).sort(
        -pl.col("share_change").abs(), "code"
    )
    used = set(trends.filter(pl.col("trend") != "blank")["code"])
    blank = [section for section in SECTIONS if used and section not in used]
    return [
        _listed(f"Growing {scheme} subclasses", subclasses.filter(trend="growing")["code"]),
        _listed(f"Declining {scheme} subclasses", subclasses.filter(trend="declining")["code"]),
        f"Blank {scheme} sections: {', '.join(blank)}." if blank else "",
    ]


def _left_out(undated: int) -> str:
    return f"Patents left off the roadmap for want of a date: {undated:,}." if undated else ""


def _dated(table: pl.DataFrame) -> list[str]:
    return [f"{name} ({span(*years)})" for name, *years in table["name", "first_year", "last_year"].rows()]


def _listed(heading: str, items: Iterable[str]) -> str:
    first = list(items)[:LISTED]
    return f"{heading}: {'; '.join(first)}." if first else ""
