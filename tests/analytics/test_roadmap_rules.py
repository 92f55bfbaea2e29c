"""The roadmap's rules, on numbers written out."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.analytics.elbow import elbow
from patent_atlas.analytics.roadmap.bursts import bursts
from patent_atlas.analytics.roadmap.events import events
from patent_atlas.analytics.roadmap.kleinberg import burst_states
from patent_atlas.analytics.roadmap.links import paper_links, strongest_links
from patent_atlas.analytics.roadmap.shares import Shares
from patent_atlas.analytics.roadmap.stages import Evidence, find_stages, stage_table


def paper_roadmap(between):
    """The links and events for the similarities between two years' topics."""
    earlier, later = np.shape(between)
    periods = np.repeat([1, 2], [earlier, later])
    alike = np.zeros((len(periods), len(periods)))
    alike[:earlier, earlier:] = between
    links = paper_links(alike, periods - periods[:, None])
    topics = pl.DataFrame({"period": periods}).with_columns(complete=True)
    return links, events(topics, links, np.zeros_like(links)).to_list()


def test_the_papers_rule_links_from_a_half_up():
    links, marks = paper_roadmap([[0.5, 0.7, 0.1], [0.6, 0.2, 0.3], [0.49, 0.1, 0.2]])
    assert np.argwhere(links).tolist() == [[0, 3], [0, 4], [1, 3]]
    going = "continuing"
    assert marks == [[going, "split"], [going], ["ended"], [going, "merged"], [going], ["born"]]


@pytest.mark.corpus
def test_the_papers_table_13(shared_data):
    [paper] = (shared_data.parent / "papers").glob("003_*.txt")
    lines = paper.read_text("utf-8").partition("Table 13. ")[2].splitlines()
    rows = [line.split()[1:] for line in lines if line.partition("\t")[0] in {"79", "80", "81", "82", "83"}]
    links, marks = paper_roadmap(np.array(rows, float))
    assert links.sum() == 11
    assert (np.flatnonzero(links[:, 84 - 79]) + 79).tolist() == [79, 80, 81, 82]
    assert links.sum(axis=1)[[80 - 79, 83 - 79]].tolist() == [5, 0]
    assert "merged" in marks[84 - 79]
    assert "split" in marks[80 - 79]
    assert marks[83 - 79] == ["ended"]


def test_related_lines_side_by_side_do_not_cross():
    alike = np.array([[0.9, 0.6, 0.5], [0.6, 0.9, 0.4]])
    assert np.argwhere(strongest_links(alike, alike > 0.3)).tolist() == [[0, 0], [0, 2], [1, 1]]


def test_the_elbow_is_where_the_curve_flattens():
    assert elbow([1, 2, 4, 6, 9, 12], [900, 700, 400, 380, 370, 365]) == 4


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(-4, 4), min_size=1, max_size=7))
def test_viterbi_finds_the_best_of_all_state_sequences(gains):
    def worth(states):
        entries = sum(after > before for before, after in pairwise([False, *states]))
        return np.dot(gains, states) - entries * np.log(len(gains))

    best = max(map(worth, product([False, True], repeat=len(gains))))
    assert worth(burst_states(np.array([gains]))[0]) == pytest.approx(best, abs=1e-9)


def shares(totals, **counts):
    years = np.arange(2001, 2001 + len(totals))
    return Shares(
        pl.Series(list(counts)), years, np.array(list(counts.values()), float), np.array(totals, float)
    )


def test_bursts_are_of_shares_not_counts():
    held = shares([100, 100, 200, 200, 800], grows_with_all=[10, 10, 20, 20, 80], flares=[1, 2, 40, 40, 9])
    found = bursts(held, held).select(
        "item", "first_year", "last_year", "ongoing", "patents", "share", "other_share"
    )
    assert found.rows() == [("flares", 2003, 2004, False, 80, 0.2, 0.012)]


def test_a_trend_is_more_than_chance():
    held = shares(
        [200] * 4, up=[10, 20, 30, 40], down=[150, 140, 120, 100], noisy=[9, 14, 8, 15], rare=[0, 0, 0, 3]
    )
    assert held.trends().tolist() == ["growing", "declining", "steady", "steady"]


def evidence(*characters):
    """An open period has 20 topics, half of them new. A focused one has 12, each with two predecessors."""
    links = {at: [0, 1] * 10 if each == "open" else [2] * 12 for at, each in enumerate(characters, 1)}
    new = {at: [int(count == 0) for count in counts] for at, counts in links.items()}
    sizes = {at: (len(counts), 300) for at, counts in links.items()}
    return Evidence(sizes, {"link_density": links, "new_topics": new, "new_classes": {}})


@pytest.mark.parametrize(
    ("characters", "stages"),
    [
        ("open open shut shut open", {"development": [1, 2], "focus": [3, 4], "transition": [5]}),
        ("open shut shut", {"development": [1], "focus": [2, 3]}),
        ("shut shut open open", {"focus": [1, 2], "transition": [3, 4]}),
        ("open open open open", {}),
        ("open shut", {}),
    ],
)
def test_stages_lie_around_a_focus(characters, stages):
    assert find_stages(evidence(*characters.split())) == stages


def test_a_stage_has_its_complete_years_and_its_figures():
    found = evidence("shut", "shut", "open")
    years = {"period": [1, 2, 3, 3], "year": [2001, 2002, 2003, 2004], "complete": [True, True, True, False]}
    stage = stage_table(found, find_stages(found), pl.DataFrame(years)).row(1, named=True)
    assert (stage["name"], stage["first_year"], stage["last_year"]) == ("transition", 2003, 2003)
    assert "0.50 earlier ones, against 2.00 in the focus stage" in stage["reason"]


def test_the_noise_of_thin_periods_is_no_stage():
    found = evidence("open", "open", "shut", "shut")
    thin = replace(found, sizes={1: (8, 60), 2: (8, 60), 3: (12, 300), 4: (12, 300)})
    assert find_stages(thin) == {}
