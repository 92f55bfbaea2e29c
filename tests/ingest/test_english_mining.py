import json
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from patent_atlas.downloads import spacy_model
from patent_atlas.errors import InputError
from patent_atlas.ingest.text.english.network import Network
from patent_atlas.ingest.text.english.segments import LONGEST_CLAUSE
from patent_atlas.ingest.text.english.tagger import UNUSED
from patent_atlas.ingest.text.mining import mine
from patent_atlas.mined import Text
from patent_atlas.progress import silent
from patent_atlas.settings import Mining


def mined(**fields):
    return mine([Text(**fields)], "en", Mining())[0]


def test_sentences_keep_their_field_and_wording():
    found = mined(
        title="Weeding robot",
        abstract="It moves at approx. 2.5 m/s, e.g. Between rows (see Fig. 2). A hoe cuts weeds.",
        claims="1. A robot with a hoe.\n2. The robot of claim 1, with a lamp.",
    )
    assert [(sentence.field, sentence.text) for sentence in found.sentences] == [
        ("title", "Weeding robot"),
        ("abstract", "It moves at approx. 2.5 m/s, e.g. Between rows (see Fig. 2)."),
        ("abstract", "A hoe cuts weeds."),
        ("claims", "A robot with a hoe."),
    ]


def test_words_nouns_and_nested_terms():
    [sentence] = mined(
        abstract="In one embodiment, the first solid oxide fuel cells heat the barns."
    ).sentences
    assert sentence.words == ["solid", "oxide", "fuel", "cell", "heat", "barn"]
    assert sentence.nouns == ["oxide", "fuel", "cell", "barn"]
    assert sorted(sentence.terms) == [
        "barn",
        "fuel cell",
        "oxide fuel",
        "oxide fuel cell",
        "solid oxide",
        "solid oxide fuel",
        "solid oxide fuel cell",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has two fast graphics processing units (GPUs).", [("gpu", "graphics processing unit")]),
        ("A light detection and ranging (LiDAR) unit scans.", [("lidar", "light detection and ranging")]),
        ("A roof holds a photovoltaic (PV) panel.", [("pv", "photovoltaic")]),
        ("The pump (12) and the valve (XY) are made of steel (II).", []),
    ],
)
def test_acronyms(text, expected):
    assert mined(abstract=text).acronyms == expected


def test_a_long_claim_is_stored_clause_by_clause_and_keeps_its_subject():
    parts = [f"a valve{n}x mounted on the frame and configured to release water" for n in range(800)]
    claims = f"1. A sprayer comprising: {'; '.join(parts)}."
    found = mined(claims=claims).sentences
    assert len(claims) > 50_000 > 0.9 * sum(len(sentence.text) for sentence in found)
    assert all(sentence.text in claims and len(sentence.text) <= LONGEST_CLAUSE for sentence in found)
    assert [(t.subject, t.action, t.object) for t in found[-1].triples] == [
        ("sprayer", "comprise", "valve799x"),
        ("valve799x", "mount on", "frame"),
        ("valve799x", "release", "water"),
    ]


def test_coordination_cannot_multiply_triples_without_bound():
    names = " and ".join(f"a gear{n}x" for n in range(300))
    found = mined(abstract=f"{names} drive {names}.")
    assert 300 <= sum(len(sentence.triples) for sentence in found.sentences) <= 3000


VOCABULARY = (
    "a|the|said|each|of|and|or|,|;|:|.|which|that|wherein|is|be|not|to|for|by|on|between|it|pump|valves|first|"
    "comprising|having|using|mounted|configured|controls|may|cool|parallel|portion|(|)|12|'s|A-|GPUs|水|\n|such as"
)
PROSE = st.lists(st.sampled_from(VOCABULARY.split("|")), max_size=25).map(" ".join) | st.text(max_size=30)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.builds(Text, PROSE, PROSE, PROSE), min_size=1, max_size=3))
def test_any_text_is_mined_the_same_alone_and_in_a_batch(texts):
    together = mine(texts, "en", Mining())
    assert together == [mine([text], "en", Mining())[0] for text in texts]
    for text, found in zip(texts, together, strict=True):
        for sentence in found.sentences:
            assert sentence.text and sentence.text in getattr(text, sentence.field)
            assert all(triple.action and triple.object for triple in sentence.triples)


def test_the_network_scores_as_spacy_does_whatever_it_embedded_before():
    nlp = spacy.load(spacy_model(Mining().parser, silent), exclude=UNUSED)
    words = ["A", "sprayer", "meters", "liquid", "through", "nozzles", "."]

    def scores(*batches):
        network = Network(nlp.vocab, nlp.get_pipe("tok2vec").model, nlp.get_pipe("tagger").model)
        for batch in batches:
            network.embed(batch)
        return network.scores(words)

    theirs = nlp.get_pipe("tagger").model.predict([nlp.get_pipe("tok2vec")(Doc(nlp.vocab, words=words))])[0]
    np.testing.assert_allclose(scores(words), theirs, atol=1e-3)
    np.testing.assert_array_equal(scores(words), scores(words[:1], [*words, *map(str, range(40))]))


def test_a_model_without_a_tagger_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="Set `parser`"):
        mine([Text("A pump")], "en", Mining(parser=str(tmp_path)))


@pytest.mark.corpus
def test_triples_match_the_pairs_that_people_linked(shared_data, tmp_path):
    patents = pl.read_csv(shared_data / "gold" / "tfh-patents.csv")
    found = mine([Text(abstract=abstract) for abstract in patents["abstract"]], "en", Mining())
    rows = [
        (number, triple.subject or None, triple.action, triple.object)
        for number, text in zip(patents["number"], found, strict=True)
        for sentence in text.sentences
        for triple in sentence.triples
    ]
    table = tmp_path / "triples.csv"
    pl.DataFrame(rows, schema=["number", "subject", "action", "object"], orient="row").write_csv(table)
    scorer = [
        sys.executable,
        shared_data.parent / "score.py",
        "triples",
        shared_data / "gold" / "tfh-relations.csv",
    ]
    score = json.loads(subprocess.run([*scorer, table], capture_output=True, check=True).stdout)
    assert score["f1"] >= 0.55 and score["precision"] >= 0.60 and score["direction"] >= 0.95, score
    sentences = [sentence for text in found for sentence in text.sentences]
    assert sum(bool(sentence.triples) for sentence in sentences) >= 0.9 * len(sentences)
