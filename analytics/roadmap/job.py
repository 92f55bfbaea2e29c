"""The roadmap job: topics for each period, the links between them, stages, class trends and bursts."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from patent_atlas.analytics.threads import one_thread
from patent_atlas.corpus import Corpus, Earlier, Result
from patent_atlas.errors import CannotRun

LONGEST_PERIOD = 100


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["leiden", "bert-lda"],
        Meta(
            description="leiden: communities of similar patents. bert-lda: LDA joined with sentence vectors."
        ),
    ] = "leiden"
    period: Annotated[
        Annotated[int, Meta(ge=1, le=LONGEST_PERIOD)] | None,
        Meta(description="Years in a period. Automatic: one, with thin years joined to hold 60 patents."),
    ] = None


@one_thread()
def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    from patent_atlas.analytics.roadmap.description import described
    from patent_atlas.analytics.roadmap.periods import timeline

    time = timeline(corpus, options.period)
    if "vectors" not in earlier or "topics" not in earlier:
        raise CannotRun("The atlas has no topics, so there is no roadmap.")
    if options.method == "bert-lda":
        from patent_atlas.analytics.roadmap.bert_lda import fit
    else:
        from patent_atlas.analytics.roadmap.leiden import fit
    return described(corpus, earlier, time, fit(corpus, earlier, time), options.method)
