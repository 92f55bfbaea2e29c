"""What a topic method finds."""

from dataclasses import dataclass, field

from patent_atlas.analytics.communities import Membership
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.vectors.space import WordVectors
from patent_atlas.corpus import Tables


@dataclass(frozen=True)
class Assignment:
    topics: Membership
    """For each mined patent, from 0 for the largest topic."""
    weights: Floats
    words: WordVectors | None = None
    """The method's own word vectors, for the labels."""
    notes: list[str] = field(default_factory=list)
    figures: Tables = field(default_factory=dict)
