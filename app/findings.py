"""What the figures show, in plain sentences. Trends use complete years only, and must be beyond chance."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.summary import counted
from patent_atlas.app.views import landscape, opportunities, topics
from patent_atlas.app.views.changes import Changes
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.views.shifts import compared_years
from patent_atlas.app.wording import listed, percent, span, spans

NAMED = 3
STANDARD_ERRORS = 1.96
FEWEST_COMPARED = 20
FEWEST_OF_AN_ENTRANT = 3
FEWEST_OF_A_BIRTH = 5


def findings(atlas: Atlas, patents: Patents = None) -> list[str]:
    """The main findings about these patents, or all. Jobs that are out of date give none."""
    totals = landscape.totals(atlas, patents)
    if not totals["patents"]:
        return ["There are no patents."]
    current = {job for job, run in atlas.runs().items() if run.state == "finished" and not run.out_of_date}
    years = landscape.filings(atlas, patents)
    found = [
        size(totals, years),
        trend(years),
        leaders(landscape.applicants(atlas, patents, NAMED + 1), totals["patents"]),
        newcomers(landscape.entrants(atlas, patents, NAMED)),
        markets(landscape.offices(atlas, patents), totals["patents"]),
        legal_status(landscape.statuses(atlas, patents)),
    ]
    if "topics" in current:
        found.append(largest_topics(topics.topics(atlas, patents)))
        found += moving_topics(topics.topic_shifts(atlas, patents), years)
    if "opportunities" in current and patents is None:
        found.append(leads(opportunities.opportunities(atlas), opportunities.backtest(atlas)))
    return [sentence for sentence in found if sentence]


def size(totals: dict[str, Any], years: pl.DataFrame) -> str:
    sentence = f"The landscape holds {counted(totals['patents'], 'patent')}"
    if totals["publications"] != totals["patents"]:
        sentence += f" (inventions, in {counted(totals['publications'], 'publication')})"
    if totals["applicants"]:
        sentence += f" from {counted(totals['applicants'], 'applicant')}"
    if totals["first_year"] is None:
        return f"{sentence}, with no dates."
    return f"{sentence}, dated {span(totals['first_year'], totals['last_year'])} by {years['dated_by'][0]}."


def trend(years: pl.DataFrame) -> str:
    """The recent complete years against as many before them, taking the counts as Poisson's."""
    held = years.filter(pl.col("patents") > 0)
    if held.is_empty():
        return ""
    periods = compared_years(years)
    if not periods[0]:
        return "Fewer than two years are complete, so no trend can be given."
    before, after = (int(years.filter(pl.col("year").is_in(period))["patents"].sum()) for period in periods)
    earlier, recent = map(spans, periods)
    if before + after < FEWEST_COMPARED or not (before and after):
        return (
            f"No trend can be given from {counted(before, 'patent')} in {earlier} and {after:,} in {recent}."
        )
    rates = f"from an average of {before / len(periods[0]):,.0f} in {earlier} to {after / len(periods[0]):,.0f} in {recent}"
    if abs(after - before) <= STANDARD_ERRORS * sqrt(before + after):
        sentence = f"Patents per year went {rates}, a change that chance could explain."
    else:
        sentence = f"Patents per year {'rose' if after > before else 'fell'} by "
        sentence += f"{abs(after / before - 1):,.0%}, {rates}."
    peak = held.filter("complete").filter(pl.col("patents") == pl.max("patents"))
    sentence += f" The busiest complete year was {peak['year'][0]}, with {peak['patents'][0]:,}." * (
        len(peak) == 1
    )
    if late := held.filter(pl.col("year") > periods[1][-1])["year"].to_list():
        sentence += f" {spans(late)} {'are' if late[1:] else 'is'} incomplete and left out."
    return sentence


def leaders(applicants: pl.DataFrame, total: int) -> str:
    """Takes one row more than it names, so that it never names only some of those that are level."""
    counts = applicants["patents"].to_list()
    if not counts:
        return ""
    ahead = (
        applicants.filter(pl.col("patents") > sum(counts[NAMED : NAMED + 1])).select("name", "patents").rows()
    )
    if not ahead:
        return f"No applicant leads: none has more than {counted(counts[0], 'patent')}."
    named = [f"{name} ({patents:,})" for name, patents in ahead]
    if counts[1:2] == counts[:1]:
        return f"The applicants with the most patents are {listed(named)}."
    sentence = f"{ahead[0][0]} has the most patents: {counts[0]:,}, or {percent(counts[0] / total)} of all."
    return (
        f"{sentence} Next {'come' if named[2:] else 'comes'} {listed(named[1:])}." if named[1:] else sentence
    )


def newcomers(entrants: pl.DataFrame) -> str:
    rows = entrants.filter(pl.col("patents") >= FEWEST_OF_AN_ENTRANT).select("name", "patents").rows()
    if not rows:
        return ""
    named = listed(f"{name} ({patents:,} patents)" for name, patents in rows)
    return f"Newcomers, with no patent here before {entrants['since'][0]}, are led by {named}."


def markets(offices: pl.DataFrame, total: int) -> str:
    rows = offices.head(NAMED).select("name", "patents").rows()
    if len(rows) == 1:
        return f"The files name only one patent office, {rows[0][0]}, so they say nothing of other markets."
    named = listed(f"{name} ({percent(patents / total)})" for name, patents in rows)
    return f"The offices at which the most patents were filed are {named}." if rows else ""


def legal_status(statuses: pl.DataFrame) -> str:
    total, rows = int(statuses["patents"].sum()), statuses.select("name", "patents").rows()
    if all(name == "unknown" for name, _ in rows):
        return ""
    words = {"unknown": "of unknown status"}
    named = listed(f"{percent(patents / total)} are {words.get(name, name)}" for name, patents in rows)
    return f"Of the patents, {named}."


def largest_topics(found: pl.DataFrame) -> str:
    if len(found) < 2:
        return "".join(f"The patents with text form one topic, “{name}”." for name in found["name"])
    named = listed(
        f"“{name}” ({percent(share)})" for name, share in found[:NAMED].select("name", "share").rows()
    )
    return f"The patents fall into {len(found)} topics, led by {named}."


def moving_topics(shifts: pl.DataFrame, years: pl.DataFrame) -> Iterator[str]:
    if len(shifts) < 2 or min(shifts["before"].sum(), shifts["after"].sum()) < FEWEST_COMPARED:
        return
    earlier, recent = map(spans, compared_years(years))
    gained, lost = (_moves(shifts, shift) for shift in ("rising", "falling"))
    if not (gained or lost):
        yield f"No topic's share changed by more than chance could explain between {earlier} and {recent}."
    if gained:
        yield f"Between {earlier} and {recent}, the share of patents rose most in {gained}."
    if lost:
        yield f"Between {earlier} and {recent}, the share of patents fell most in {lost}."


def births(period_topics: pl.DataFrame) -> str:
    born = period_topics.filter(pl.col("events").list.contains("born"), pl.col("size") >= FEWEST_OF_A_BIRTH)
    rows = born.sort("period", "size", "id", descending=[True, True, False])[:NAMED]
    named = listed(
        f"“{name}” ({span(first, last)})"
        for name, first, last in rows.select("name", "first_year", "last_year").rows()
    )
    return named and f"The latest to appear with no forerunner: {named}."


def leads(found: pl.DataFrame, backtest: pl.DataFrame | None) -> str:
    names = found.filter(pl.col("list") == "emerging")["name"][:NAMED]
    if names.is_empty():
        return ""
    sentence = f"Emerging terms to look into: {listed(f'“{name}”' for name in names)}."
    held = (
        []
        if backtest is None
        else backtest.filter(method="emerging", outcome="held").drop_nulls("lift").to_dicts()
    )
    if not held:
        return f"{sentence} The atlas is too short or too small to test such picks."
    if held[0]["low"] <= 1:
        return f"{sentence} In a back-test, such picks did not clearly beat chance."
    return (
        f"{sentence} In a back-test, such picks held on {held[0]['lift']:.1f} times as often as chance "
        f"(95% interval {held[0]['low']:.1f} to {held[0]['high']:.1f})."
    )


def news(changes: Changes) -> list[str]:
    """What the latest import changed."""
    sentences = [
        f"The latest import added {counted(len(changes.new), 'patent')} and "
        f"{counted(len(changes.entrants), 'new applicant')}. Among the patents already here, it shows "
        f"{counted(len(changes.granted), 'grant')} and {counted(len(changes.lapsed), 'lapse')}."
    ]
    for shift, word in (("rising", "more"), ("falling", "less")):
        if moves := _moves(changes.topics, shift):
            sentences.append(f"The new patents are {word} often than the earlier ones in {moves}.")
    return sentences


def _moves(shifts: pl.DataFrame, shift: str) -> str:
    moved = shifts.filter(pl.col("shift") == shift).sort(-pl.col("change").abs(), "topic")[:NAMED]
    return listed(
        f"“{name}” (from {percent(before)} to {percent(after)})"
        for name, before, after in moved.select("name", "share_before", "share_after").rows()
    )
