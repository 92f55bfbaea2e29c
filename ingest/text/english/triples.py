"""Subject, action and object for each verb of a parsed sentence."""

from collections.abc import Iterable, Iterator

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.attachment import host
from patent_atlas.ingest.text.english.drafting import without_drafting
from patent_atlas.ingest.text.english.parse import MARGIN, MOST_SUBJECTS, VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase, Statement
from patent_atlas.mined import Triple

NOBODY = Phrase("N", "", 0)
MAKING = frozenset({"form", "make", "deposit", "plate", "separate", "align", "coat", "laminate", "insert"})
EMPTY_ALONE = lexicon.INTRODUCING.union(
    lexicon.USING, ["do", "characterize", "include", "configure", "make", "dispose", "locate", "position"]
)
AUXILIARIES = frozenset({"is", "are", "was", "were", "may", "can", "be", "has", "have"})


def spell_out(statements: Iterable[Statement]) -> Iterator[tuple[int, Triple]]:
    """A triple for each subject and object, with the place in the sentence where it is complete."""
    for subjects, verb, action, objects in statements:
        structure = _is_structure(action)
        for thing in objects:
            found = [
                without_drafting(Triple(who, action, what, negated, "structure" if structure else "function"))
                for subject in subjects[:MOST_SUBJECTS] or [NOBODY]
                for negated in [verb.negated or subject.negated or thing.negated or objects[0].negated]
                for who in subject.names
                for what in thing.names
            ]
            kept = [triple for triple in found if triple]
            for triple in [triple for triple in kept if triple.subject] or kept:
                yield max(verb.start, thing.start), triple


def _is_structure(action: str) -> bool:
    verb, _, preposition = action.partition(" ")
    if not preposition:
        return verb in lexicon.STRUCTURAL and verb not in MAKING
    return verb in lexicon.STRUCTURAL or verb in ("provide", "base") or action == "receive in"


def verb_statements(parse: Parse) -> Iterator[Statement]:
    for at in parse.verbs:
        verb = parse.phrases[at]
        read = _relation if verb.text.startswith("be ") else _passive if verb.passive else _active
        yield from read(parse, verb, _complement_start(parse, at))
        if at in parse.stated:
            yield from _fronted(parse, verb, parse.stated[at] - 1)


def _fronted(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """In "a base on which a coil is formed" the coil is formed on the base."""
    opener, noun = parse.phrases[at], at - 1 - (parse.kinds[at - 1] == ",")
    if (
        parse.kinds[MARGIN : MARGIN + 2] == "PN"
        and opener.kind in ",N"
        and next(iter(parse.stated.values())) == at + 1
    ):
        yield from _opening(parse, verb)
    if opener.kind != "X" or parse.kinds[noun] != "N":
        return
    start = parse.chain(noun)[-1]
    whole = opener.text == "wherein" or (opener.determiner == "in" and start == MARGIN)
    if opener.text == "whose":
        yield Statement(host(parse, noun, opener), opener, "have", verb.subjects)
    elif whole and start == MARGIN and verb.subjects[0].determiner in ("a", "an", "some"):
        yield Statement(parse.topic, opener, "have", verb.subjects)
    elif verb.passive and not whole and _governs(verb.text, opener.determiner, parse.phrases[noun], 0):
        yield Statement(verb.subjects, verb, f"{verb.text} {opener.determiner}", host(parse, noun, opener))


def _opening(parse: Parse, verb: Phrase) -> Iterator[Statement]:
    """ "On the base, a coil is formed" places the coil; "in a head, a coil is" gives the head a coil."""
    preposition, thing = parse.phrases[MARGIN : MARGIN + 2]
    if preposition.text != "in":
        if verb.passive and _places(verb.text, preposition.text) and _is_place(thing, preposition.text):
            yield Statement(verb.subjects, verb, f"{verb.text} {preposition.text}", [thing])
    elif (
        verb.subjects[0].determiner in ("a", "an", "some")
        and _is_place(thing, "in")
        and verb.text in lexicon.STRUCTURAL
    ):
        yield Statement([thing], preposition, "have", verb.subjects)


def _complement_start(parse: Parse, at: int) -> int:
    """Where a verb's objects start: past the other verbs of "reads and writes", and past an aside."""
    kinds, verb, after = parse.kinds, parse.phrases[at], at + 1
    for _ in range(4):
        step = 2 if kinds[after : after + 2] in (",C", "PC") else 1
        other = parse.phrases[after + step]
        if kinds[after + step - 1] not in ",C" or other.kind not in VERBS or other.passive != verb.passive:
            break
        if (verb.passive and other.kind == "f") or other.text in lexicon.CONTAINING | lexicon.ENABLING:
            break
        if kinds[after] == "P":
            return after
        after += step + 1
    if kinds[after] == "," and kinds[after + 1] in "Pegx" and not verb.passive:
        closing = kinds.find(",", after + 2, after + 16)
        if closing > 0 and kinds[closing + 1] == "N":
            return closing + 1
    return after


def _prepositional(parse: Parse, at: int) -> Iterator[tuple[str, list[Phrase]]]:
    """The run of prepositional phrases that starts here. "Of" after a noun belongs to that noun."""
    kinds = parse.kinds
    for step in range(at, at + 12):
        phrase = parse.phrases[step]
        if phrase.kind == "P" or (phrase.kind == "F" and step == at):
            yield phrase.text, parse.list_at(step + 1)
        elif phrase.kind == "g" and phrase.text in lexicon.USING:
            if kinds[step - 1] != "P" or parse.phrases[step - 1].text == "by":
                yield "by", [tool for tool in parse.list_at(step + 1) if _can_act(tool)]
            return
        elif phrase.kind == "C" and (kinds[step + 1] == "P" or step + 1 in parse.firsts):
            continue
        elif phrase.kind not in "NF" or (step == at and phrase.text):
            return


def _can_act(tool: Phrase) -> bool:
    """ "Is etched using a laser" means that the laser etches; "is read using an address" does not."""
    return tool.head in lexicon.DEVICES or tool.head.endswith(
        ("er", "or", "ing", "graphy", "network", "model", "mask")
    )


def _active(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    objects = parse.list_at(at)
    after = at + (3 if parse.kinds[at : at + 4] in ("NFNP", "NCNP") else 1) if objects else at
    preposition, things = next(_prepositional(parse, after), ("", []))
    if objects:
        if _only_introduces(parse, verb, at) or (verb.text in lexicon.USING and not verb.subjects):
            return
        yield Statement(verb.subjects, verb, verb.text, objects)
        if (
            _places(verb.text, preposition)
            and parse.kinds[after] == "P"
            and things
            and _is_place(things[0], preposition)
        ):
            yield Statement(objects[:1], verb, f"{verb.text} {preposition}", things)
    elif verb.subjects and things and (preposition in lexicon.PLACES or preposition in ("of", "as", "for")):
        if verb.text not in ("have", "include", "comprise", "use") and (
            verb.text != "be" or _is_place(things[0], preposition)
        ):
            yield Statement(verb.subjects, verb, f"{verb.text} {preposition}", things)
    elif verb.text in lexicon.ERGATIVE and parse.kinds[at] not in VERBS:
        yield Statement([], verb, verb.text, verb.subjects)


def _only_introduces(parse: Parse, verb: Phrase, at: int) -> bool:
    """ "Causes the motor to turn" does not cause the motor, nor does "prevents water from" prevent water."""
    if verb.text in lexicon.CAUSING:
        return parse.kinds[at + 1 : at + 12].lstrip("NFPC").startswith(("t", ":"))
    if verb.text in lexicon.PREVENTING:
        return parse.kinds[at + 1 : at + 3] == "Pg"
    return verb.text in ("make", "render", "keep") and parse.kinds[at + 1] in "eJ"


def _passive(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """The agent becomes the subject. Without one, the thing is placed, or is acted on by nobody."""
    said = False
    # "Is read and converted to a code" reads nothing to a code.
    own = parse.phrases[at - 1] is verb or verb.text in lexicon.PLACING
    for count, (preposition, things) in enumerate(_prepositional(parse, at)):
        if not things or not things[0].text:
            continue
        if preposition == "by" and (count < 2 or verb.kind == "f") and things[0].head not in lexicon.MEASURES:
            said = True
            yield Statement(things, verb, verb.text, verb.subjects)
        elif verb.subjects and own and _governs(verb.text, preposition, things[0], count):
            said |= verb.text in lexicon.STRUCTURAL or (verb.text, preposition) in lexicon.GOVERNED
            yield Statement(verb.subjects, verb, f"{verb.text} {preposition}", things)
    hands_on = verb.text in lexicon.ENABLING and parse.kinds.startswith(("t", ":", "Pg", "P:"), at)
    if not said and not hands_on and verb.determiner in AUXILIARIES and verb.text not in EMPTY_ALONE:
        yield Statement([], verb, verb.text, verb.subjects)


def _places(verb: str, preposition: str) -> bool:
    if verb in ("form", "provide"):
        return preposition in ("on", "over", "between", "in", "atop", "above")
    return (verb in lexicon.PLACING and preposition in lexicon.PLACES) or (
        verb,
        preposition,
    ) in lexicon.RESULTING


def _is_place(thing: Phrase, preposition: str) -> bool:
    return thing.head not in lexicon.CIRCUMSTANCES or preposition not in ("in", "at", "with", "under", "on")


def _governs(verb: str, preposition: str, thing: Phrase, count: int) -> bool:
    """Whether a preposition completes a passive verb, and is not just a circumstance of it."""
    if not _is_place(thing, preposition):
        return False
    if verb in lexicon.PLACING and preposition in lexicon.PLACES:
        return count == 0 or (count == 1 and preposition in ("between", "to", "over"))
    return count == 0 and ((verb, preposition) in lexicon.GOVERNED or preposition in lexicon.PATHS)


def _relation(parse: Parse, verb: Phrase, at: int) -> Iterator[Statement]:
    """An adjective that relates two things: "parallel to the axis", "thicker than the core"."""
    following = parse.phrases[at]
    if not verb.subjects or verb.head in lexicon.ENABLING:
        return
    if following.kind == "N":
        yield Statement(verb.subjects, verb, f"{verb.text} to", parse.list_at(at))
    elif following.kind in "PF" and following.text not in ("despite", "like", "upon"):
        known = verb.head in lexicon.RELATIONAL_ADJECTIVES or verb.head.endswith(("able", "ible"))
        if known or verb.kind == "f" or following.text == "than":
            yield Statement(verb.subjects, verb, f"{verb.text} {following.text}", parse.list_at(at + 1))
