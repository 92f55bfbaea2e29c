"""The topics job: put each patent in a topic, then name, label and describe the topics."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from patent_atlas.analytics.threads import one_thread
from patent_atlas.corpus import Corpus, Earlier, Result
from patent_atlas.errors import CannotRun

MOST_TOPICS = 200


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["leiden", "sao-lda"],
        Meta(description="leiden: communities of similar patents. sao-lda: LDA on a bag of SAOs."),
    ] = "leiden"
    count: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_TOPICS)] | None,
        Meta(description="How many topics. Automatic: as many as the patents fall into, up to 40."),
    ] = None


@one_thread()
def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    from patent_atlas.analytics.topics.description import described

    if "vectors" not in earlier:
        raise CannotRun("No patent has a vector, so there are no topics.")
    if options.method == "sao-lda":
        from patent_atlas.analytics.topics import sao_lda

        found = sao_lda.fit(corpus, earlier["vectors"], options.count)
    else:
        from patent_atlas.analytics.topics import leiden

        found = leiden.fit(corpus, earlier["vectors"], options.count)
    return described(corpus, earlier, found, options.method)
