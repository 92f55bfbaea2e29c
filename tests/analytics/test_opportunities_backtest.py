from dataclasses import replace

import polars as pl
import pytest

from patent_atlas.analytics.opportunities import backtest
from patent_atlas.analytics.opportunities.evaluation import evaluate
from patent_atlas.analytics.opportunities.snapshot import within
from patent_atlas.errors import CannotRun


def test_outcomes_and_chance_as_worked_by_hand():
    """Sixty old patents, twenty in the last three years, twenty in the next three, and twenty after that."""
    years = [2010] * 60 + [2018] * 20 + [2023] * 20 + [2024] * 20
    users = {
        "surges": [0, 1, 2, 3, 80, 81, 82],
        "levels off": [60, 61, 62, 63, 80, 81, 82, 83],
        "two later": [0, 1, 2, 3, 80, 81],
        "too late": [0, 1, 2, 3, *range(100, 120)],
        "common": [*range(8), 80, 81, 82],
        "too rare": [0, 1, 80, 81, 82],
    }
    patents = pl.DataFrame({"number": range(120), "year": years})
    said = pl.DataFrame({"term": list(users), "number": list(users.values())}).explode("number")
    judged, uses = backtest.outcomes(patents, said, 2020, None)
    assert uses.shape == (6, 80)
    assert {(term, outcome): tuple(rest) for _, term, outcome, *rest in judged.rows()} == {
        ("surges", "held"): (True, 0.5),
        ("levels off", "held"): (True, 0.5),
        ("two later", "held"): (False, 0.5),
        ("too late", "held"): (False, 0.5),
        ("common", "held"): (False, 0.0),
        ("surges", "grew further"): (True, 0.25),
        ("levels off", "grew further"): (False, 0.25),
        ("two later", "grew further"): (False, 0.25),
        ("too late", "grew further"): (False, 0.25),
        ("common", "grew further"): (True, 1.0),
    }


def ten_hits(terms, chance):
    picked = {"term": terms, "cutoff": range(2010, 2020), "hit": True, "chance": chance}
    return backtest.lifts(pl.DataFrame({"method": "emerging", "outcome": "held", **picked}))


def test_interval_is_poissons_and_widens_when_one_term_makes_the_hits():
    apart, same = ten_hits(list("abcdefghij"), 0.2), ten_hits(["a"] * 10, 0.2)
    assert apart.select("lift", "low", "high").row(0) == (5.0, 2.4, 9.2)
    assert same.select("lift", "low", "high").row(0) == (5.0, 0.13, 27.86)
    assert "held 5.0 times" in backtest.track_record(apart)
    assert "no foresight" not in backtest.track_record(apart)
    assert "no foresight" in backtest.track_record(same)


def test_nothing_expected_gives_no_lift_and_no_claim():
    table = ten_hits(list("abcdefghij"), 0.0)
    assert table["lift"].to_list() == [None]
    assert "no track record" in backtest.track_record(table)


@pytest.mark.parametrize("encoder", [True, False])
def test_picks_do_not_depend_on_later_patents(sample_corpus, encoder):
    corpus = sample_corpus if encoder else replace(sample_corpus, embeddings=None)
    whole, past = (
        backtest.judged_picks(each, [2022], backtest.METHODS)
        for each in (corpus, within(corpus, pl.col("year") <= 2022))
    )
    assert {"emerging", "recency count"} <= set(whole["method"])
    assert whole.select("method", "term").equals(past.select("method", "term"))


def test_cutoffs_leave_three_years_to_judge(sample_corpus):
    assert backtest.cutoffs(sample_corpus) == list(range(2014, 2021))
    with pytest.raises(CannotRun, match="three years after"):
        evaluate(within(sample_corpus, pl.col("year") >= 2021), {})


def test_evaluate_sets_the_papers_method_beside_the_others(sample_corpus):
    table = evaluate(within(sample_corpus, pl.col("year").is_in([*range(2012, 2018), 2020])), {})[
        "back-test at every cut-off"
    ]
    assert {"outliers", "recency count"} <= set(table["method"])
    assert set(table["outcome"]) == {"held", "grew further"}
    assert table["last_cutoff"].max() == 2017


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "years", "least"), [("gpu", range(2014, 2022), 3.0), ("hydrogen-zh", range(2016, 2023), 1.5)]
)
def test_emerging_terms_hold_on_real_patents(corpus_from, shared_data, name, years, least):
    corpus = corpus_from(shared_data / "plain" / f"{name}.csv")
    assert backtest.cutoffs(corpus) == list(years)
    table = backtest.lifts(backtest.judged_picks(corpus, years, {"emerging": backtest.METHODS["emerging"]}))
    assert table.filter(outcome="held")["lift"].item() >= least
