"""The opportunities job."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from patent_atlas.corpus import Corpus, Earlier, Result
from patent_atlas.errors import CannotRun


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["leads", "outliers"],
        Meta(description="leads: emerging and unusual terms. outliers: the paper's clusters of outlying nouns."),
    ] = "leads"


def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    raise CannotRun("This version does not look for opportunities yet.")
