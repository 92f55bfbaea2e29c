import os
import shutil
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

from patent_atlas.downloads import cache_dir
from patent_atlas.errors import InputError
from patent_atlas.ingest.embedding.encoder import DEFAULT_ENCODER, embed, encoder_name, fetch_encoder, passage
from patent_atlas.ingest.embedding.key_sentences import key_sentences, text_rank
from patent_atlas.mined import MinedText, Sentence
from patent_atlas.settings import Mining


def text(**fields):
    sentences = [
        Sentence(field, line, line.lower().split(), [], [], [])
        for field, lines in fields.items()
        for line in lines
    ]
    return MinedText(sentences, [])


def test_key_sentences_leave_out_what_is_off_the_subject():
    abstract = [
        "seed drill opens furrow",
        "figures show examples",
        "drill meters seed",
        "other uses exist",
        "wheel closes furrow over seed",
        "hopper feeds seed drill",
    ]
    assert key_sentences(text(title=["seed drill"], abstract=abstract)) == [1, 3, 5, 6]


def test_among_unrelated_sentences_the_early_and_the_title_like_win():
    abstract = ["one", "two", "three", "four", "five", "pump"]
    assert key_sentences(text(title=["valve"], abstract=abstract)) == [1, 2, 3, 4]
    assert key_sentences(text(title=["pump"], abstract=abstract)) == [1, 2, 3, 6]


def test_text_rank_is_the_pagerank_of_the_papers_matrix():
    cosine, prior = {(0, 1): 0.5, (1, 0): 0.5}, [(0 + 1) / 2, (0 + 2 / 3) / 2, (1 + 1 / 3) / 2]
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        (j, i, cosine.get((i, j), 0) + prior[i]) for i in range(3) for j in range(3) if i != j
    )
    expected = nx.pagerank(graph, alpha=0.85, tol=1e-10)
    found = text_rank([["a", "b"], ["b", "c"], ["d"]], ["d"])
    assert found / 3 == pytest.approx([expected[node] for node in range(3)])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"title": ["pump"], "abstract": ["a", "b"], "claims": ["c"]}, [1, 2]),
        ({"title": ["pump"], "claims": ["c"]}, [1]),
        ({"title": ["pump"]}, [0]),
        ({}, []),
    ],
)
def test_a_short_abstract_is_kept_whole_and_other_fields_stand_in(fields, expected):
    assert key_sentences(text(**fields)) == expected


def test_the_passage_is_the_title_then_each_word_once_with_key_sentences_first():
    mined = text(title=["Seed drill"], abstract=["hopper holds seed", "wheel meters seed"], claims=["frame"])
    assert passage(mined, [2]) == "Seed drill. wheel meters seed hopper holds"


def test_chinese_has_an_encoder_only_when_one_is_set():
    assert encoder_name("en", Mining()) == DEFAULT_ENCODER
    assert encoder_name("zh", Mining()) is None
    assert encoder_name("zh", Mining(encoder="own/model")) == "own/model"


def test_like_texts_are_near_and_a_vector_ignores_its_batch():
    texts = [
        "A pump moves water.",
        "Liquid is conveyed by an impeller.",
        "A compiler optimises loops. " * 500,
    ]
    vectors = embed(texts, DEFAULT_ENCODER).astype(float)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-2)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert (embed(texts[1:2], DEFAULT_ENCODER)[0] == vectors[1]).all()


def test_embedding_leaves_no_telemetry_files(tmp_path):
    fetch_encoder(DEFAULT_ENCODER)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment |= {"HOME": str(tmp_path), "PATENT_ATLAS_CACHE": str(cache_dir())}
    environment.pop("CI", None)
    code = f"from patent_atlas.ingest.embedding.encoder import embed; embed(['pump'], {DEFAULT_ENCODER!r})"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_serves_as_the_encoder(tmp_path):
    tokenizer, model = fetch_encoder(DEFAULT_ENCODER)
    shutil.copy(tokenizer, tmp_path)
    shutil.copy(model, tmp_path / "model.onnx")
    assert (embed(["pump"], str(tmp_path)) == embed(["pump"], DEFAULT_ENCODER)).all()


def test_a_folder_without_a_working_model_is_named_in_the_error(tmp_path):
    shutil.copy(fetch_encoder(DEFAULT_ENCODER)[0], tmp_path)
    with pytest.raises(InputError, match=r"holds onnx/model_quantized\.onnx or"):
        embed(["pump"], str(tmp_path))
    (tmp_path / "model.onnx").write_text("not a model")
    with pytest.raises(InputError, match="can't be run as a sentence encoder"):
        embed(["pump"], str(tmp_path))
