"""Keeping talk about the patent itself out of the triples."""

from msgspec.structs import replace

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.mined import Triple

NEEDS_SUBJECT = lexicon.CONTAINING | lexicon.INTRODUCING | {"be"}


def without_drafting(triple: Triple) -> Triple | None:
    """The triple if it says something of the technology. "Embodiments reduce noise" loses its subject."""
    subject, action, thing = triple.subject, triple.action, triple.object
    verb = action.partition(" ")[0]
    if not thing or _is_drafting(thing) or verb in lexicon.REPORTING or action in lexicon.REPORTING:
        return None
    if thing in lexicon.BOILERPLATE_OBJECTS and action in lexicon.BOILERPLATE_VERBS or thing in lexicon.METHODS:
        return None
    if subject and not _is_drafting(subject):
        return triple
    if verb in NEEDS_SUBJECT and (subject or verb != "provide") or (subject and verb != action):
        return None
    return replace(triple, subject="")


def _is_drafting(name: str) -> bool:
    head = name.rpartition(" ")[2]
    return name in lexicon.DRAFTING_NOUNS or head in ("invention", "embodiment", "disclosure", "aspect", "advantage", "manner", "fashion") or name in lexicon.DRAFTING_NAMES
