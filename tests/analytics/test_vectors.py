import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.codes import code_matrix, coded_originals, precision
from patent_atlas.analytics.vectors.evaluation import evaluate
from patent_atlas.analytics.vectors.job import Options, run
from patent_atlas.analytics.vectors.search import by_function, similar_to_patent, similar_to_text
from patent_atlas.errors import CannotRun, InputError
from patent_atlas.graph.schema.vectors import PARTS
from patent_atlas.ingest.embedding.encoder import DEFAULT_ENCODER, embed, passage
from patent_atlas.ingest.embedding.key_sentences import key_sentences
from patent_atlas.ingest.text.mining import mine
from patent_atlas.mined import Text
from patent_atlas.settings import Mining

SIMILAR = "Patent-SIMILAR_TO-Patent"
PUMP = {"title": "Water pump", "abstract": "An impeller moves water to a tank. A motor drives the impeller."}
LENS = {"title": "Zoom lens", "abstract": "A lens focuses light on a sensor. A ring shifts the lens."}
CHINESE = [
    {"title": "储氢合金", "abstract": "储氢合金包括镁和镍。合金吸收氢气。"},
    {"title": "镁基储氢材料", "abstract": "储氢材料包括镁粉。催化剂提高放氢速率。"},
    {"title": "播种机", "abstract": "播种机包括排种器。电机驱动排种器。"},
    {"title": "玉米播种装置", "abstract": "排种器输送种子。开沟器形成种沟。"},
]


@pytest.fixture(scope="module")
def farm(sample_corpus):
    """Half of the sample: enough for every method, and quick to train on."""
    kept = pl.col("number").is_in(sample_corpus.mined["number"][::2].implode())
    tables = {name: getattr(sample_corpus, name).filter(kept) for name in ("patents", "sentences", "triples")}
    return replace(sample_corpus, embeddings=sample_corpus.embeddings[::2], **tables)


@pytest.fixture(scope="module")
def result(farm):
    return run(farm, {}, Options())


@pytest.fixture(scope="module")
def functional(farm):
    return run(farm, {}, Options(method="sao2vec"))


def search(result, language="en", **fields):
    [mined] = mine([Text(**fields)], language, Mining())
    vector = embed([passage(mined, key_sentences(mined))], DEFAULT_ENCODER)[0] if language == "en" else None
    return similar_to_text(result, mined, vector)


def agreement(corpus, result):
    """Precision at 10 of the stored links against the main groups."""
    rows = dict(corpus.mined.select("number", "row").iter_rows())
    found = result.tables[SIMILAR]["end"].replace_strict(rows).to_numpy().reshape(len(rows), 10)
    codes = code_matrix(corpus, "main group")
    judged = coded_originals(codes, result.arrays["originals"])
    return precision(codes, judged, found[judged])


def test_tables_follow_the_schema(result):
    assert set(result.tables) == {part.name for part in PARTS}
    for part in PARTS:
        columns = result.tables[part.name].columns
        assert columns[-len(part.properties) :] == [each.name for each in part.properties]


def test_every_patent_has_a_unit_vector_and_ten_like_it(farm, result, functional):
    for each in result, functional:
        assert np.linalg.norm(each.arrays["vectors"], axis=1) == pytest.approx(1, abs=1e-4)
        assert each.tables[SIMILAR]["start"].value_counts()["count"].to_list() == [10] * len(farm.mined)
    assert agreement(farm, result) > 0.7
    assert agreement(farm, functional) > 0.5


def test_key_sentences_are_stored_as_written(farm, result):
    patents = result.tables["Patent"].join(farm.mined, on="number").filter(pl.col("abstract") != "")
    assert patents["key_sentences"].list.len().is_between(1, 4).all()
    assert all(each in text for text, key in patents["abstract", "key_sentences"].rows() for each in key)


def test_neighbours_stay_near_on_the_map(result):
    plane = result.arrays["map"]
    near = np.linalg.norm(plane - plane[result.arrays["neighbours"][:, 0]], axis=1)
    far = np.linalg.norm(plane - np.random.default_rng(0).permutation(plane), axis=1)
    assert np.abs(plane).max() == pytest.approx(1)
    assert 0 < np.median(near) < np.median(far) / 10


def test_codes_applicants_and_dates_shape_nothing(farm, result):
    bare = replace(
        farm,
        classes=farm.classes.clear(),
        applicants=farm.applicants.clear(),
        patents=farm.patents.with_columns(year=None, date=None),
    )
    assert np.array_equal(run(bare, {}, Options()).arrays["vectors"], result.arrays["vectors"])


def test_another_process_with_other_threads_and_hashes_agrees(farm, result, functional):
    script = (
        "import pickle, sys; from patent_atlas.analytics.vectors.job import Options, run;"
        "corpus = pickle.load(sys.stdin.buffer);"
        "pickle.dump([run(corpus, {}, Options(each)) for each in ('blend', 'sao2vec')], sys.stdout.buffer)"
    )
    changed = {"PYTHONHASHSEED": "7", "OPENBLAS_NUM_THREADS": "3", "POLARS_MAX_THREADS": "3"}
    command, given = [sys.executable, "-c", script], pickle.dumps(farm)
    again = pickle.loads(subprocess.check_output(command, input=given, env=os.environ | changed))
    for ours, theirs in zip((result, functional), again, strict=True):
        assert all(table.equals(theirs.tables[name]) for name, table in ours.tables.items())
        assert all(np.array_equal(array, theirs.arrays[name]) for name, array in ours.arrays.items())


def test_an_abstract_is_listed_once_and_never_beside_its_twin(corpus_from):
    corpus = corpus_from(
        [PUMP, LENS, {"title": "Lamp", "abstract": "A diode emits light."}, {"title": "Fan"}]
    )
    twins = pl.Series(["One text.", "ONE  text", "", ""])
    corpus = replace(corpus, patents=corpus.patents.with_columns(abstract=twins))
    a, b, c, d = corpus.mined["number"]
    links = run(corpus, {}, Options()).tables[SIMILAR]
    assert set(links["start", "end"].rows()) == {
        (a, c),
        (a, d),
        (b, c),
        (b, d),
        (c, a),
        (c, d),
        (d, a),
        (d, c),
    }


@pytest.mark.parametrize("method", ["blend", "sao2vec"])
@pytest.mark.parametrize(
    "rows", [[PUMP], [PUMP] * 10, [PUMP, LENS], [{"title": "Pump"}], [PUMP, {"title": "The"}], CHINESE[:1]]
)
def test_tiny_atlases_get_vectors_and_places(corpus_from, rows, method):
    corpus = corpus_from(rows)
    found = run(corpus, {}, Options(method=method, projection=True))
    assert np.linalg.norm(found.arrays["vectors"], axis=1) == pytest.approx(1, abs=1e-4)
    assert np.isfinite(found.tables["Patent"]["x", "y"].to_numpy()).all()
    assert len(found.tables["Patent"]) == len(corpus.mined)
    assert "No projection was learned" in found.notes[1]
    assert search(found, corpus.language, **rows[0]).patents["number"][0] == corpus.mined["number"][0]


def test_an_atlas_without_text_says_so(corpus_from):
    with pytest.raises(CannotRun, match="No patent has text"):
        run(corpus_from([{"cpc": "A01B1/00"}]), {}, Options())


def test_chinese_needs_no_encoder(corpus_from):
    corpus = corpus_from(CHINESE)
    numbers, found = corpus.mined["number"].to_list(), run(corpus, {}, Options())
    assert corpus.embeddings is None
    assert found.arrays["neighbours"][:, 0].tolist() == [1, 0, 3, 2]
    assert search(found, "zh", abstract="用于玉米的播种设备").patents["number"][0] == numbers[3]
    with pytest.raises(InputError, match="no word to search"):
        search(found, "zh", abstract="蝴蝶")


def test_a_patents_own_text_finds_it_and_its_place(farm, result):
    number, title, abstract, x, y = (
        farm.mined.join(result.tables["Patent"], on="number")["number", "title", "abstract", "x", "y"]
    ).row(17)
    hits = search(result, title=title, abstract=abstract)
    assert hits.patents["number"][0] == number
    assert hits.patents["score"].is_sorted(descending=True)
    assert hits.place == pytest.approx((x, y), abs=0.05)


@pytest.mark.parametrize("fixture", ["result", "functional"])
def test_an_idea_in_plain_words_finds_its_subject(farm, request, fixture):
    hits = search(request.getfixturevalue(fixture), abstract="A robot arm attaches teat cups to a cow.")
    found = hits.patents.join(farm.mined, on="number")
    assert found["abstract"].str.contains("(?i)teat|milk").sum() >= 8


def test_search_by_patent_agrees_with_the_stored_links(farm, result):
    number = farm.mined["number"][5]
    stored = result.tables[SIMILAR].filter(start=number)
    assert set(similar_to_patent(result, number).patents["number"]) == set(stored["end"])
    with pytest.raises(InputError, match="US1 has no vector"):
        similar_to_patent(result, "US1")


def test_search_by_function_is_the_same_whichever_method_built_the_atlas(farm, result, functional):
    number = farm.mined["number"][5]
    trained = similar_to_patent(by_function(farm, result), number)
    assert trained.patents.equals(similar_to_patent(functional, number).patents)
    assert not trained.patents.equals(similar_to_patent(result, number).patents)


def test_a_projection_is_used_only_when_held_out_patents_gain(farm, result):
    # The codes follow a faint direction that is planted in the encoder's vectors, and not the subjects.
    odd = np.arange(len(farm.mined)) % 2 == 1
    planted = unit_rows(farm.embeddings)
    planted[:, 0] += np.where(odd, 0.15, -0.15)
    classes = farm.mined.select("number", code=pl.Series(np.where(odd, "G05B1/00", "A01B1/00")))
    corpus = replace(farm, classes=classes, embeddings=planted)
    learned = run(corpus, {}, Options(projection=True))
    assert "A projection learned" in learned.notes[1]
    assert agreement(corpus, learned) > agreement(corpus, run(corpus, {}, Options())) + 0.1
    one_code = farm.classes.with_columns(code=pl.lit("A01B1/00"))
    unlearnable = run(replace(farm, classes=one_code), {}, Options(projection=True))
    assert "not used" in unlearnable.notes[1]
    assert np.array_equal(unlearnable.arrays["vectors"], result.arrays["vectors"])


def test_evaluation_sets_each_method_against_chance(farm, result):
    searches, clusters = evaluate(farm, {}).values()
    found = dict(searches["method", "main_group"].rows())
    assert found["blend"] == pytest.approx(agreement(farm, result), abs=0.02)
    assert found["SAO2Vec"] > found["SAO frequency"]
    accuracy = dict(clusters["method", "main_group"].rows())
    assert accuracy["blend"] > accuracy["chance"] + 0.1
    with pytest.raises(CannotRun, match="class code, not 0"):
        evaluate(replace(farm, classes=farm.classes.clear()), {})


@pytest.mark.corpus
def test_similar_patents_agree_with_examiners(corpus_from, shared_data):
    corpus = corpus_from(shared_data / "plain" / "gpu.csv")
    assert agreement(corpus, run(corpus, {}, Options())) >= 0.66
