"""Made-up exports in each vendor's layout, and the real ones where they are at hand."""

import csv
from pathlib import Path

import msgspec
import pytest

from patent_atlas.ingest.reading.sources import ReadOptions, read_sources

EXPORTS = Path(__file__).with_name("exports")
EXPECTED = msgspec.json.decode(Path(__file__).with_name("exports.json").read_bytes())


def read(path):
    (source,) = read_sources([path], ReadOptions())
    return source


@pytest.mark.parametrize("path", sorted(EXPORTS.iterdir()), ids=lambda path: path.name)
def test_a_vendors_layout(path):
    source = read(path)
    (record,) = source.records
    assert {"format": source.report.format} | msgspec.to_builtins(record) == EXPECTED[path.name]


def test_a_weekly_file_reports_the_documents_that_are_no_patents():
    rejected = read(EXPORTS / "uspto.xml").report.rejected
    assert [(rejection.line, rejection.reason[:22]) for rejection in rejected] == [
        (14, "is a <sequence-cwu>, n"),
        (16, "is not well-formed XML"),
    ]


def test_patentsviews_citation_table_does_not_lend_its_kind_code(tmp_path):
    path = tmp_path / "citations.tsv"
    path.write_text("patent_id\tcitation_patent_id\twipo_kind\n9000001\t5000001\tA\n9000001\tD400001\tS\n")
    (record,) = read(path).records
    assert (record.number, record.cites) == ("US9000001", ["US5000001", "USD400001"])


@pytest.mark.corpus
def test_every_real_export_loads_whole(shared_data):
    with (shared_data / "exports" / "FILES.tsv").open(encoding="utf-8") as listing:
        files = [
            file for file in csv.DictReader(listing, delimiter="\t") if not file["file"].endswith(".yml")
        ]
    for file in files:
        report = read(shared_data / "exports" / file["file"]).report
        assert (report.rows, report.rejected) == (int(file["records"]), []), file["file"]
        # The listing counts one abstract column, and a second can fill its gaps.
        abstracts = report.coverage.get("abstract", 0) + len(report.duplicates)
        assert int(file["with_abstract"]) <= abstracts <= 1.05 * int(file["with_abstract"]), file["file"]


@pytest.mark.corpus
def test_the_official_title_list(shared_data):
    sources = read_sources(list((shared_data / "scheme").glob("*.zip")), ReadOptions())
    dots = {code: level for source in sources for code, level, _ in source.class_titles}
    assert len(dots) > 250_000
    assert (dots["G06F21/00"], dots["G06F21/10"]) == (0, 1)
