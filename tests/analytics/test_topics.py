from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from patent_atlas.analytics.terms import job as terms_job
from patent_atlas.analytics.topics.evaluation import evaluate
from patent_atlas.analytics.topics.job import Options, run
from patent_atlas.analytics.vectors import job as vectors_job
from patent_atlas.errors import CannotRun
from patent_atlas.graph.schema import Node
from patent_atlas.graph.schema.topics import PARTS

PUMP = {"title": "Heat pump", "abstract": "A scroll compressor compresses a refrigerant."}


def before(corpus):
    jobs = {"terms": terms_job, "vectors": vectors_job}
    return {name: job.run(corpus, {}, job.Options()) for name, job in jobs.items()}


def assigned(result):
    return result.tables["Patent-IN_TOPIC-Topic"]["end"]


def members(result, topic):
    return result.tables["Patent-IN_TOPIC-Topic"].filter(end=topic)["start"].to_list()


@pytest.fixture(scope="module")
def earlier(sample_corpus):
    return before(sample_corpus)


@pytest.fixture(scope="module")
def result(sample_corpus, earlier):
    return run(sample_corpus, earlier, Options())


@pytest.fixture(scope="module")
def lda(sample_corpus, earlier):
    return run(sample_corpus, earlier, Options("sao-lda"))


@pytest.fixture(params=["result", "lda"])
def either(request):
    return request.getfixturevalue(request.param)


def test_tables_are_as_the_schema_declares(either):
    assert set(either.tables) == {part.name for part in PARTS}
    for part in PARTS:
        table, keys = (
            either.tables[part.name],
            [part.key.name] if isinstance(part, Node) else ["start", "end"],
        )
        assert set(table.columns) == {*keys, *(each.name for each in part.properties)}
        assert table.select(keys).is_unique().all()
        assert not any(table.null_count().row(0))


def test_every_mined_patent_has_a_topic_and_topic_one_is_the_largest(either, sample_corpus):
    topics, links = either.tables["Topic"], either.tables["Patent-IN_TOPIC-Topic"]
    assert links["start"].to_list() == sample_corpus.mined["number"].to_list()
    assert links["weight"].is_between(0, 1, closed="right").all()
    assert topics.select("id", "size").rows() == links["end"].value_counts().sort("end").rows()
    assert topics["size"].is_sorted(descending=True)


def test_each_topic_has_its_own_name_and_one_chosen_label(either):
    topics = either.tables["Topic"]
    chosen = either.tables["Topic-HAS_LABEL-Label"].filter("chosen")
    assert chosen.select("start", "end").rows() == topics.select("id", "label").rows()
    assert topics["name"].is_unique().all()
    assert topics["label"].is_unique().all()
    assert either.figures["label_nodes"].filter("chosen")["text"].to_list() == topics["label"].to_list()


def test_the_samples_topics_are_its_fields(result):
    topics = result.tables["Topic"]
    assert 8 <= len(topics) <= 16
    for field in ("fruit", "milking|teat", "pollinat", "batter|charging", "spray", "weed|hoe"):
        assert topics["name"].str.contains(f"(?i){field}").any(), field


def test_patents_from_another_field_are_flagged(corpus_from):
    tools = ["hoe", "sprayer", "gripper", "seeder", "mower", "plough", "baler", "drill"]
    crops = ["wheat", "maize", "rice", "barley", "oats", "beans"]
    texts = [
        f"A farm robot drives the {tool} over a field of {crop}. The {tool} has a {tool} frame."
        for tool in tools
        for crop in crops
    ]
    texts += [
        f"A violin bow rubs a gut string of {wood}."
        for wood in ("maple", "spruce", "ebony", "cedar", "willow")
    ]
    corpus = corpus_from([{"title": text.split(".")[0], "abstract": text} for text in texts])
    found = run(corpus, before(corpus), Options(count=9))
    [topic] = found.tables["Topic"].filter("outlying")["id"]
    assert members(found, topic) == corpus.mined["number"].tail(5).to_list()
    assert f"topic {topic}," in found.notes[1]


def test_another_seed_finds_the_same_topics(sample_corpus, result):
    again = replace(sample_corpus, seed=5)
    assert adjusted_rand_score(assigned(result), assigned(run(again, before(again), Options()))) > 0.9


def test_codes_change_nothing_but_the_links_to_classes(sample_corpus, earlier, result):
    again = run(replace(sample_corpus, classes=sample_corpus.classes.clear()), earlier, Options())
    for name, table in result.tables.items():
        assert_frame_equal(again.tables[name], table.clear() if "HAS_CLASS" in name else table)


@pytest.mark.parametrize("count", [1, 3, 25])
def test_a_given_count_is_met(sample_corpus, earlier, count):
    assert len(run(sample_corpus, earlier, Options(count=count)).tables["Topic"]) == count


def test_sao_lda_keeps_its_curve(lda):
    curve = lda.figures["curve"]
    assert curve.filter("chosen")["topics"].item() == len(lda.tables["Topic"])
    assert curve["perplexity"].min() < curve["perplexity"][0]


def test_users_names_return_to_their_topics_and_lost_ones_are_listed(sample_corpus, earlier, result):
    saved = {"Mine": [*members(result, 2)[3:], "XX1"], "Gone": ["XX2"]}
    renamed = run(replace(sample_corpus, topic_names=saved), earlier, Options())
    assert renamed.tables["Topic"].filter("named_by_user").select("id", "name").rows() == [(2, "Mine")]
    assert renamed.notes[-1].endswith(": Gone.")


def test_classes_count_patents_once(corpus_from):
    codes = ["F25B30/02; F25B30/06; F25B2400/01", "F25B1/04", "F24D"]
    corpus = corpus_from(
        [
            PUMP | {"abstract": f"{PUMP['abstract']} It has {at} fans.", "cpc": each}
            for at, each in enumerate(codes)
        ]
    )
    links = run(corpus, before(corpus), Options(count=1)).tables["Topic-HAS_CLASS-CPC"]
    assert dict(links.select("end", "patents").rows()) == {
        "F25B": 2,
        "F24D": 1,
        "F25B30/00": 1,
        "F25B1/00": 1,
    }


@pytest.mark.parametrize(
    "rows", [[PUMP], [PUMP] * 10, [{"title": "Widget"}, {"title": "Gasket"}], [PUMP, {"title": "Valve"}]]
)
def test_tiny_atlases_give_one_topic_or_a_reason(corpus_from, rows):
    corpus = corpus_from(rows)
    earlier = before(corpus)
    found = run(corpus, earlier, Options())
    assert found.tables["Topic"].select("size", pl.col("name") != "").rows() == [(len(corpus.mined), True)]
    with pytest.raises(CannotRun, match="Ask for fewer"):
        run(corpus, earlier, Options(count=11))
    with pytest.raises(CannotRun, match="too little to count"):
        run(corpus, earlier, Options("sao-lda", 11))
    with pytest.raises(CannotRun, match="takes 20 patents"):
        evaluate(corpus, earlier | {"topics": found})


def test_evaluation_compares_every_method(sample_corpus, earlier, result):
    methods, summaries, labels = evaluate(sample_corpus, earlier | {"topics": result}).values()
    assert set(methods["method"]) == {"this atlas", "leiden on LSA", "sao-lda", "word LDA", "k-means"}
    assert set(methods["text"]) == {"as built", "key sentences", "whole abstracts"}
    assert methods["ami"][0] > methods.filter(method="sao-lda")["ami"].max() > 0
    assert (
        summaries.select((pl.col("rouge_1") >= pl.col("rouge_l")) & (pl.col("rouge_2") > 0)).to_series().all()
    )
    assert labels["method"].to_list() == ["SAO network", "probabilistic", "word embedding"]


@pytest.mark.corpus
@pytest.mark.parametrize(("name", "scheme", "floor"), [("gpu", "CPC", 0.38), ("hydrogen-zh", "IPC", 0.37)])
def test_real_topics_agree_with_the_examiners(corpus_from, shared_data, name, scheme, floor):
    corpus = corpus_from(shared_data / "plain" / f"{name}.csv")
    links = run(corpus, before(corpus), Options()).tables["Patent-IN_TOPIC-Topic"]
    both = corpus.classes.filter("main", scheme=scheme).join(links, left_on="number", right_on="start")
    assert adjusted_mutual_info_score(both["code"].str.extract("^([^/]+)"), both["end"]) > floor
