"""Coordination of verbs: whose subject a verb after "and", a comma or a semicolon shares."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.parse import REACH, Parse
from patent_atlas.ingest.text.english.phrases import Phrase

STATES = lexicon.STRUCTURAL - lexicon.PLACING
DESCRIBING = STATES | lexicon.USING


def twin(parse: Parse, at: int) -> Phrase | None:
    """The earlier verb that this one is coordinated with."""
    verb = parse.phrases[at]
    earlier = _within_reach(parse, at)
    if earlier and earlier[0] >= at - 2 and parse.phrases[earlier[0]].passive == verb.passive:
        return parse.phrases[earlier[0]]
    fitting = [other for other in earlier if _parallel(parse, other, at)]
    if not fitting:
        return None
    return parse.phrases[max(fitting, key=lambda other: _likeness(parse, other, at))]


def _likeness(parse: Parse, earlier: int, at: int) -> tuple[bool, ...]:
    """Tests of a likely twin, the weightiest first. A comma before a finite verb returns to the main clause."""
    verb, other = parse.phrases[at], parse.phrases[earlier]
    if verb.kind != "f":
        return other.text == verb.text, _has_free_subject(parse, earlier), other.kind == verb.kind
    main = earlier in parse.stated and _is_main(parse, earlier) and other.text not in lexicon.CONTAINING
    return main and not {",", ";"}.isdisjoint(parse.kinds[at - 2 : at]), other.passive == verb.passive


def _within_reach(parse: Parse, at: int) -> list[int]:
    """The verbs of the same clause or the same item of a list, latest first."""
    found = []
    for other in reversed(parse.verbs[-10:]):
        if at - other > REACH or (
            not {";", ":"}.isdisjoint(parse.kinds[other + 1 : at - 2]) and ";" not in parse.kinds[at - 2 : at]
        ):
            break
        found.append(other)
        if parse.phrases[at].kind in "ft":
            if other in parse.stated and _is_main(parse, other):
                break
        elif other in parse.stated or _describes_a_part(parse, other, at):
            break
    return found


def _describes_a_part(parse: Parse, verb: int, at: int) -> bool:
    if parse.kinds[verb - 1] not in "NW" or (
        parse.phrases[at].kind == "g" and parse.phrases[at].text not in STATES
    ):
        return False
    return _hangs_on_a_part(parse, verb - 1 - (parse.kinds[verb - 1] == "W"))


def _is_main(parse: Parse, verb: int) -> bool:
    opener = parse.phrases[parse.stated[verb] - 1]
    return opener.kind != "X" or opener.text in ("wherein", "whereby")


def _has_free_subject(parse: Parse, verb: int) -> bool:
    return parse.kinds[verb - 1] != "N" or _hangs_on_a_part(parse, verb - 1)


def _hangs_on_a_part(parse: Parse, noun: int) -> bool:
    start = parse.chain(noun)[-1]
    return parse.is_free(start) and parse.kinds[start - 1] != "g"


def _parallel(parse: Parse, earlier: int, at: int) -> bool:
    verb, other = parse.phrases[at], parse.phrases[earlier]
    if parse.kinds[at - 1] == "P":
        return (
            other.kind == "g" and parse.phrases[earlier - 1].text == parse.phrases[at - 1].text
        ) or other.kind == "e"
    if verb.kind == "f":
        plain = verb.determiner == verb.text
        if other.kind == "t" or (plain and parse.kinds[earlier - 1] == ":"):
            return plain
        return other.kind == "f" and other.agrees_with(verb)
    if verb.kind == "t":
        return other.kind == "t" or other.kind == "e"
    if verb.kind == "e" or verb.text in STATES or verb.passive:
        return (other.kind in "eg" and parse.kinds[earlier - 1] != "P") or (
            other.passive and verb.kind == "e"
        )
    describes = other.text in DESCRIBING and parse.kinds[earlier - 1] == "N"
    return (other.kind == "g" and not describes) or (
        other.kind == "e" and parse.kinds[at - 1] == "C" and _has_free_subject(parse, earlier)
    )
