from math import log2

import polars as pl
import pytest

from patent_atlas.analytics.duplicates import duplicate_groups
from patent_atlas.analytics.matrices import pair_counts, patent_matrix
from patent_atlas.analytics.terms import job
from patent_atlas.analytics.terms.nesting import nested_pairs
from patent_atlas.analytics.terms.scores import scored_candidates
from patent_atlas.analytics.terms.selection import above_both_means, scaled_floor, technical_terms
from patent_atlas.errors import CannotRun

HOE = (
    "A hoe blade cuts weed roots between crop rows while a gauge wheel follows the soil surface, "
    "and a stereo camera steers the parallelogram linkage through a hydraulic cylinder."
)
MILK = "A teat cup draws milk into a chilled tank, and a flow meter records the milk yield of each cow."


def candidates(**spans):
    """term=(first patent, last patent, uses in each)."""
    rows = [
        (f"P{patent}", term.replace("_", " "), count)
        for term, (first, last, count) in spans.items()
        for patent in range(first, last + 1)
    ]
    return pl.DataFrame(rows, ["number", "term", "count"], orient="row")


def test_c_value_and_unithood_as_computed_on_paper():
    counts = candidates(
        fuel_cell=(1, 10, 1),
        fuel_cell_stack=(1, 4, 1),
        alkaline_fuel_cell=(5, 6, 1),
        fuel=(1, 10, 2),
        cell=(1, 10, 3),
    )
    scores = {row["term"]: row for row in scored_candidates(counts, "en").to_dicts()}
    assert scores["fuel cell"]["termhood"] == 10 - (4 + 2) / 2
    assert scores["fuel cell stack"]["termhood"] == pytest.approx(log2(3) * 4)
    assert scores["fuel cell"]["unithood"] == 2 * 10 / (20 + 30)


def test_nesting_respects_english_words_and_needs_no_spaces_in_chinese():
    english = pl.Series(["ion cell", "lithium ion cell", "fusion cell"])
    assert nested_pairs(english, "en").rows() == [("ion cell", "lithium ion cell")]
    assert nested_pairs(pl.Series(["储氢", "储氢合金"]), "zh").rows() == [("储氢", "储氢合金")]


def test_the_default_drops_fragments_rare_phrases_and_passing_words():
    counts = candidates(
        power_point=(1, 10, 1),
        maximum_power_point=(1, 7, 1),
        solar_cell=(1, 10, 1),
        thin_solar_cell=(1, 6, 1),
        table_entry=(1, 10, 1),
        page_table_entry=(1, 5, 1),
        hash_table_entry=(6, 10, 1),
        rare_phrase=(1, 1, 9),
        inverter=(1, 10, 2),
        afternoon=(1, 10, 1),
        rail=(1, 10, 5),
    )
    assert set(technical_terms(counts, "en")["term"]) == {
        "maximum power point",
        "solar cell",
        "thin solar cell",
        "page table entry",
        "hash table entry",
        "inverter",
    }


def test_a_term_written_as_its_acronym_hides_no_shorter_term():
    counts = candidates(unmanned_aerial_vehicle=(1, 20, 1), aerial_vehicle=(20, 25, 1))
    assert "aerial vehicle" in technical_terms(counts, "en")["term"]


def test_the_floor_grows_with_the_atlas():
    assert [scaled_floor(size) for size in (1, 300, 4000, 100_000)] == [1, 2, 5, 15]


def test_the_paper_wants_both_means_five_patents_and_two_words():
    too_rare = candidates(heat_pump=(1, 4, 5), drain_plug=(1, 2, 1))
    loose = candidates(gas_flow=(1, 20, 1), gas=(1, 20, 9))
    counts = pl.concat([too_rare, loose, candidates(end_plate=(1, 5, 1), fuel_cell=(1, 20, 1))])
    assert above_both_means(counts, "en")["term"].to_list() == ["fuel cell"]


def test_matrices_follow_the_patents_and_count_pairs_once_a_patent():
    table = pl.DataFrame({"number": list("BBBAAZ"), "item": list("xxyxyx")})
    matrix, items = patent_matrix(pl.DataFrame({"number": list("ABC")}), table, "item")
    assert (items.to_list(), matrix.toarray().tolist()) == (["x", "y"], [[1, 1], [2, 1], [0, 0]])
    assert pl.concat(pair_counts(matrix)).rows() == [(0, 1, 2), (1, 0, 2)]


def test_near_duplicates_form_one_group(corpus_from):
    abstracts = [HOE, MILK, HOE.replace("hydraulic cylinder", "linear motor"), "A hoe.", "A hoe blade."]
    corpus = corpus_from([{"abstract": abstract} for abstract in abstracts])
    numbers = corpus.mined["number"].to_list()
    assert duplicate_groups(corpus)["group"].to_list() == [numbers[at] for at in (0, 1, 0, 3, 4)]


def test_copies_of_one_text_make_no_term(corpus_from):
    copies = [{"abstract": f"{HOE} It weeds {crop}."} for crop in ("maize", "beet", "leek")]
    others = [{"abstract": MILK}, {"abstract": "A brush cleans the teat cup."}]
    result = job.run(corpus_from(copies + others), {}, job.Options(min_patents=2))
    assert result.tables["Term"].filter("technical")["name"].to_list() == ["teat cup"]


@pytest.mark.parametrize("method", ["c-value", "paper"])
def test_the_sample_gets_terms_that_its_relationships_reach(sample_corpus, method):
    tables = job.run(sample_corpus, {}, job.Options(method=method)).tables
    terms, mentions = tables["Term"], tables["Patent-MENTIONS-Term"]
    technical = terms.filter("technical")
    assert "battery pack" in technical["name"]
    assert terms["name"].is_unique().all()
    assert set(mentions["end"]) == set(technical["name"])
    assert dict(mentions["end"].value_counts().rows()) == dict(technical.select("name", "patents").rows())
    in_triples = set(tables["SAO-SUBJECT-Term"]["end"]) | set(tables["SAO-OBJECT-Term"]["end"])
    assert in_triples == {*sample_corpus.triples["subject"], *sample_corpus.triples["object"]} - {""}
    assert in_triples <= set(terms["name"])


def test_one_patent_has_terms_with_its_year_and_their_initials(corpus_from):
    corpus = corpus_from([{"abstract": MILK, "filing_date": "2019-05-01"}])
    cup = job.run(corpus, {}, job.Options()).tables["Term"].filter(name="teat cup")
    assert cup.select("technical", "patents", "mean_year", "initials").rows() == [(True, 1, 2019, "tc")]


def test_text_with_no_candidates_gives_no_terms(corpus_from):
    result = job.run(corpus_from([{"title": "Method and apparatus"}]), {}, job.Options())
    assert result.tables["Patent-MENTIONS-Term"].is_empty()
    assert result.notes[0].startswith("No phrase")


def test_no_text_is_a_plain_reason(corpus_from):
    with pytest.raises(CannotRun, match="No patent has text"):
        job.run(corpus_from([{"applicants": "Acme"}]), {}, job.Options())
