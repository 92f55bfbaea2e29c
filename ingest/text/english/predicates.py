"""What each verb says of its subjects: active, passive, or as an adjective that relates two things."""

from collections.abc import Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.parse import VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase, Statement
from patent_atlas.ingest.text.english.prepositions import (
    can_act,
    governs,
    is_place,
    places,
    prepositional,
    undergone,
)

EMPTY_ALONE = lexicon.INTRODUCING.union(
    lexicon.USING, lexicon.STRUCTURAL - lexicon.MAKING, ["do", "characterize", "configure", "make"]
)
AUXILIARIES = frozenset({"is", "are", "was", "were", "may", "can", "be", "has", "have"})
NO_INSTRUMENT = lexicon.CONTAINING | {"divide", "multiply"}
SHARE_NO_OBJECT = lexicon.CONTAINING | lexicon.ENABLING
COMPLETING = lexicon.PLACES | {"of", "as", "for"}


def verb_statements(parse: Parse) -> Iterator[Statement]:
    for at in parse.verbs:
        verb = parse.phrases[at]
        read = _relation if verb.text.startswith("be ") else _passive if verb.passive else _active
        yield from read(parse, verb, _complement_start(parse, at))


def _complement_start(parse: Parse, at: int) -> int:
    """Where a verb's objects start: past the other verbs of "reads and writes", and past an aside."""
    kinds, verb, after = parse.kinds, parse.phrases[at], at + 1
    for _ in range(4):
        step = 2 if kinds[after : after + 2] in (",C", "PC") else 1
        other = parse.phrases[after + step]
        if kinds[after + step - 1] not in ",C" or other.kind not in VERBS or other.passive != verb.passive:
            break
        if (verb.passive and other.kind == "f") or other.text in SHARE_NO_OBJECT:
            break
        if kinds[after] == "P":
            return after
        after += step + 1
    if kinds[after] == "," and kinds[after + 1] in "Pegx" and not verb.passive:
        closing = kinds.find(",", after + 2, after + 16)
        if closing > 0 and kinds[closing + 1] == "N":
            return closing + 1
    return after


def _active(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    objects = parse.list_at(at)
    if not objects:
        yield from _intransitive(parse, verb, at)
    elif not _only_introduces(parse, verb, at) and not _is_misread(parse, verb, at):
        if not _lost_its_subject(parse, verb):
            yield Statement(verb.subjects, verb, verb.text, objects)
        after = at + (3 if parse.kinds[at : at + 4] in ("NFNP", "NCNP") else 1)
        preposition, things = parse.phrases[after].text, parse.list_at(after + 1)
        if parse.kinds[after] == "P" and things and places(verb.text, preposition, things[0]):
            placed = [thing for thing in objects[:2] if thing.start < things[0].start]
            yield Statement(placed, verb, undergone(verb, preposition), things)
        elif preposition == "by" and things and _is_instrument(things[0], verb):
            yield Statement(things, verb, verb.text, objects)


def _is_misread(parse: Parse, verb: Phrase, at: int) -> bool:
    """The "incident" of "is incident on" is no noun, and a claimed method is made of steps, not of things."""
    thing = parse.list_at(at)[0]
    if verb.text == "be":
        return not thing.determiner and not thing.plural and parse.kinds[at + 1] == "P"
    of_a_method = parse.field == "claims" and any(subject.head == "method" for subject in verb.subjects)
    return (
        of_a_method and verb.text == "comprise" and not thing.head.endswith(("ing", *lexicon.ACTION_ENDINGS))
    )


def _lost_its_subject(parse: Parse, verb: Phrase) -> bool:
    """A verb in -s has a subject, as has every active verb of a claim. Without one the reading is a guess."""
    if parse.field == "claims":
        return not any(subject.text for subject in verb.subjects)
    return not verb.subjects and (verb.plural is False or verb.text in lexicon.USING)


def _is_instrument(thing: Phrase, verb: Phrase) -> bool:
    """The bolt holds in "holds the lid by a bolt"; the weight does not scale in "scales the sum by a weight"."""
    places_or_acts = verb.text in lexicon.PLACING or can_act(thing)
    return places_or_acts and thing.head not in lexicon.MEASURES and verb.text not in NO_INSTRUMENT


def _intransitive(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """The preposition joins the action in "extends from"; in "the pressure drops", nobody drops the pressure."""
    preposition, things = next(prepositional(parse, at), ("", []))
    if verb.subjects and things and preposition in COMPLETING and parse.phrases[at - 1] is verb:
        circumstance = things[0].head in lexicon.EXTENTS or (
            verb.text == "be" and not is_place(things[0], preposition)
        )
        object_follows = parse.kinds.startswith("PNN", at) and not parse.phrases[at + 2].is_subject
        if (
            not circumstance
            and not object_follows
            and verb.text not in ("have", "include", "comprise", "use")
        ):
            yield Statement(verb.subjects, verb, f"{verb.text} {preposition}", things)
    elif verb.kind == "f" and verb.text in lexicon.ERGATIVE and parse.kinds[at] not in VERBS:
        yield Statement([], verb, verb.text, verb.subjects)


def _only_introduces(parse: Parse, verb: Phrase, at: int) -> bool:
    """ "Causes the motor to turn" does not cause the motor, nor does "prevents water from" prevent water."""
    if verb.text in lexicon.CAUSING:
        following = parse.kinds[at + 1 : at + 12]
        return following.lstrip("NFPC").startswith(("t", ":")) or (following[0] in "Weg" and "t" in following)
    if verb.text in lexicon.PREVENTING:
        return parse.kinds[at + 1 : at + 8].lstrip("NFC").startswith("Pg")
    return verb.text in ("make", "render", "keep") and parse.kinds[at + 1] in "eJ"


def _passive(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """The agent becomes the subject. Without one, the thing is placed, or is acted on by nobody."""
    if verb.text in lexicon.PLACING and any(subject.head == "method" for subject in verb.subjects):
        # Nobody mounts a method: the participle is about something else.
        return
    said = False
    # "Is read and converted to a code" reads nothing to a code.
    own = parse.phrases[at - 1] is verb or verb.text in lexicon.PLACING
    for count, (preposition, things) in enumerate(prepositional(parse, at)):
        if count and parse.phrases[at].text == "between" and preposition != "by":
            continue
        if not things or not things[0].text:
            continue
        if preposition == "by" and (count < 2 or verb.kind == "f") and things[0].head not in lexicon.MEASURES:
            said = True
            yield Statement(things, verb, verb.text, verb.subjects)
        elif verb.subjects and own and governs(verb.text, preposition, things[0], count):
            said |= verb.text in lexicon.STRUCTURAL or (verb.text, preposition) in lexicon.GOVERNED
            yield Statement(verb.subjects, verb, undergone(verb, preposition), things)
    hands_on = verb.text in lexicon.ENABLING and parse.kinds.startswith(("t", ":", "Pg", "P:"), at)
    if not said and not hands_on and verb.determiner in AUXILIARIES and verb.text not in EMPTY_ALONE:
        yield Statement([], verb, verb.text, verb.subjects)


def _relation(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """An adjective that relates two things: "parallel to the axis", "thicker than the core"."""
    following = parse.phrases[at]
    if not verb.subjects or verb.head in lexicon.ENABLING:
        return
    if following.kind == "N":
        yield Statement(verb.subjects, verb, f"{verb.text} to", parse.list_at(at))
    elif following.kind in "PF" and following.text not in ("despite", "like"):
        known = verb.head in lexicon.RELATIONAL_ADJECTIVES or verb.head.endswith(("able", "ible"))
        if known or verb.kind == "f" or following.text == "than":
            yield Statement(verb.subjects, verb, f"{verb.text} {following.text}", parse.list_at(at + 1))
