"""The counts that real exports should give."""

import gzip
import re
from zipfile import ZipFile

import pytest

from patent_atlas.ingest.counting.classes import captions
from patent_atlas.ingest.counting.landscape import Exclusions, choose_language, count
from patent_atlas.ingest.reading.sources import ReadOptions, read_sources

pytestmark = pytest.mark.corpus


@pytest.fixture(scope="module")
def tables_of(shared_data):
    def tables(*patterns):
        sources = read_sources(
            [path for pattern in patterns for path in shared_data.glob(pattern)], ReadOptions()
        )
        language = choose_language(sources)
        return count(sources, language=language, families=True, thesaurus={}, exclusions=Exclusions()).tables

    return tables


def test_the_patentsview_tables_give_the_patents_of_the_plain_file(tables_of):
    plain, bulk = tables_of("plain/gpu.csv"), tables_of("exports/patentsview/nvidia_*")
    assert plain["Publication"].height == 5169
    assert plain["Patent"].height == pytest.approx(4250, abs=25)
    for name, columns in {
        "Patent": ["number", "abstract", "date"],
        "Publication": ["number", "published"],
        "Patent-CLASSIFIED_AS-CPC": ["start", "end"],
    }.items():
        assert bulk[name].select(columns).equals(plain[name].select(columns)), name


def test_the_incopat_files_are_incomplete_before_their_publication_window(tables_of):
    tables = tables_of("exports/incopat/*")
    assert tables["Patent"].height == pytest.approx(1850, abs=50)
    complete = tables["Year"].filter("complete")["year"]
    assert complete.min() in (2015, 2016)
    assert complete.max() in (2022, 2023)


def test_the_lens_export_has_130_patents(tables_of):
    assert tables_of("exports/lens/lens-export.csv")["Patent"].height == 130


def test_the_title_list_gives_titles_and_true_parents(tables_of):
    tables = tables_of("plain/gpu.csv", "scheme/cpc-titles-*.zip")
    assert tables["CPC"]["title"].null_count() < 0.02 * tables["CPC"].height
    assert dict(tables["CPC-PARENT-CPC"].rows())["G06F9/3842"] == "G06F9/3836"


def test_every_section_class_and_subclass_has_a_caption(shared_data):
    with ZipFile(next(shared_data.glob("scheme/cpc-titles-*.zip"))) as archive:
        cpc = "\n".join(archive.read(name).decode() for name in archive.namelist())
    ipc = gzip.decompress((shared_data / "scheme" / "ipc.tsv.gz").read_bytes()).decode()
    subclasses = set(re.findall(r"^[A-HY]\d\d[A-Z]", f"{cpc}\n{ipc}", re.MULTILINE))
    assert len(subclasses) > 650
    assert {code[:length] for code in subclasses for length in (1, 3, 4)} <= captions().keys()
