"""Both methods' roadmaps, judged by class codes that neither has seen."""

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.roadmap import bert_lda, leiden
from patent_atlas.analytics.roadmap.draft import Draft
from patent_atlas.analytics.roadmap.periods import timeline
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.vectors.codes import code_matrix
from patent_atlas.corpus import Corpus, Earlier, Tables
from patent_atlas.errors import CannotRun

METHODS = {"leiden": leiden.fit, "bert-lda": bert_lda.fit}


@one_thread()
def evaluate(corpus: Corpus, earlier: Earlier) -> Tables:
    time = timeline(corpus, None)
    if "vectors" not in earlier:
        raise CannotRun("No patent has a vector, so there is no roadmap to measure.")
    drafts = {method: fit(corpus, earlier, time) for method, fit in METHODS.items()}
    tables: dict[str, list[dict[str, object]]] = {
        "Shape of the roadmap": [{"method": name, **shape(draft)} for name, draft in drafts.items()],
        "Likeness of adjacent periods' topics in their main groups": [
            {"method": name, **agreement(corpus, draft)} for name, draft in drafts.items()
        ],
    }
    return {
        title: pl.DataFrame(rows).with_columns(pl.col(pl.Float64).round(3)) for title, rows in tables.items()
    }


def shape(draft: Draft) -> dict[str, float]:
    """Predecessors and merges are shares of the topics after the first period; splits, before the last."""
    periods = draft.topics.table["period"].to_numpy()
    before, after = draft.links.sum(axis=0)[periods > 1], draft.links.sum(axis=1)[periods < periods.max()]
    return {
        "periods": int(periods.max()),
        "topics": len(periods),
        "median_size": float(np.median(draft.topics.table["size"].to_numpy())),
        "threshold": draft.threshold,
        "links": int(draft.links.sum()),
        "with_predecessor": float((before > 0).mean()),
        "merges": float((before > 1).mean()),
        "splits": float((after > 1).mean()),
    }


def agreement(corpus: Corpus, draft: Draft) -> dict[str, float | None]:
    """The mean cosine between topics' counts of main groups, for linked and for unlinked pairs.

    `auc` is the chance that a linked pair is more alike than an unlinked one. All are null without codes.
    """
    profiles = unit_rows((draft.topics.namer.groups.members @ code_matrix(corpus, "main group")).toarray())
    coded = profiles.sum(axis=1) > 0
    pairs = (draft.topics.gaps == 1) & coded & coded[:, None]
    cosines, linked = (profiles @ profiles.T)[pairs], draft.links[pairs]
    if linked.all() or not linked.any():
        return dict.fromkeys(("linked", "unlinked", "ratio", "auc"))
    near, far = float(cosines[linked].mean()), float(cosines[~linked].mean())
    ratio = near / far if far else None
    return {"linked": near, "unlinked": far, "ratio": ratio, "auc": float(roc_auc_score(linked, cosines))}
