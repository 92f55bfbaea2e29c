from datetime import date

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from patent_atlas.errors import ServerError
from patent_atlas.graph.schema import NODES, PARTS, RELATIONSHIPS, Annotation
from patent_atlas.graph.tables import conform, read_table, table_schema
from patent_atlas.graph.writer import Writer

PATENT, TOPIC, CITES = NODES["Patent"], NODES["Topic"], RELATIONSHIPS["Patent-CITES-Patent"]
PLACE = next(part for part in PARTS["vectors"] if isinstance(part, Annotation))


def table(part, rows):
    return conform(part, pl.DataFrame(rows, schema=table_schema(part)))


def write(database, *contents):
    tables = {part.name: table(part, rows) for part, rows in contents}
    Writer(database).replace([part for part, _ in contents], tables)


def patents(*numbers):
    return PATENT, [{"number": number} for number in numbers]


KEYS = st.sampled_from(["A", "B", "C", "储", "'}) DETACH DELETE n //"])
STATES = st.tuples(
    st.dictionaries(
        KEYS, st.tuples(st.none() | st.text("a`$", max_size=3), st.none() | st.dates(date(1900, 1, 1)))
    ),
    st.dictionaries(st.tuples(KEYS, KEYS), st.booleans()),
)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(STATES)
def test_the_graph_equals_the_last_tables_whatever_it_held_before(empty_database, state):
    nodes = [{"number": number, "title": title, "date": day} for number, (title, day) in state[0].items()]
    links = [
        {"start": a, "end": b, "self": own} for (a, b), own in state[1].items() if {a, b} <= set(state[0])
    ]
    write(empty_database, (PATENT, nodes), (CITES, links))
    assert_frame_equal(read_table(empty_database, PATENT), table(PATENT, nodes))
    assert_frame_equal(read_table(empty_database, CITES), table(CITES, links))
    assert empty_database.read("RETURN COUNT { () }, COUNT { ()-->() }") == [[len(nodes), len(links)]]


@pytest.mark.parametrize(
    "addition",
    ["SET p.note = 'key'", "SET p:Watched", "CREATE (p)<-[:ABOUT]-(:Memo)", "CREATE (p)-[:CITES]->(p)"],
)
def test_a_node_with_an_analysts_addition_is_retired_and_revived(empty_database, addition):
    whole = "MATCH (n {number: 'A'}) RETURN elementId(n), properties(n), size(labels(n)), COUNT { (n)--() }"
    contents = patents("A", "B"), (CITES, [{"start": "A", "end": "B"}])
    write(empty_database, *contents)
    empty_database.write(f"MATCH (p:Patent {{number: 'A'}}) {addition}")
    before = empty_database.read(whole)

    write(empty_database, patents(), (CITES, []))
    assert empty_database.read(
        "MATCH (n) WHERE n.number IS NOT NULL RETURN n.number, n:Retired, n:Patent"
    ) == [["A", True, False]]
    write(empty_database, *contents)
    assert empty_database.read(whole) == before
    assert empty_database.read("RETURN COUNT { (:Retired) }, COUNT { (:Patent) }") == [[0, 2]]


def test_an_analysts_property_on_our_relationship_outlives_it(empty_database):
    write(empty_database, patents("A", "B"), (CITES, [{"start": "A", "end": "B", "self": False}]))
    empty_database.write("MATCH ()-[r:CITES]->() SET r.note = 'checked'")
    write(empty_database, patents("A", "B"), (CITES, [{"start": "A", "end": "B", "self": True}]))
    assert empty_database.read("MATCH ()-[r]->() RETURN type(r), r.note, r.self") == [
        ["CITES", "checked", True]
    ]
    write(empty_database, patents("A", "B"), (CITES, []))
    assert empty_database.read("MATCH ()-[r]->() RETURN type(r), r.note") == [["RETIRED", "checked"]]


def test_a_note_on_a_topic_does_not_pass_to_the_topic_that_takes_its_number(empty_database):
    write(empty_database, (TOPIC, [{"id": 1, "name": "Pump", "size": 9}]))
    empty_database.write("MATCH (t:Topic) SET t.note = 'ours'")
    write(empty_database, (TOPIC, [{"id": 1, "name": "Pumps", "size": 9}]))
    write(empty_database, (TOPIC, [{"id": 1, "name": "Valves", "size": 7}]))
    assert empty_database.read("MATCH (t) RETURN t.name, labels(t), t.note ORDER BY t.name") == [
        ["Pumps", ["Retired"], "ours"],
        ["Valves", ["Topic"], None],
    ]


def test_a_second_run_leaves_no_stale_property(empty_database):
    write(empty_database, patents("A", "B"))
    write(empty_database, (PLACE, [{"number": "A", "x": 1.0}, {"number": "B", "x": 2.0}]))
    write(empty_database, (PLACE, [{"number": "B", "y": 3.0}]))
    assert empty_database.read("MATCH (p) RETURN p.x, p.y ORDER BY p.number") == [[None, None], [None, 3.0]]


def test_an_analysts_own_node_is_neither_deleted_nor_taken_over(empty_database):
    empty_database.write("CREATE (:Topic {id: 99, name: 'Mine'}), (:Topic {id: 'mine'})")
    write(empty_database, (TOPIC, [{"id": 1, "name": "Pumps"}]))
    with pytest.raises(ServerError, match="Topic node whose id is 99"):
        write(empty_database, (TOPIC, [{"id": 99, "name": "Valves"}]))
    assert empty_database.read("MATCH (t:Topic {id: 99}) RETURN properties(t)") == [
        [{"id": 99, "name": "Mine"}]
    ]
