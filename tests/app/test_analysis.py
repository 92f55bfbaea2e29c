import pytest

from patent_atlas.errors import InputError

ABSTRACT = "The coolant pump drives an impeller. A cold plate cools the battery pack of an electric vehicle."


@pytest.fixture
def built(atlas, write_csv, sample_rows):
    atlas.build(write_csv(sample_rows))
    return atlas


def topics(atlas):
    return atlas.result("topics").tables["Topic"]


def test_jobs_run_one_by_one_from_the_graph_give_what_a_build_gives(built, graph_of):
    together = graph_of(built)
    for job in ("opportunities", "roadmap", "centrality", "coword", "topics"):
        built.analyze(job)
    assert graph_of(built) == together


def test_options_are_remembered_and_later_jobs_follow(built, graph_of):
    automatic = graph_of(built)
    assert built.analyze("topics", count=3).contents.pending_jobs == []
    built.analyze(seed=1)
    assert len(topics(built)) == built.runs()["topics"].parameters["count"] == 3
    built.analyze("topics", seed=0)
    built.analyze()
    assert graph_of(built) == automatic


def test_wrong_options_name_the_right_ones(atlas):
    with pytest.raises(InputError, match=r"magic(.|\n)*sao-lda"):
        atlas.analyze("topics", method="magic")
    with pytest.raises(InputError, match="Name the job"):
        atlas.analyze(count=3)
    with pytest.raises(InputError, match="The jobs: terms"):
        atlas.analyze("topic")


def test_a_renamed_topic_keeps_its_name_and_can_be_excluded_by_it(built):
    size, patents = topics(built)["size"][0], built.status().contents.patents
    built.rename_topic(1, "Ours")
    built.analyze(seed=3)
    assert "Ours" in topics(built)["name"]
    built.analyze(seed=0)
    assert built.exclude(topics=["ours"]).contents.patents == patents - size
    assert built.exclude(topics=[1], undo=True).contents.patents == patents


@pytest.mark.parametrize(
    "rows",
    [
        [{"title": "Pump", "abstract": ABSTRACT}],
        [{"title": "Pump", "abstract": ABSTRACT, "family": str(at)} for at in range(10)],
        [{"filing_date": f"{2010 + at}-01-01"} for at in range(5)],
    ],
    ids=["one patent", "ten identical", "no text"],
)
def test_a_degenerate_atlas_gets_a_result_or_a_reason(atlas, write_csv, rows):
    contents = atlas.build(write_csv(rows)).contents
    assert (contents.patents, contents.pending_jobs) == (len(rows), [])
    assert contents.runs["roadmap"].state == "skipped"
    assert all(run.notes for job, run in contents.runs.items() if job != "load")


def test_similar_patents_come_with_what_they_share(sample_atlas):
    hits = sample_atlas.similar(text="A robot carries pollen to a flower and brushes it onto the stigma.")
    assert sum("pollen" in title.lower() or "pollinat" in title.lower() for title in hits["title"]) >= 6
    stored = sample_atlas.similar(hits["number"][0].lower())
    assert len(stored) == 10
    assert any("pollen" in term for terms in stored["shared_terms"] for term in terms)
    assert sample_atlas.similar(hits["number"][0], limit=15)["number"][0] in stored["number"]
