"""What the figures show, in plain sentences. Trends use complete years only, and must be beyond chance."""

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
FEWEST_AT_BIRTH = 5
NOTABLY_MISSING = 0.1
_NEEDED = {"A date": "date", "An applicant": "applicant", "Text that was mined": "text to mine"}


def findings(atlas: Atlas, patents: Patents = None) -> list[str]:
    """The main findings about these patents, or all. Jobs that are out of date give none."""
    totals = landscape.totals(atlas, patents)
    if not totals["patents"]:
        return ["There are no patents."]
    current = {job for job, run in atlas.runs().items() if run.state == "finished" and not run.out_of_date}
    years = landscape.filings(atlas, patents)
    found = [
        size(totals, years),
        missing(landscape.coverage(atlas, patents, _NEEDED)),
        trend(years),
        leaders(landscape.applicants(atlas, patents, NAMED + 1), totals["patents"]),
        # A filter can hide an applicant's earlier patents.
        newcomers(landscape.entrants(atlas, limit=NAMED)) if patents is None else "",
        markets(landscape.offices(atlas, patents)),
        legal_status(landscape.statuses(atlas, patents)),
    ]
    if "topics" in current:
        found.append(largest_topics(topics.topics(atlas, patents)))
        found.append(moving_topics(topics.topic_shifts(atlas, patents), years))
    if "opportunities" in current and patents is None:
        found.append(leads(opportunities.opportunities(atlas), opportunities.backtest(atlas)))
    return [sentence for sentence in found if sentence]


def size(totals: dict[str, Any], years: pl.DataFrame) -> str:
    sentence = f"The landscape holds {counted(totals['patents'], 'patent')}"
    if totals["publications"] != totals["patents"]:
        sentence += f" ({counted(totals['publications'], 'publication')})"
    if totals["applicants"]:
        sentence += f" from {counted(totals['applicants'], 'applicant')}"
    if totals["first_year"] is None:
        return f"{sentence}, with no dates."
    return f"{sentence}, dated {span(totals['first_year'], totals['last_year'])} by {years['dated_by'][0]}."


def missing(coverage: pl.DataFrame) -> str:
    """What many patents lack, though not all, and the later findings rest on."""
    lacking = [
        f"no {_NEEDED[name]} for {percent(1 - share)}"
        for name, share in coverage.select("name", "share").rows()
        if name in _NEEDED and 0 < share <= 1 - NOTABLY_MISSING
    ]
    return (
        f"The files give {listed(lacking)} of the patents, so some findings cover only the rest."
        if lacking
        else ""
    )


def trend(years: pl.DataFrame) -> str:
    held = years.filter(pl.col("patents") > 0)
    if held.is_empty():
        return ""
    earlier, recent = compared_years(years)
    if not recent:
        return "The patents span fewer than two complete years, so no trend can be given."
    sentences = [_growth(years, earlier, recent)]
    peak = held.filter("complete").filter(pl.col("patents") == pl.max("patents"))
    if len(peak) == 1:
        sentences.append(f"The busiest complete year was {peak['year'][0]}, with {peak['patents'][0]:,}.")
    if late := held.filter(pl.col("year") > recent[-1])["year"].to_list():
        sentences.append(f"{spans(late)} {'are' if late[1:] else 'is'} incomplete and left out.")
    return " ".join(sentences)


def _growth(years: pl.DataFrame, earlier: list[int], recent: list[int]) -> str:
    """The counts are taken as Poisson's."""
    before, after = (
        int(years.filter(pl.col("year").is_in(run))["patents"].sum()) for run in (earlier, recent)
    )
    then, now = spans(earlier), spans(recent)
    if before + after < FEWEST_COMPARED or not before:
        return f"No trend can be given from {counted(before, 'patent')} in {then} and {after:,} in {now}."
    rates = f"from {'an average of ' * (len(recent) > 1)}{before / len(recent):,.0f} in {then} "
    rates += f"to {after / len(recent):,.0f} in {now}"
    if abs(after - before) <= STANDARD_ERRORS * sqrt(before + after):
        return f"Patents per year went {rates}, which is no clear rise or fall."
    return (
        f"Patents per year {'rose' if after > before else 'fell'} by {abs(after / before - 1):,.0%}, {rates}."
    )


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


def markets(offices: pl.DataFrame) -> str:
    rows = offices.head(NAMED).select("title", "share").rows()
    if len(rows) == 1:
        return f"Only one patent office is named ({rows[0][0]}), so nothing can be said of other markets."
    named = listed(f"{title} ({percent(share)})" for title, share in rows)
    return named and f"The leading patent offices, by their share of the patents, are {named}."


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


def moving_topics(shifts: pl.DataFrame, years: pl.DataFrame) -> str:
    if len(shifts) < 2 or min(int(shifts[side].sum()) for side in ("before", "after")) < FEWEST_COMPARED:
        return ""
    earlier, recent = map(spans, compared_years(years))
    words = {"rising": "rose", "falling": "fell"}
    moves = [f"{word} most in {named}" for shift, word in words.items() if (named := _moves(shifts, shift))]
    if not moves:
        return f"No topic's share clearly changed between {earlier} and {recent}."
    return f"Between {earlier} and {recent}, the share of patents {'. It '.join(moves)}."


def youngest_lineages(period_topics: pl.DataFrame) -> str:
    lasting = pl.max("period").over("lineage") == pl.max("period")
    born = period_topics.filter(
        lasting, pl.col("events").list.contains("born"), pl.col("size") >= FEWEST_AT_BIRTH
    )
    rows = born.sort("period", "size", "id", descending=[True, True, False])[:NAMED].to_dicts()
    named = listed(f"“{row['lineage_name']}” ({span(row['first_year'], row['last_year'])})" for row in rows)
    return named and f"The youngest that had no forerunner and are still going: {named}."


def leads(found: pl.DataFrame, backtest: pl.DataFrame | None) -> str:
    names = found.filter(pl.col("list") == "emerging")["name"][:NAMED]
    if names.is_empty():
        return ""
    sentence = f"Emerging terms to look into: {listed(f'“{name}”' for name in names)}."
    tested = [] if backtest is None else backtest.filter(method="emerging").drop_nulls("lift").to_dicts()
    outcomes = {row["outcome"]: row for row in tested}
    if not (held := outcomes.get("held")):
        return f"{sentence} The atlas is too short or too small to test such picks."
    if held["low"] <= 1:
        return f"{sentence} In a back-test, such picks did not clearly beat chance."
    grew = outcomes.get("grew further", {"low": 0})["low"] > 1
    caveat = "" if grew else ", but were not shown to keep growing"
    return (
        f"{sentence} In a back-test, such picks stayed prominent {held['lift']:.1f} times as often as chance "
        f"(95% interval {held['low']:.1f} to {held['high']:.1f}){caveat}."
    )


def news(changes: Changes) -> list[str]:
    """What the latest import changed."""
    sentences = [
        f"The latest import added {counted(len(changes.new), 'patent')} and "
        f"{counted(len(changes.entrants), 'new applicant')}. Among the patents already here, it shows "
        f"{counted(len(changes.granted), 'grant')} and {counted(len(changes.lapsed), 'lapse')}."
    ]
    for shift, word in (("rising", "larger"), ("falling", "smaller")):
        if moves := _moves(changes.topics, shift):
            sentences.append(f"A {word} share of the new patents than of the earlier ones is in {moves}.")
    return sentences


def _moves(shifts: pl.DataFrame, shift: str) -> str:
    moved = shifts.filter(pl.col("shift") == shift).sort(-pl.col("change").abs(), "topic")[:NAMED]
    return listed(
        f"“{name}” (from {percent(before)} to {percent(after)})"
        for name, before, after in moved.select("name", "share_before", "share_after").rows()
    )
