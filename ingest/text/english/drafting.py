"""Keeping talk about the patent itself out of the triples."""

from msgspec.structs import replace

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.mined import Triple

NEEDS_A_SUBJECT = lexicon.CONTAINING | lexicon.INTRODUCING | {"be"}
EMPTY_VERBS = (
    NEEDS_A_SUBJECT | lexicon.USING | {"perform", "accomplish", "execute", "implement", "store", "carry out"}
)
DRAFTING_WORDS = (lexicon.DRAFTING_NOUNS | lexicon.REPORTING | lexicon.CONTAINING | lexicon.USING).union(
    lexicon.word_set("example implementation provide configure adapt operable capable means plurality")
)
CLAIM_CATEGORIES = ("readable medium", "readable media", "readable storage medium", "readable storage media")


def without_drafting(triple: Triple) -> Triple | None:
    """The triple, if it says something of the technology. "Embodiments reduce noise" loses its subject."""
    subject, action, thing = triple.subject, triple.action, triple.object
    verb = action.partition(" ")[0]
    if not thing or _is_drafting(thing) or (thing == subject and verb not in lexicon.PLACING):
        return None
    if (
        verb in lexicon.REPORTING
        or action == "set forth"
        or (thing in lexicon.EMPTY_OBJECTS and action in EMPTY_VERBS)
    ):
        return None
    if _is_symbol(subject) or subject in ("time", "amount") or (subject == "step" and verb == "perform"):
        return None
    if subject in lexicon.METHODS and action == "provide":
        # "Providing a frame" is how a method claim lists its parts.
        return replace(triple, kind="structure")
    if subject and not _is_drafting(subject):
        return triple
    if (verb in NEEDS_A_SUBJECT and (subject or action != "provide")) or (
        verb != action and tuple(action.split()) not in lexicon.PARTICLES
    ):
        return None
    return replace(triple, subject="")


def _is_symbol(name: str) -> bool:
    """What is left of a formula or of a step's letter: "v m", "b"."""
    return max(map(len, name.split()), default=0) == 1


def _is_drafting(name: str) -> bool:
    return (
        _is_symbol(name)
        or name.endswith(CLAIM_CATEGORIES)
        or name.rpartition(" ")[2] in lexicon.UNITS
        or name in lexicon.DRAFTING_NAMES
        or name.rpartition(" ")[2] in lexicon.DRAFTING_NOUNS
    )
