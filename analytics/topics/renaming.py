"""Users' own names for topics, carried over to new topics."""

from collections import Counter
from collections.abc import Mapping

LEAST_OVERLAP = 0.5
LEAST_JACCARD = 0.2


def matched_names(saved: Mapping[str, list[str]], topic_of: Mapping[str, int]) -> dict[int, str]:
    """Each saved name for the topic that best overlaps its patents, the best matches first.

    A match needs half of the name's surviving patents to be in the topic, or half of the topic to be theirs,
    and a Jaccard index of 0.2: a topic may have grown, or been split.
    """
    sizes = Counter(topic_of.values())
    matches = []
    for name, numbers in saved.items():
        held = Counter(topic_of[number] for number in set(numbers) if number in topic_of)
        for topic, shared in held.items():
            jaccard = shared / (held.total() + sizes[topic] - shared)
            if shared >= LEAST_OVERLAP * min(held.total(), sizes[topic]) and jaccard >= LEAST_JACCARD:
                matches.append((-jaccard, topic, name))
    names: dict[int, str] = {}
    for _, topic, name in sorted(matches):
        if topic not in names and name not in names.values():
            names[topic] = name
    return names
