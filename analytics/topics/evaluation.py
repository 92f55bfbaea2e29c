"""How good this atlas's topics, summaries and labels are, beside other methods'."""

from patent_atlas.analytics.naming.namer import Namer
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.topics.comparison import compare_methods
from patent_atlas.analytics.topics.label_metrics import label_scores, summary_scores
from patent_atlas.analytics.topics.word2vec import looked_up, train_words
from patent_atlas.corpus import Corpus, Earlier, Tables
from patent_atlas.errors import CannotRun

FEWEST_PATENTS = 20


@one_thread()
def evaluate(corpus: Corpus, earlier: Earlier) -> Tables:
    if "topics" not in earlier:
        raise CannotRun("There are no topics to judge. Run `patent-atlas analyze topics` first.")
    topics, vectors = earlier["topics"], earlier["vectors"]
    if (distinct := len(set(vectors.arrays["originals"]))) < FEWEST_PATENTS:
        raise CannotRun(
            f"Judging topics takes {FEWEST_PATENTS} patents with different texts, not {distinct}."
        )
    assigned = topics.tables["Patent-IN_TOPIC-Topic"].select(number="start", group="end")
    members = corpus.mined.select("number").join(assigned, on="number", maintain_order="left")
    namer = Namer(corpus, members)
    methods = compare_methods(corpus, vectors, members["group"].to_numpy() - 1, namer.groups)
    tables = {"Topics: coherence, silhouette and agreement with the codes": methods}
    if not topics.tables["Label"].is_empty():
        words = looked_up(train_words(corpus), namer.phrases.words)
        tables["Summaries: ROUGE F-scores"] = summary_scores(namer, topics.tables["Topic"])
        tables["Labels: relevance, coverage and discrimination"] = label_scores(namer, topics, words)
    return tables
