import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.ingest.vocabulary.names import canonical_names


def table(counts, acronyms=(), thesaurus=None, language="en"):
    counts = counts if isinstance(counts, dict) else dict.fromkeys(counts, 1)
    phrases = pl.DataFrame({"phrase": list(counts), "count": list(counts.values())})
    defined = pl.DataFrame(list(acronyms), ["acronym", "expansion", "count"], orient="row")
    return canonical_names(phrases, defined, thesaurus or {}, language)


def names(*args, **kwargs):
    return dict(table(*args, **kwargs).select("phrase", "name").rows())


@pytest.mark.parametrize(
    "variants",
    [
        ("data set", "dataset", "data-sets"),
        ("battery", "batteries"),
        ("cache", "caches"),
        ("bus bar", "busbars"),
        ("data bus", "data buses"),
        ("weight matrix", "weight matrices"),
        ("graphics card", "graphic card"),
        ("lithium-ion cell", "lithium–ion cells"),
    ],
)
def test_variants_take_the_commonest_spelling(variants):
    assert set(names(dict.fromkeys(variants, 1) | {variants[0]: 5}).values()) == {variants[0]}


def test_different_words_stay_apart():
    phrases = ["plan", "plane", "base", "bass", "gps", "gp", "los", "loss"]
    assert names(phrases) == {phrase: phrase for phrase in phrases}


def test_an_acronym_is_its_expansion_alone_and_inside_phrases():
    found = names(
        {"pv": 9, "pv module": 2, "photovoltaic module": 3, "dc-dc converter": 4, "ugvs": 1},
        [("pv", "photovoltaic", 2), ("dc", "direct current", 1), ("ugv", "unmanned ground vehicle", 1)],
    )
    assert found == {
        "pv": "photovoltaic",
        "pv module": "photovoltaic module",
        "photovoltaic module": "photovoltaic module",
        "dc-dc converter": "dc-dc converter",
        "ugvs": "unmanned ground vehicle",
    }


def test_an_expansion_may_hold_another_acronym():
    acronyms = [("uav", "unmanned aerial vehicle", 1), ("suav", "small uav", 1)]
    found = names({"suav": 9, "small uav": 2, "small unmanned aerial vehicle": 1}, acronyms)
    assert list(found.values()) == ["small uav"] * 3


def test_an_acronym_needs_one_clear_meaning():
    meanings = [("pcm", "phase change material", 3), ("pcm", "pulse code modulation", 2)]
    assert names(["pcm"], meanings) == {"pcm": "pcm"}
    assert names(["pcm"], [*meanings, ("pcm", "phase-change materials", 4)])["pcm"].startswith("phase")


def test_one_definition_does_not_rename_an_ordinary_word():
    assert names({"map": 200}, [("map", "manifold air pressure", 1)]) == {"map": "map"}


def test_a_latin_acronym_in_chinese():
    found = names({"mof材料": 1, "金属有机框架材料": 2}, [("mof", "金属有机框架", 1)], language="zh")
    assert set(found.values()) == {"金属有机框架材料"}


def test_the_thesaurus_merges_renames_and_drops_whatever_the_spelling():
    found = names(
        ["uav", "drone", "spray nozzle", "nozzle", "crop row"],
        [("uav", "unmanned aerial vehicle", 1)],
        {"uavs": "Drones", "spray-nozzles": "", "crop row": "Plant row"},
    )
    assert found == {
        "uav": "drone",
        "drone": "drone",
        "spray nozzle": None,
        "nozzle": "nozzle",
        "crop row": "Plant row",
    }


def test_the_thesaurus_can_prefer_the_acronym():
    found = names(["uav", "air vehicle"], [("uav", "unmanned aerial vehicle", 1)], {"air vehicle": "UAV"})
    assert set(found.values()) == {"UAV"}


def test_chains_and_loops_through_variants_end_in_one_name():
    assert set(names(["hoe", "tine", "share"], [], {"hoe": "tines", "tine": "share"}).values()) == {"share"}
    assert len(set(names(["hoe", "tine"], [], {"hoe": "tines", "tine": "hoes"}).values())) == 1


def test_naming_a_drafting_phrase_after_itself_makes_it_a_term():
    assert table(["second harmonic"])["drafting"].item()
    assert not table(["second harmonic"], [], {"second harmonic": "second harmonic"})["drafting"].item()


@pytest.mark.parametrize(
    ("language", "drafting", "technical"),
    [
        (
            "en",
            ["method", "computer program products", "non-transitory computer-readable media", "first arm"],
            ["finite element method", "cooling system", "firstborn calf", "reclaimed water"],
        ),
        ("zh", ["技术领域", "制备方法", "合金制备方法", "第一阀门"], ["储氢合金", "冷却装置"]),
    ],
)
def test_drafting_language(language, drafting, technical):
    found = table(drafting + technical, language=language)
    assert set(found.filter("drafting")["phrase"]) == set(drafting)


def test_no_phrases():
    assert table([], thesaurus={"a": "b"}).columns == ["phrase", "name", "drafting"]


PHRASES = st.text("abs -氢$*", max_size=6)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(PHRASES, st.integers(1, 3)), st.dictionaries(PHRASES, PHRASES, max_size=4))
def test_each_phrase_gets_one_name_whatever_the_order(counts, thesaurus):
    acronyms = [("ab", "aaa bbb", 1)]
    found = table(counts, acronyms, thesaurus)
    assert found["phrase"].to_list() == sorted(counts)
    assert found.equals(table(dict(reversed(counts.items())), acronyms, dict(reversed(thesaurus.items()))))


def test_an_element_symbol_is_no_acronym_among_other_symbols():
    defined = [("co", "carbon monoxide", 5)]
    assert names(["co", "carbon monoxide"], defined)["co"] == "carbon monoxide"
    assert names(["co", "carbon monoxide", "ni", "fe", "mn", "al"], defined)["co"] == "co"
