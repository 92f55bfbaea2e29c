"""Topic methods side by side, on key sentences and on whole abstracts.

After "Exploring the Evolution of Core Technologies in Agricultural Machinery", sections 5.1 and 5.2.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from gensim.corpora import Dictionary
from gensim.models.coherencemodel import CoherenceModel
from sklearn.cluster import k_means
from sklearn.metrics import adjusted_mutual_info_score, silhouette_score

from patent_atlas.analytics.communities import Membership, by_size, indicator
from patent_atlas.analytics.matrices import patent_matrix, word_presence
from patent_atlas.analytics.naming.groups import Groups, ranked
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.bag import MIN_FREQUENCY, bag_of_saos
from patent_atlas.analytics.topics.lda import Lda
from patent_atlas.analytics.topics.leiden import find_topics
from patent_atlas.analytics.topics.sao_lda import main_topics
from patent_atlas.analytics.vectors import blend
from patent_atlas.analytics.vectors.lexical import weighted_words
from patent_atlas.corpus import Corpus, Result, Vectors

TOP_WORDS = 10
MOST_SAMPLED = 5000
WORD_ALPHA = 0.1


def compare_methods(corpus: Corpus, vectors: Result, built: Membership, groups: Groups) -> pl.DataFrame:
    """method, text, topics, coherence, silhouette, ami. Every method is given the atlas's number of topics."""
    found = {("this atlas", "as built"): built}
    title, abstract = pl.col("field") == "title", pl.col("field") == "abstract"
    for text, chosen in ("key sentences", pl.col("key")), ("whole abstracts", abstract):
        sentences = corpus.sentences.filter(title | chosen)
        triples = corpus.triples.join(sentences, on=["number", "position"], how="semi", maintain_order="left")
        part = replace(corpus, embeddings=None, sentences=sentences, triples=triples)
        if sentences["words"].list.len().sum():
            found |= {(method, text): each for method, each in _methods(part, vectors, int(built.max()) + 1)}
    sample = np.random.default_rng(corpus.seed).permutation(len(built))[:MOST_SAMPLED]
    own, codes = unit_rows(vectors.arrays["unsmoothed"]), _main_groups(corpus, vectors)
    coherences = _coherences(corpus, groups, list(found.values()))
    rows = [
        (
            *key,
            int(topics.max()) + 1,
            coherence,
            _silhouette(own[sample], topics[sample]),
            _ami(codes, topics),
        )
        for (key, topics), coherence in zip(found.items(), coherences, strict=True)
    ]
    scores = ("coherence", "silhouette", "ami")
    table = pl.DataFrame(rows, ["method", "text", "topics", *scores], orient="row")
    return table.with_columns(pl.col(scores).cast(pl.Float64).fill_nan(None).round(3))


def _methods(part: Corpus, vectors: Result, count: int) -> Iterator[tuple[str, Membership]]:
    latent = blend.fit(part).patents
    yield "leiden on LSA", find_topics(latent, count, part.seed)
    words = patent_matrix(part.mined, part.sentences, "words")[0]
    spread = words.sign().sum(axis=0)
    bags = {
        "sao-lda": (bag_of_saos(part, vectors.tables["SAO-IN_GROUP-SAOGroup"])[0], {}),
        "word LDA": (
            words[:, (spread >= MIN_FREQUENCY) & (spread <= len(latent) / 2)],
            {"alpha": WORD_ALPHA},
        ),
    }
    for method, (bag, priors) in bags.items():
        if (np.diff(bag.indptr) > 0).sum() >= count:
            yield method, main_topics(Lda.fit(bag, count, part.seed, **priors), bag, latent)[0]
    yield "k-means", by_size(k_means(weighted_words(part)[1], count, n_init=3, random_state=part.seed)[1])


def _coherences(corpus: Corpus, groups: Groups, assignments: list[Membership]) -> list[float]:
    """C_v of each topic's ten most distinctive words, so that every method's are chosen alike."""
    uses, words = word_presence(corpus)
    tops = []
    for topics in assignments:
        top = ranked(replace(groups, members=indicator(topics)).usage(uses), TOP_WORDS, "column")
        tops.append([words.gather(each["column"]).to_list() for each in top.partition_by("place")])
    by_patent = corpus.sentences.group_by("number", maintain_order=True).agg(
        pl.col("words").explode().drop_nulls()
    )
    texts = by_patent["words"].to_list()
    every = [top for each in tops for top in each]
    model = CoherenceModel(
        topics=every, texts=texts, dictionary=Dictionary(texts), topn=TOP_WORDS, processes=1
    )
    scores = np.split(np.array(model.get_coherence_per_topic()), np.cumsum([len(each) for each in tops])[:-1])
    return [float(each.mean()) for each in scores]


def _silhouette(vectors: Vectors, topics: Membership) -> float | None:
    if not 1 < len(np.unique(topics)) < len(topics):
        return None
    return float(silhouette_score(vectors, topics, metric="cosine"))


def _main_groups(corpus: Corpus, vectors: Result) -> pl.DataFrame:
    """row, code: the main group of each patent's first code, CPC before IPC, and each abstract once."""
    first = corpus.classes.filter("main").sort("scheme").unique("number", keep="first")
    originals = corpus.mined.filter(pl.col("row") == pl.Series(vectors.arrays["originals"]))
    return (
        originals.join(first, on="number").select("row", pl.col("code").str.extract("^([^/]+)")).sort("row")
    )


def _ami(codes: pl.DataFrame, topics: Membership) -> float | None:
    if codes["code"].n_unique() < 2:
        return None
    return float(adjusted_mutual_info_score(codes["code"].rank("dense"), topics[codes["row"].to_numpy()]))
