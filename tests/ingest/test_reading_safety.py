"""Files that are damaged, huge or hostile get a quick InputError, and nothing else."""

import contextlib
import gzip
import io
import json
import random
import zipfile
from pathlib import Path

import msgspec
import polars as pl
import pytest
import xlsxwriter

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.sources import ReadOptions, read_sources

PLAIN = b"number,title\nEP1000001A1,Pump and valve\n"
EXPORTS = {path.name: path.read_bytes() for path in sorted(Path(__file__).with_name("exports").iterdir())}
SPLINTERS = [
    b'"',
    b"\n",
    b"\r",
    b",",
    b";",
    b"|",
    b"<",
    b">",
    b"{",
    b"[",
    b"]",
    b"\0",
    b"\xff",
    b"&#0;",
    b"0000",
]
SPLINTERS += [
    b"9" * 30,
    b"null",
    b"\\ud800",
    b"<?xml ",
    b"-",
    b"/",
    b"['",
    "²".encode(),
    "年".encode(),
    b"\x1f",
]


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "export"
        path.write_bytes(data)
        return read_sources([path], ReadOptions())

    return read


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        elsewhere = chance.randrange(len(data) + 1)
        patch = chance.choice(
            [chance.choice(SPLINTERS), chance.randbytes(1), data[elsewhere : elsewhere + 30], b""]
        )
        data[start : start + chance.choice([0, 0, len(patch), len(patch), 8, 200])] = patch
    return bytes(data)


FRAME = pl.read_csv(PLAIN)
SEEDS = EXPORTS | {
    "gzip": gzip.compress(PLAIN, mtime=0),
    "zip": zipped({"a.csv": PLAIN}),
    "xlsx": written(FRAME.write_excel),
    "parquet": written(FRAME.write_parquet),
    "html": b"<table><tr><td>number<td>title<tr><td>EP1000001A1<td>Pump and valve</table>",
    "home-made xml": b"<all><one id='1'><number>EP1000001A1</number><title>Pump and valve</title></one></all>",
}


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files_give_storable_records_or_an_input_error(read, name):
    chance = random.Random(name)
    for _ in range(25):
        with contextlib.suppress(InputError):
            for source in read(mutated(SEEDS[name], chance)):
                assert msgspec.json.decode(msgspec.json.encode(source), type=type(source)) == source
                assert len(source.records) + len(source.report.rejected) <= source.report.rows


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, lambda data: zipped({"a.csv": data}), lambda data: zipped({"xl/workbook.xml": data})],
)
def test_a_bomb_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "RATIO_FREE_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read(pack(PLAIN + b"\n" * 2**22))


def test_endless_lines_are_refused(read):
    with pytest.raises(InputError, match="more than 5,000,000 lines"):
        read(PLAIN + b"\n" * limits.LINES)


def test_archives_nest_only_so_deep(read):
    data = PLAIN
    for _ in range(limits.ARCHIVE_DEPTH):
        data = zipped({"inner": data})
    assert len(read(data)[0].records) == 1
    with pytest.raises(InputError, match="inside more than 3 archives"):
        read(zipped({"inner": data}))


def test_an_archive_writes_nothing(read, tmp_path):
    sources = read(zipped({"../out.csv": PLAIN, f"{tmp_path}/absolute.csv": PLAIN}))
    assert [len(source.records) for source in sources] == [1, 1]
    assert [path.name for path in tmp_path.iterdir()] == ["export"]
    assert not (tmp_path.parent / "out.csv").exists()


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 100_000])
def test_deep_nesting_is_refused(read, depth):
    with pytest.raises(InputError, match="more than 64 deep"):
        read(b'{"number": "EP1000001A1", "x": ' + b"[" * depth + b"]" * depth + b"}")
    with pytest.raises(InputError, match=r"deep|depth"):
        read(b"<a><n>1</n>" * depth + b"</a>" * depth)


def test_an_overlong_field_rejects_its_row(read):
    (source,) = read(PLAIN + b"EP1000002A1," + b"word " * 250_000)
    assert len(source.records) == 1
    assert source.report.rejected[0].reason == "“title” has over 1,000,000 characters"


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused(read):
    def write(stream):
        with xlsxwriter.Workbook(stream) as workbook:
            sheet = workbook.add_worksheet()
            sheet.write_column(0, 0, ["number", "EP1000001A1"])
            sheet.write(1_000_000, 16_000, "far")

    with pytest.raises(InputError, match="1,000,001 rows and 16,001 columns"):
        read(written(write))


def test_records_with_endless_keys_are_refused(read):
    with pytest.raises(InputError, match="5,000 columns"):
        read(json.dumps([{"number": "EP1000001A1", f"key{n}": 1} for n in range(6_000)]).encode())


def test_xml_resolves_no_entities(read, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("classified")
    declarations = f'<!DOCTYPE a [<!ENTITY out SYSTEM "{secret.as_uri()}"><!ENTITY in "expanded">]>'
    record = "<p><number>EP1000001A1</number><title>The pump &out; &in;</title></p>"
    (source,) = read(f"{declarations}<a>{record}</a>".encode())
    assert source.records[0].title["en"].startswith("The pump")
    assert not {"classified", "expanded"} & set(source.records[0].title["en"].split())
