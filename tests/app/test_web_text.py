import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.app.web.highlight import Span, best_sentence, finder, marked, shortened, triple_spans


@pytest.mark.parametrize(
    ("names", "text", "found"),
    [
        (["battery", "battery pack"], "Two Battery-Packs hold batteries.", ["Battery-Packs", "batteries"]),
        (["real-time map", "ray"], "An array gives real time maps.", ["real time maps"]),
        (["储氢合金", "lani5"], "一种LaNi5型储氢合金粉", ["LaNi5", "储氢合金"]),
        (["c++ (api", "", " - "], "The C++ (API) call", ["C++ (API"]),
        (["散热\u3000"], "一种散热器", ["散热"]),
        ([], "Anything", []),
    ],
)
def test_terms_are_found_as_they_were_written(names, text, found):
    assert finder(names).findall(text) == found


def test_a_triple_is_marked_around_its_verb():
    text = "A pump is known. The valve is open, and the pumps are driving the valve."
    spans = triple_spans(text, text[17:], "pump", "drive", "relief valve")
    assert [(text[start:end], start, style) for start, end, style in spans] == [
        ("driving", 54, "action"),
        ("pumps", 44, "role"),
        ("valve", 66, "role"),
    ]


def test_the_evidence_is_the_sentence_with_most_terms():
    abstract = "A nozzle is 2.5 mm wide. The boom carries the nozzle. A boom folds."
    assert best_sentence(["", abstract], finder(["nozzle", "boom"])) == "The boom carries the nozzle."
    assert best_sentence(["合金很轻。罐体储存氢气。"], finder(["氢气"])) == "罐体储存氢气。"
    assert best_sentence([abstract], finder(["wheel"])) is None


def test_a_long_claim_is_cut_around_its_term():
    short = shortened(f"{'word ' * 300}nozzle{' word' * 300}", finder(["nozzle"]))
    assert "nozzle" in short and len(short) < 450


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("<>&\"'ab 氢", min_size=1), st.data())
def test_marking_adds_only_its_own_tags(text, data):
    at = st.integers(0, len(text))
    spans = data.draw(st.lists(st.builds(Span, at, at, st.sampled_from(["term", "lit", "role"]))))
    bare = re.sub(r'</?mark>|<span class="atlas-\w+">|</span>', "", marked(text, spans))
    assert "<" not in bare and unescape(bare) == text
