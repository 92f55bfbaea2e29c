import re
import runpy
from dataclasses import replace
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.errors import InputError
from patent_atlas.graph.cookbook.arguments import arguments
from patent_atlas.graph.cookbook.recipes import recipe, recipes, split_head
from patent_atlas.graph.database import Database
from patent_atlas.graph.indexes import create_indexes
from patent_atlas.graph.queries import read_query
from patent_atlas.graph.schema import NODES, PARTS, RELATIONSHIPS, properties_of
from patent_atlas.graph.server.connection import connect
from patent_atlas.graph.tables import conform, table_schema
from patent_atlas.graph.writer import Writer

GRAPH = runpy.run_path(str(Path(__file__).with_name("small_graph.py")))["GRAPH"]
DAY, LATER = date(2020, 5, 1), date(2021, 6, 1)

ANSWERS = [
    ("totals", {}, [[6, 7, 3, 2, 2019, 2023]]),
    ("totals", {"patents": ["P2", "P3"]}, [[2, 3, 2, 1, 2019, 2020]]),
    (
        "trend",
        {},
        [
            [2018, 0, False, None],
            [2019, 2, True, None],
            [2020, 1, True, -0.5],
            [2021, 1, True, 0],
            [2022, 1, True, 0],
            [2023, 1, False, None],
        ],
    ),
    ("origins", {}, [["US", 3, 0.5, 1], ["CN", 1, 0.167, 0], ["JP", 1, 0.167, 1], [None, 1, 0.167, 0]]),
    ("markets", {}, [["US", 4, 0.667, 1], ["CN", 2, 0.333, 0], ["EP", 1, 0.167, 1], ["JP", 1, 0.167, 0]]),
    ("status", {}, [["granted", 3, 0.5, 2020], ["pending", 2, 0.333, 2022.5], ["dead", 1, 0.167, 2019]]),
    (
        "leading-applicants",
        {"limit": "2"},
        [["Acme", 3, 2.5, 0.5, 2019, 2021], ["Brio", 2, 1.5, 0.333, 2019, 2020]],
    ),
    ("entering-applicants", {}, [["Cato", 2, 2022, 2023, 2021]]),
    ("entering-applicants", {"last_year": 2020}, []),
    ("leaving-applicants", {"last_year": 2020}, [["Acme", 2, 2019, 2019, 2020]]),
    ("leaving-applicants", {"first_year": 2020, "last_year": 2021}, [["Brio", 1, 2020, 2020, 2021]]),
    ("leaving-applicants", {}, [["Brio", 2, 2019, 2020, 2021]]),
    ("leaving-applicants", {"years": 1}, [["Acme", 3, 2019, 2021, 2022], ["Brio", 2, 2019, 2020, 2022]]),
    (
        "applicant-trend",
        {"limit": 1},
        [["Acme", 2018 + at, patents, 0 < at < 5] for at, patents in enumerate([0, 2, 0, 1, 0, 0])],
    ),
    ("co-filers", {}, [["Acme", "Brio", 1, 2019, 2019]]),
    ("owners", {}, [["Cato", 3, 1, 2, 0, 0], ["Brio", 2, 2, 0, 0, 0], ["Acme", 2, 1, 0, 1, 0]]),
    ("key-inventors", {}, [["Ida", 4, 2019, 2021, ["Acme", "Brio"]], ["Jon", 1, 2022, 2022, ["Cato"]]]),
    ("applicant-topics", {}, [["Acme", 2, "Pumps", 2, 0.667, 2], ["Acme", 1, "Cells", 1, 0.333, 0.5]]),
    ("applicant-topics", {"applicant": "acm"}, []),
    ("applicant-classes", {"applicant": "acme inc", "limit": 1}, [["Acme", "F04D", "Pumps", 3, 1, 1.5]]),
    (
        "applicant-citations",
        {},
        [["Cato", "Acme", 1, 2], ["Acme", "Brio", 1, 1], ["Brio", "Acme", 1, 1], ["Cato", "Brio", 1, 1]],
    ),
    ("classes", {"limit": 2}, [["CPC", "F04D", "Pumps", 4, 0.667], ["CPC", "H01M", "Cells", 4, 0.667]]),
    ("classes", {"scheme": "ipc"}, [["IPC", "G06F", None, 1, 0.167]]),
    ("main-groups", {}, [["CPC", "H01M8/00", "Fuel cells", 2], ["CPC", "F04D1/00", None, 1]]),
    ("main-groups", {"code": "f04d"}, [["CPC", "F04D1/00", None, 1]]),
    (
        "class-trend",
        {"limit": 1},
        [
            ["F04D", "Pumps", 2018 + at, *counts, 0 < at < 5]
            for at, counts in enumerate([(0, None), (2, 1), (0, 0), (1, 1), (1, 1), (0, 0)])
        ],
    ),
    ("converging-classes", {"least": 1}, [["F04D", "H01M", 0, 2, 0, 1, "Pumps", "Cells"]]),
    (
        "topics",
        {},
        [
            [1, "Cells", 4, 0.667, 2021.5, "pump cools cell", []],
            [2, "Pumps", 2, 0.333, 2019, "", ["valve", "pump"]],
        ],
    ),
    (
        "topic-trend",
        {"patents": "P1, P3"},
        [
            [1, "Cells", 2019, 0, 0, True],
            [1, "Cells", 2020, 1, 1, True],
            [2, "Pumps", 2019, 1, 1, True],
            [2, "Pumps", 2020, 0, 0, True],
        ],
    ),
    (
        "topic-classes",
        {"limit": 1},
        [[1, "Cells", "H01M", "Cells", 4, 1], [2, "Pumps", "F04D", "Pumps", 2, 1]],
    ),
    ("topic-applicants", {"limit": 1}, [[1, "Cells", "Cato", 2, 0.5], [2, "Pumps", "Acme", 2, 1]]),
    ("topic-patents", {"topic": 2, "limit": 1}, [["P2", 0.2, 2019, "Pump and gear", ["Acme", "Brio"]]]),
    ("terms", {}, [["cell", 4, None], ["pump", 3, None], ["valve", 2, None]]),
    # (1 - 1/3) / sqrt(0.6 * 0.4 * (1/2 + 1/3)) = 1.49
    ("rising-terms", {"least": 1}, [["cell", 1, 2, 0.3333, 1, 1.49]]),
    ("rising-terms", {"least": 1, "first_year": 2022}, []),
    ("fading-terms", {"least": 2}, [["valve", 2, 0, 0.6667, 0, -1.49], ["pump", 2, 1, 0.6667, 0.5, -0.37]]),
    ("bridging-terms", {}, [["pump", 0.5, 3, 2, ["flow", "power"]]]),
    ("term-neighbours", {"term": "Pump"}, [["pump", "cell", 1, 0.083], ["pump", "valve", 1, 0.167]]),
    (
        "term-clusters",
        {},
        [
            [2, "power", 5, "secondary", None, None, ["cell"]],
            [1, "flow", 4, "principal", None, None, ["valve", "pump"]],
        ],
    ),
    ("functions", {}, [["cool", "cell", 2]]),
    ("functions", {"patents": ["P2", "P3"]}, [["cool", "cell", 1]]),
    (
        "means-for-function",
        {"action": "Cool", "object": "cell"},
        [
            ["pump", 2, 2019, 2021, "P2", "S2"],
            ["gear pump", 1, 2019, 2019, "P1", "S1"],
            ["heatpump", 1, 2020, 2020, "P3", "S3"],
        ],
    ),
    ("means-for-function", {"action": "", "object": "电池"}, [["冷却板", 1, 2022, 2022, "P5", "S5"]]),
    ("means-for-function", {"action": "coo"}, []),
    (
        "component-functions",
        {"component": "pump"},
        [["pump", "cool", "cell", 2, "P2", "S2"], ["pump", "cool", "fuel cell", 1, "P1", "S1"]],
    ),
    ("component-functions", {"component": "GP"}, [["gear pump", "cool", "fuel cell", 1, "P1", "S1"]]),
    ("component-functions", {"component": "板"}, [["板", "冷却", "燃料电池", 1, "P5", "S5"]]),
    (
        "family",
        {"number": "Q2"},
        [["P2", "P2", "US", None, DAY, "pending"], ["P2", "Q2", "EP", None, LATER, "granted"]],
    ),
    (
        "patent-triples",
        {},
        [
            ["P1", "gear pump", "cool", "fuel cell", False, "function", "S1"],
            ["P1", "pump", "include", "valve", False, "structure", "S1"],
        ],
    ),
    (
        "similar-patents",
        {},
        [
            ["P1", "P2", 0.9, 2019, "Pump and gear", ["pump"]],
            ["P1", "P3", 0.5, 2020, "Cell H01M 8/04", ["valve"]],
        ],
    ),
    (
        "most-cited",
        {"least": 1, "limit": 2},
        [["P1", 2019, 3, 1.5, "Gear pumps", ["Acme"]], ["P3", 2020, 1, 1, "Cell H01M 8/04", ["Brio"]]],
    ),
    (
        "main-path",
        {},
        [
            [1, "P1", 2019, "Gear pumps", ["Acme"]],
            [2, "P3", 2020, "Cell H01M 8/04", ["Brio"]],
            [3, "P4", 2021, "Cooled cell", ["Acme"]],
        ],
    ),
    ("novel-patents", {"limit": 1}, [["P3", 2020, 90, 0.7, None, "Cell H01M 8/04"]]),
    (
        "lineages",
        {},
        [
            [1, None, 1, "Pumps", 2019, 2019, 2, 1, None],
            [1, None, 2, "Cooling", 2020, 2021, 1, 0.5, None],
            [1, None, 4, "Cells", 2022, 2023, 2, 1, None],
            [2, None, 3, "Valves", 2020, 2021, 1, 0.5, None],
        ],
    ),
    (
        "topic-ancestors",
        {},
        [
            [2, "Cooling", 2020, 2021, 1, 4, "Cells", 0.7, None],
            [1, "Pumps", 2019, 2019, 2, 2, "Cooling", 0.8, None],
        ],
    ),
    (
        "topic-descendants",
        {"period_topic": "cooling"},
        [[4, "Cells", 2022, 2023, 2, 2, "Cooling", 0.7, None]],
    ),
    ("topic-descendants", {"period_topic": 3}, []),
    ("stages", {}, [[1, "focus", 2019, 2023, "Few topics."]]),
    ("bursts", {"kind": "class"}, [["class", "H01M", *[None] * 6, 2]]),
    ("opportunities", {}, [[1, "emerging", 1, "cell", 2.5, 4, ["Cato", "Acme"], "It grows."]]),
    (
        "opportunity-evidence",
        {},
        [["cell", "P5", 2022, ["Cato"], "S5"], ["cell", "P3", 2020, ["Brio"], "S3"]],
    ),
    ("gaps", {}, [[1, "valve", "cool cell", 0.4, ["pump"], ["P4"]]]),
]


def index_as(database, language):
    """The server is shared, and an index keeps the analyzer that it was made with."""
    database.write("DROP INDEX patent_text IF EXISTS")
    for parts in PARTS.values():
        create_indexes(database, parts, language)


@pytest.fixture(scope="module")
def database(spare_server):
    address = spare_server.address()
    database = Database(connect(address), address.database)
    database.write("MATCH (n) DETACH DELETE n")
    parts, tables = [], {}
    for name, content in GRAPH.items():
        part = RELATIONSHIPS.get(name) or replace(NODES[name], properties=properties_of(name)[1:])
        if isinstance(content, str):
            content = "start end", [pair.split(">") for pair in content.split()]
        rows = [dict(zip(content[0].split(), row, strict=True)) for row in content[1]]
        parts.append(part)
        tables[name] = conform(part, pl.DataFrame(rows, schema=table_schema(part)))
    Writer(database).replace(parts, tables)
    index_as(database, "en")
    yield database
    database.close()


def ask(database, name, given):
    with read_query(database, recipe(name).cypher, arguments(recipe(name), given)) as answer:
        return list(answer.rows)


def found(database, words):
    return sorted(row[0] for row in ask(database, "search", {"words": words}))


@pytest.mark.parametrize(("name", "given", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_a_recipe_gives_its_exact_answer(database, name, given, expected):
    assert ask(database, name, given) == expected


def test_every_recipe_has_an_exact_answer():
    assert {name for name, _, expected in ANSWERS if expected} | {"search"} == set(recipes())


def test_the_list_of_patents_confines_every_count(database):
    everything = [row[0] for row in GRAPH["Patent"][1]]
    for name, values, expected in ANSWERS:
        if "patents" in recipe(name).parameters and "patents" not in values:
            assert ask(database, name, values | {"patents": everything}) == expected, name
            nothing = ask(database, name, values | {"patents": []})
            assert nothing == [] or not any(row[name == "trend"] for row in nothing), name


def test_a_file_declares_in_cypher_exactly_the_parameters_that_it_uses(database):
    maps = ", ".join(split_head(found.text)[1] or "{}" for found in recipes().values())
    [[declared]] = database.read(f"RETURN [{maps}]")
    for found, defaults in zip(recipes().values(), declared, strict=True):
        assert defaults == arguments(found, {})
        assert set(re.findall(r"\$(\w+)", found.cypher)) == set(defaults), found.name
        assert found.question.endswith("?")
        assert found.job in (None, *PARTS)


def test_search_takes_words_and_phrases_and_no_other_syntax(database):
    [[number, score, *rest]] = ask(database, "search", {"words": '"gear pump"'})
    assert [number, *rest] == ["P1", 2019, "Gear pumps", ["Acme"]]
    assert score > 0
    assert found(database, "the gear pump") == ["P1", "P2"]
    assert found(database, "H01M 8/04") == ["P3"]
    assert found(database, "cell -cooled") == ["P4"]
    assert found(database, "gear OR cell") == found(database, "*") == found(database, "") == []


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text('+-&|!(){}[]^"~*?:\\/ 一', max_size=8))
def test_no_punctuation_breaks_a_search(database, noise):
    assert set(found(database, f"{noise} cell {noise}")) <= {"P3", "P4"}


def test_search_finds_chinese(database):
    index_as(database, "zh")
    try:
        assert found(database, "储氢合金") == ["P5"]
        assert found(database, "储氢，合金") == found(database, "氢") == ["P5", "P6"]
    finally:
        index_as(database, "en")


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("leading-aplicants", {}, "Did you mean leading-applicants"),
        ("classes", {"limt": 1}, "no parameter 'limt'. Its parameters: scheme, limit, patents"),
        ("classes", {"limit": "many"}, "must be a whole number"),
        ("classes", {"limit": -1}, "0 or more"),
        ("classes", {"scheme": "USPC"}, "CPC or IPC"),
        ("classes", {"patents": 7}, "list of patent numbers"),
        ("main-groups", {"code": "pumps"}, "class code"),
        ("search", {"words": "word " * 101}, "up to 100 words"),
    ],
)
def test_a_wrong_name_or_parameter_is_explained(name, given, message):
    with pytest.raises(InputError, match=message):
        arguments(recipe(name), given)
