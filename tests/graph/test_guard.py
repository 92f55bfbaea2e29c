from datetime import date
from itertools import islice

import pytest

from patent_atlas.errors import QueryError
from patent_atlas.graph import guard
from patent_atlas.graph.queries import read_query, write_query
from patent_atlas.graph.values import as_json, as_text


def rows(database, cypher, parameters=None, **limits):
    with read_query(database, cypher, parameters or {}, **limits) as answer:
        return list(answer.rows)


@pytest.mark.parametrize(
    ("cypher", "reason"),
    [
        ("CREATE (:Note)", "could change"),
        ("MATCH (n) DETACH DELETE n", "could change"),
        ("PROFILE CREATE (:Note)", "could change"),
        ("CALL () { CREATE (:Note) } RETURN 1", "could change"),
        ("CREATE INDEX FOR (n:Note) ON n.text", "could change"),
        ("LOAD CSV FROM $file AS row RETURN row", "LOAD CSV"),
        ("RETURN COUNT { load /* aside */ csv FROM $file AS row RETURN row }", "LOAD CSV"),
        ("SHOW TRANSACTIONS", "SHOW"),
        ("SHOW USERS", "refused"),
        ("TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "TERMINATE"),
        ("CALL dbms.listConfig()", "procedure dbms.listConfig"),
        ("CALL `db`.`clearQueryCaches`()", "procedure db.clearQueryCaches"),
    ],
)
def test_what_does_more_than_read_is_refused(empty_database, tmp_path, cypher, reason):
    (file := tmp_path / "mine.csv").write_text("a,b\n")
    with pytest.raises(QueryError, match=reason):
        rows(empty_database, cypher, {"file": file.as_uri()})
    assert rows(empty_database, "MATCH (n) RETURN count(n)") == [[0]]


def test_a_function_outside_the_listed_namespaces_is_refused(empty_database, monkeypatch):
    """The server has no plugin, so one of Cypher's own namespaces is taken off the list."""
    monkeypatch.setattr(guard, "FUNCTION_NAMESPACES", guard.FUNCTION_NAMESPACES - {"date"})
    for cypher in (
        "RETURN `date`.truncate('year', $day)",
        "MATCH (n) WHERE n.x = date.truncate('year', $day) RETURN 1",
    ):
        with pytest.raises(QueryError, match=r"function date\.truncate"):
            rows(empty_database, cypher, {"day": date(2020, 5, 1)})


def test_words_in_strings_and_comments_are_not_judged(empty_database):
    cypher = "RETURN 'CREATE apoc.load.json(1)' AS set, date.truncate('year', date('2020-05-01')); // DELETE"
    assert rows(empty_database, cypher) == [["CREATE apoc.load.json(1)", date(2020, 1, 1)]]
    assert rows(empty_database, "CALL db.labels() YIELD label RETURN count(*) >= 0") == [[True]]


def test_the_row_limit_is_an_error_and_never_a_silent_cut(empty_database):
    assert len(rows(empty_database, "UNWIND range(1, 5) AS n RETURN n", most_rows=5)) == 5
    with pytest.raises(QueryError, match="more than 5 rows"):
        rows(empty_database, "UNWIND range(1, 6) AS n RETURN n", most_rows=5)


def test_an_endless_query_is_stopped(empty_database):
    with pytest.raises(QueryError, match=r"limit of 0\.2 seconds"):
        rows(
            empty_database,
            "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(b)",
            seconds=0.2,
        )


def test_rows_stream_and_the_rest_is_never_computed(empty_database):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b"
    with read_query(empty_database, endless, {}) as answer:
        assert list(islice(answer.rows, 2)) == [[1], [2]]


@pytest.mark.parametrize(
    ("cypher", "parameters", "message"),
    [
        ("MATCH (n)\nRETRUN n", {}, r"line 2, column 1\)"),
        ("RETURN $absent", {}, "absent.*--param"),
        ("RETURN 1; RETURN 2", {}, "one statement"),
        ("UNWIND [1, 0] AS n RETURN 1 / n", {}, "by zero"),
        ("RETURN $thing", {"thing": object()}, "can't be sent"),
        ("RETURN $huge", {"huge": 2**70}, "can't be sent"),
        (" ", {}, "empty"),
        ("RETURN 1" + " " * 100_000, {}, "limit is 100,000"),
    ],
    ids=range(8),
)
def test_a_faulty_query_is_explained(empty_database, cypher, parameters, message):
    with pytest.raises(QueryError, match=message):
        rows(empty_database, cypher, parameters)
    assert rows(empty_database, "RETURN 1") == [[1]]


def test_profile_gives_the_plan(empty_database):
    plan = rows(empty_database, "profile UNWIND [1, 2] AS n RETURN n")
    assert [(operator, made) for _, operator, _, made, *_ in plan] == [("ProduceResults", 2), ("Unwind", 2)]


def test_values_read_as_in_cypher_without_the_internal_mark(empty_database):
    written = write_query(
        empty_database,
        "CREATE (:Patent {number: 'P1', date: date('2020-05-01'), _row: 1})"
        "-[:FILED_BY {_row: 2}]->(:Applicant {name: '星河'})",
        {},
    )
    assert written.changes == {
        "nodes created": 2,
        "labels added": 2,
        "properties set": 5,
        "relationships created": 1,
    }
    [row] = rows(
        empty_database,
        "MATCH path = (:Applicant)<-[r]-(p) "
        "RETURN p, r, path, properties(p), [1, 'a'], [[1], [null]], duration('P1D'), 0.0 / 0",
    )
    assert list(map(as_text, row)) == [
        '(:Patent {number: "P1", date: 2020-05-01})',
        "[:FILED_BY]",
        '(:Applicant {name: "星河"})<-[:FILED_BY]-(:Patent {number: "P1"})',
        '{date: 2020-05-01, number: "P1"}',
        "1; a",
        "[[1], [null]]",
        "P1D",
        "nan",
    ]
    node, link, *_, nan = as_json(row)
    assert node == {
        "id": link["start"],
        "labels": ["Patent"],
        "properties": {"date": "2020-05-01", "number": "P1"},
    }
    assert nan is None
