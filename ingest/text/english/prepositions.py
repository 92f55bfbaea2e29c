"""Which prepositional phrases complete a verb, and which are only its circumstances."""

import re
from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.parse import Parse
from patent_atlas.ingest.text.english.phrases import Phrase

TOOL_ENDINGS = ("er", "or", "ing", "graphy", "network", "model", "mask")
READ_EITHER_WAY = lexicon.STRUCTURAL | lexicon.REPORTING
IRREGULAR_PARTICIPLES = {"cut": "cut", "read": "read", "grow": "grown"}


def prepositional(parse: Parse, at: int) -> Iterator[tuple[str, list[Phrase]]]:
    """The run of prepositional phrases that starts here. "Of" after a noun belongs to that noun."""
    kinds = parse.kinds
    for step in range(at, at + 12):
        phrase = parse.phrases[step]
        if phrase.text == "angle":
            return
        if phrase.kind == "P" or (phrase.kind == "F" and step == at):
            yield phrase.text, parse.list_at(step + 1)
        elif phrase.kind == "g" and phrase.text in lexicon.USING:
            if kinds[step - 1] != "P" or parse.phrases[step - 1].text == "by":
                yield "by", [tool for tool in parse.list_at(step + 1) if can_act(tool)]
            return
        elif phrase.kind == "C" and (kinds[step + 1] == "P" or step + 1 in parse.firsts):
            continue
        elif phrase.kind not in "NF" or (step == at and phrase.text):
            return


def can_act(tool: Phrase) -> bool:
    """The laser etches in "is etched using a laser"; the address does not read in "is read using an address"."""
    return tool.head in lexicon.DEVICES or tool.head.endswith(TOOL_ENDINGS)


def places(verb: str, preposition: str, thing: Phrase) -> bool:
    """Whether an active verb puts its object somewhere, as "mounts a panel on a roof" does."""
    if verb in ("form", "provide"):
        fits = preposition in ("on", "over", "between", "in", "atop", "above")
    elif verb in lexicon.PLACING:
        fits = preposition in lexicon.PLACES
    else:
        fits = (verb, preposition) in lexicon.RESULTING
    return fits and is_place(thing, preposition)


def is_place(thing: Phrase, preposition: str) -> bool:
    if thing.head in lexicon.EXTENTS or (preposition == "at" and thing.determiner in ("its", "their")):
        return False
    return thing.head not in lexicon.CIRCUMSTANCES or preposition not in ("in", "at", "with", "under", "on")


def governs(verb: str, preposition: str, thing: Phrase, count: int) -> bool:
    """Whether a preposition completes a passive verb, and is not just a circumstance of it."""
    if verb in ("configure", "adapt") or not is_place(thing, preposition):
        return False
    if verb in lexicon.PLACING and preposition in lexicon.PLACES:
        return count == 0 or (count == 1 and preposition in ("between", "to", "over"))
    return count == 0 and ((verb, preposition) in lexicon.GOVERNED or preposition in lexicon.PATHS)


def undergone(verb: Phrase, preposition: str) -> str:
    """The action of a thing that is acted on. "Mount on" reads well either way; "obtain from" would read backwards."""
    if verb.text in READ_EITHER_WAY or (verb.text == "provide" and preposition not in ("to", "from")):
        return f"{verb.text} {preposition}"
    return f"be {verb.participle or _participle(verb.text)} {preposition}"


def _participle(verb: str) -> str:
    """Of the verbs in `lexicon.RESULTING`."""
    return IRREGULAR_PARTICIPLES.get(verb) or re.sub("(?<=l)y$", "i", verb).removesuffix("e") + "ed"
