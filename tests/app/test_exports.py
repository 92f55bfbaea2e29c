import csv
import json
import zipfile

import duckdb
import igraph
import networkx as nx
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from patent_atlas.app.exports import workbook
from patent_atlas.app.exports.network_files import write_network
from patent_atlas.app.exports.networks import Network
from patent_atlas.app.exports.sheets import Sheet
from patent_atlas.app.exports.star import TABLES
from patent_atlas.app.exports.tables import csv_bytes
from patent_atlas.errors import InputError
from patent_atlas.progress import silent

HOSTILE = '=HYPERLINK("x")\x07 <b>&储氢'
INERT = HOSTILE.replace("\x07", " ")
NETWORKS = {
    "terms": "(:Term)-[:CO_OCCURS]->()",
    "clusters": "()-[:LINKS_TO]->()",
    "roadmap": "()-[:EVOLVES_TO|RESUMES_AS]->()",
    "classes": "(:CPC)-[:CO_CLASSIFIED]->()",
    "applicants": "()-[:FILED_WITH]->()",
    "citations": "()-[:CITES]->(:Patent)",
}


def cells(path, sheet):
    return CalamineWorkbook.from_path(path).get_sheet_by_name(sheet, load_merged_cells=False).to_python()


def loaded(folder):
    """The export in DuckDB, once its keys have been checked against its descriptor."""
    sql = duckdb.connect()
    resources = json.loads((folder / "datapackage.json").read_text())["resources"]
    for resource in resources:
        sql.read_parquet(str(folder / resource["path"])).create_view(resource["name"])
    for resource in resources:
        name, schema = resource["name"], resource["schema"]
        table = sql.table(name)
        assert table.columns == [field["name"] for field in schema["fields"] if field["description"]]
        assert set(map(str, table.types)) <= {"VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE"}
        if key := schema.get("primaryKey"):
            assert len(table.select(*key).distinct()) == len(table), name
        for foreign in schema.get("foreignKeys", []):
            [column], [target], other = (
                foreign["fields"],
                foreign["reference"]["fields"],
                foreign["reference"]["resource"],
            )
            orphans = (
                f'SELECT "{column}" FROM "{name}" EXCEPT SELECT "{target}" FROM {other} EXCEPT SELECT NULL'
            )
            assert sql.execute(orphans).fetchall() == [], (name, column)
    return sql


def test_duckdb_finds_every_key_whole_and_the_cookbooks_totals(sample_atlas, tmp_path):
    sql = loaded(sample_atlas.export("parquet", tmp_path))
    questions = {
        "totals": """SELECT count(*) patents, (SELECT count(*) FROM publications) publications,
            (SELECT count(DISTINCT applicant) FROM patent_applicants) applicants, max(year) last_year FROM patents""",
        "trend": "SELECT year, count(number) patents, complete FROM years LEFT JOIN patents USING (year) GROUP BY ALL",
        "topics": "SELECT id topic, name, count(*) patents FROM patents JOIN topics ON id = topic GROUP BY ALL",
        "markets": "SELECT office, sum(whole) patents FROM patent_markets GROUP BY ALL",
        "leading-applicants": """SELECT applicant, sum(whole) patents, round(sum(fraction), 2) fractional
            FROM patent_applicants GROUP BY ALL ORDER BY patents DESC, applicant LIMIT 20""",
        "classes": """SELECT code, sum(whole) patents FROM patent_subclasses JOIN classes USING (class, scheme)
            WHERE scheme = 'CPC' GROUP BY ALL ORDER BY patents DESC, code LIMIT 20""",
    }
    for name, question in questions.items():
        found = sql.sql(question)
        assert sorted(found.fetchall()) == sorted(sample_atlas.query(name=name)[found.columns].rows()), name
    shares = "SELECT DISTINCT round(sum(fraction), 9) FROM patent_classes GROUP BY number, scheme"
    assert sql.execute(shares).fetchall() == [(1,)]
    assert sql.execute("SELECT count(*) FROM additions").fetchone() == (0,)


@pytest.mark.parametrize("name", NETWORKS)
def test_a_network_reads_back_in_networkx_and_igraph(sample_atlas, tmp_path, name):
    network = sample_atlas.network(name, kind="networkx")
    assert network.number_of_edges() == sample_atlas.query(f"RETURN COUNT {{ {NETWORKS[name]} }}").item() > 0
    graphml, gexf, vosviewer = (
        sample_atlas.export(format, tmp_path / format, network=name)
        for format in ("graphml", "gexf", "vosviewer")
    )
    for read in (nx.read_graphml(graphml), nx.read_gexf(gexf)):
        assert dict(read.nodes(data=True)) == dict(network.nodes(data=True))
        assert sorted(read.edges(data="weight")) == sorted(network.edges(data="weight"))
    for graph in (igraph.Graph.Read_GraphML(str(graphml)), sample_atlas.network(name)):
        assert graph.vs["label"] == [label for _, label in network.nodes(data="label")]
        assert sum(graph.es["weight"]) == pytest.approx(network.size("weight"))
        assert graph.is_directed() == network.is_directed()
    items, links = json.loads(vosviewer.read_bytes())["network"].values()
    assert len(links) == network.to_undirected().number_of_edges()
    assert {link[end] for link in links for end in ("source_id", "target_id")} <= {
        item["id"] for item in items
    }
    assert all(item["weights"] and item["cluster"] >= 1 for item in items)


def test_vosviewers_limits_are_kept(tmp_path):
    def pairs(count):
        ids = pl.int_range(2 * count, eager=True).cast(pl.String)
        links = pl.DataFrame({"source": ids[:count], "target": ids[count:], "weight": 1.0})
        return Network("applicants", pl.DataFrame({"id": ids, "label": ids}), links, False, None, "partners")

    write_network(pairs(1_002), "vosviewer", path := tmp_path / "map.json")
    assert {item["cluster"] for item in json.loads(path.read_bytes())["network"]["items"]} == set(
        range(1, 1_001)
    )
    with pytest.raises(InputError, match="at least 3 items"):
        write_network(pairs(1), "vosviewer", path)


@pytest.fixture
def edited(atlas, write_csv):
    """Patents that were added and not analysed, and that an analyst then changed."""
    atlas.add(
        write_csv(
            [
                {
                    "abstract": "A cold plate cools the battery pack.",
                    "applicants": "Acme Ltd; Brio Ltd",
                    "filing_date": "2015-03-01",
                },
                {"applicants": "Cato Ltd"},
            ]
        )
    )
    atlas.query(
        """MATCH (p:Patent {year: 2015}), (q:Patent {mined: false}), (a:Applicant {name: 'Acme Ltd'})
        SET p.title = $text, a.name = $text, p:Watched, p.codes = [1, 2],
            q.year = '1999', q.date = 'soon', q.markets = 'EP'
        CREATE (q)-[:FILED_BY]->(a), (q)-[:FILED_BY]->(a), (p)<-[:ABOUT]-(:Memo {text: 'Call them'})""",
        params={"text": HOSTILE},
        write=True,
    )
    return atlas


def test_an_analysts_changes_come_along_and_text_stays_text(edited, tmp_path):
    sql = loaded(edited.export("parquet", tmp_path / "tables"))
    assert sql.execute("SELECT title, year FROM patents").fetchall() == [(HOSTILE, 2015), ("", 1999)]
    assert sql.execute("SELECT office FROM patent_markets").fetchall() == [("XX",), ("EP",)]
    assert sql.execute(
        "SELECT sum(fraction) FROM patent_applicants WHERE applicant = ?", [HOSTILE]
    ).fetchone() == (1,)
    assert sql.execute("SELECT kind, name, value FROM additions WHERE key = 'XX1000001A1'").fetchall() == [
        ("label", "Watched", ""),
        ("property", "codes", "1"),
        ("property", "codes", "2"),
        ("relationship", "ABOUT", "Call them"),
    ]

    folder = edited.export("csv", tmp_path / "tables")
    for name, table in TABLES.items():
        header = (folder / f"{name}.csv").read_text("utf-8").partition("\n")[0]
        assert header == "\ufeff" + ",".join(column.name for column in table.columns)
    with (folder / "patents.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["title"] == f"'{INERT}"
    triples = pl.read_csv(folder / "triples.csv").select("subject", "action", "object", "negated", "sentence")
    assert triples.rows() == [
        ("cold plate", "cool", "battery pack", False, "A cold plate cools the battery pack.")
    ]

    book = edited.export("xlsx", tmp_path / "atlas.xlsx")
    header, first, _ = cells(book, "Patents")
    assert (first[header.index("Title")], first[header.index("Applicants")]) == (INERT, f"{INERT}; Brio Ltd")
    with zipfile.ZipFile(book) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())

    for format, read in (("graphml", nx.read_graphml), ("gexf", nx.read_gexf)):
        assert INERT in read(edited.export(format, tmp_path / format, network="applicants"))
    with pytest.raises(InputError, match="analyze coword"):
        edited.export("gexf", tmp_path / "gexf")
    assert INERT in nx.read_gexf(tmp_path / "gexf")


def test_an_export_is_swapped_in_whole_and_spares_other_files(sample_atlas, tmp_path):
    def contents():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    (tmp_path / "patents.csv").write_text("mine")
    with pytest.raises(InputError, match="not from an earlier export"):
        sample_atlas.export("csv", tmp_path)
    (tmp_path / "patents.csv").rename(tmp_path / "input.csv")
    sample_atlas.export("csv", tmp_path)
    first = contents()
    sample_atlas.export("csv", tmp_path)
    assert contents() == first
    assert first["input.csv"] == b"mine"

    (tmp_path / "patents.csv").write_text("older")
    (tmp_path / "publications.csv").unlink()
    (tmp_path / "publications.csv").mkdir()
    del first["publications.csv"]
    with pytest.raises(InputError, match=r"Could not write .*publications\.csv"):
        sample_atlas.export("csv", tmp_path)
    assert contents() == first | {"patents.csv": b"older"}


def test_the_workbook_says_what_excels_limits_left_out(tmp_path):
    sheets = [
        Sheet("Long", "", pl.DataFrame({"text": ["x" * 40_000, "<r><t>&</r>"]})),
        Sheet("Tall", "", pl.DataFrame({"n": range(1_048_576)})),
    ]
    long, tall = workbook.write_workbook(sheets, path := tmp_path / "book.xlsx", silent)
    assert "1 cell cut" in long
    assert "Tall is left out: it has 1,048,576 rows" in tall
    assert CalamineWorkbook.from_path(path).sheet_names == ["About", "Long"]
    assert [row[-1] for row in cells(path, "About")[1:]] == [long, tall]
    assert [text.strip() for [text] in cells(path, "Long")[1:]] == [
        "x" * 32_766,
        "<r><t>&</r>",
    ]


@pytest.mark.parametrize(
    ("format", "name", "network", "message"),
    [
        ("pdf", "out", None, "The formats: csv"),
        ("csv", "out", "terms", "takes no network"),
        ("gexf", "out", "inventors", "The networks: terms"),
        ("xlsx", "", None, "is a folder"),
    ],
)
def test_a_wrong_export_is_explained_and_writes_nothing(
    sample_atlas, tmp_path, format, name, network, message
):
    with pytest.raises(InputError, match=message):
        sample_atlas.export(format, tmp_path / name, network=network)
    assert not list(tmp_path.iterdir())


def test_a_download_has_no_formula_in_its_header_and_names_bytes():
    content = csv_bytes(pl.DataFrame({"=1+1": ["=2"], "vector": [b"abc"]}))
    assert content.decode("utf-8-sig") == "'=1+1,vector\n'=2,<3 bytes>\n"
