"""The understood subject of participles, gerunds, infinitives, and relative and coordinated verbs."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.attachment import acts, ends_preamble, host, means, purposeful_subjects
from patent_atlas.ingest.text.english.coordination import twin
from patent_atlas.ingest.text.english.parse import REACH, VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase

BEFORE_STEPS = lexicon.CONTAINING | {"perform"}
NEVER_STEPS = lexicon.CONTAINING | lexicon.USING
ALWAYS_STEER = lexicon.CAUSING | lexicon.USING


def give_subjects(parse: Parse) -> None:
    """Fill in the `subjects` of every verb, from the left."""
    steps: dict[str, Phrase] = {}
    for at, verb in enumerate(parse.phrases):
        if verb.kind not in VERBS:
            continue
        before = parse.kinds[at - 1]
        if at in parse.stated:
            verb.subjects = parse.as_subjects(parse.stated[at])
        elif (
            verb.kind == "g"
            and parse.starts_item(at)
            and parse.kinds[at - 2] != "P"
            and _claims_a_method(parse)
        ):
            verb.subjects = parse.topic
        elif verb.kind in steps and _is_next_step(parse, at):
            verb.subjects = steps[verb.kind].subjects
        elif rule := BY_WHAT_PRECEDES.get(before):
            verb.subjects = rule(parse, at)
        if verb.kind != "e" and (before == ":" or parse.phrases[at - 1].text in BEFORE_STEPS):
            steps[verb.kind] = verb
        parse.verbs.append(at)


def _claims_a_method(parse: Parse) -> bool:
    return any(thing.head in ("method", "process") for thing in parse.topic)


def _is_next_step(parse: Parse, at: int) -> bool:
    marks = parse.kinds[at - 2 : at] if parse.kinds[at - 1] == "C" else parse.kinds[at - 1]
    return ";" in marks or ("," in marks and parse.phrases[at].text not in NEVER_STEPS)


def _after_relative(parse: Parse, at: int) -> list[Phrase]:
    """The antecedent of "which" or "that"."""
    kinds = parse.kinds
    noun = at - 3 if kinds[at - 2] == "," else at - 2
    if noun == at - 3 and parse.phrases[at - 1].text == "that":
        return parse.item_before(at)
    if kinds[noun] == "N":
        return host(parse, noun, parse.phrases[at])
    if kinds[noun] == "C":
        described = [verb for verb in parse.verbs[-5:] if verb not in parse.stated]
        relatives = [verb for verb in described if kinds[verb - 1] == "W"] or described
        return parse.phrases[relatives[-1]].subjects if relatives else []
    return parse.last_verb.subjects if parse.phrases[noun].passive else []


def _after_verb(parse: Parse, at: int) -> list[Phrase]:
    """ "Configured to detect" and "comprises pumping" hand their subject on."""
    verb, governor = parse.phrases[at], parse.last_verb
    if verb.kind == "t":
        return purposeful_subjects(governor, verb)
    if (verb.kind == "f" and parse.kinds[at - 1] != ":") or (governor.passive and verb.text in lexicon.USING):
        return []
    if parse.kinds[at - 2 : at] == "P:" and parse.kinds[at - 3] == "N":
        return _after_noun_to(parse, at - 3, verb)
    return governor.subjects


def _after_noun(parse: Parse, at: int) -> list[Phrase]:
    verb = parse.phrases[at]
    if verb.kind == "t":
        return _after_noun_to(parse, at - 1, verb)
    if verb.kind == "f":
        return []
    if verb.kind == "g" and verb.text in lexicon.USING:
        start = parse.chain(at - 1)[-1]
        if not parse.is_free(start):
            return [] if parse.last_verb.passive else _doers(parse)
        return [parse.phrases[start]]
    lists_steps = verb.text == "include" and parse.kinds[at + 1] == "g"
    if (
        (verb.text == "comprise" or lists_steps)
        and verb.kind == "g"
        and ends_preamble(parse, at)
        and parse.topic
    ):
        return parse.topic if parse.kinds[at + 1] in ":g" or not parse.stated else host(parse, at - 1, verb)
    return host(parse, at - 1, verb)


def _after_noun_to(parse: Parse, noun: int, verb: Phrase) -> list[Phrase]:
    """In "causes the motor to turn" the motor turns; in "reads the sensor to find" the reader finds."""
    start = parse.chain(noun)[-1]
    governor = parse.phrases[parse.first(start) - 1]
    if governor.kind in VERBS and not governor.passive and _steers(governor, parse.phrases[start]):
        verb.negated |= governor.negated
        return [parse.phrases[start]]
    return host(parse, noun, verb) if verb.passive else means(parse, noun, verb)


def _steers(verb: Phrase, thing: Phrase) -> bool:
    """The motor acts in "controls the motor to", but the rotation does not in "controls the rotation to"."""
    if verb.text in ALWAYS_STEER:
        return True
    return verb.text in lexicon.STEERING and not thing.head.endswith(lexicon.ACTION_ENDINGS)


def _after_preposition(parse: Parse, at: int) -> list[Phrase]:
    verb, preposition, before = parse.phrases[at], parse.phrases[at - 1].text, parse.phrases[at - 2]
    if verb.kind != "g":
        return []
    prevented = preposition == "from" and parse.last_verb.text in lexicon.PREVENTING
    verb.negated |= prevented or preposition == "without"
    if prevented:
        return parse.last_verb.subjects if parse.last_verb.passive else parse.list_at(parse.verbs[-1] + 1)[:1]
    if preposition not in ("for", "of"):
        return _doers(parse)
    if before.kind in VERBS:
        return before.subjects if acts(before) else []
    if before.kind == "N":
        return means(parse, at - 2, verb) if preposition == "for" or before.head in lexicon.METHODS else []
    if before.kind == ",":
        return parse.item_before(at)
    other = twin(parse, at)
    return other.subjects if other else []


def _after_mark(parse: Parse, at: int) -> list[Phrase]:
    """A verb after "and", a comma or a semicolon."""
    kinds, verb = parse.kinds, parse.phrases[at]
    if verb.kind == "g" and verb.text in lexicon.CONTAINING and _opens_body(parse, at):
        return parse.topic
    if kinds[at - 2 : at] == "N,":
        if verb.kind == "f" and (relative := kinds.rfind("NW,", max(at - 13, 0), at)) > 0:
            return host(parse, relative, verb)
        if verb.kind == "g" and verb.text in lexicon.CONTAINING:
            return host(parse, at - 2, verb)
        if verb.kind in "ge" and parse.starts_item(at - 2) and not _claims_a_method(parse):
            return [parse.phrases[at - 2]]
    if verb.kind == "g" and verb.text in lexicon.USING and kinds[at - 1] == ",":
        return _doers(parse)
    if other := twin(parse, at):
        if verb.kind == "e" and other.passive:
            verb.determiner = other.determiner
        return other.subjects
    if verb.kind == "e" and kinds[at - 2 : at] == "N,":
        return host(parse, at - 2, verb) if verb.text.startswith("be ") else parse.item_before(at)
    if verb.text in lexicon.CONTAINING and not parse.verbs:
        return parse.topic
    simple = parse.verbs and parse.verbs[-1] in parse.stated
    return _doers(parse) if verb.kind == "g" or (verb.kind == "t" and simple) else []


def _opens_body(parse: Parse, at: int) -> bool:
    """Whether "comprising" or "having" after a comma or "and" lists the parts of what is claimed."""
    kinds, comprising = parse.kinds, parse.phrases[at].text == "comprise"
    if comprising and kinds[at - 2 : at] in (",C", ";C"):
        return True
    if comprising and kinds[at - 1] == "," and not parse.stated and at < REACH:
        return not {":", ";"} & set(kinds[:at])
    return (comprising or kinds[at - 1] == "," or kinds[at + 1] == ":") and ends_preamble(parse, at)


def _after_adjective(parse: Parse, at: int) -> list[Phrase]:
    """ "The slider is L-shaped having a leg" is still about the slider."""
    follows_be = parse.phrases[at - 2].text == "be" and parse.phrases[at].text in lexicon.CONTAINING
    return parse.last_verb.subjects if follows_be else []


def _doers(parse: Parse) -> list[Phrase]:
    """Who acts in the clause so far: nobody, if it is passive."""
    for at in reversed(parse.verbs[-5:]):
        verb = parse.phrases[at]
        describes = at not in parse.stated and parse.kinds[at - 1] in "NW" and verb.kind != "t"
        if verb.kind == "g" and verb.text in lexicon.CONTAINING and at != parse.verbs[0]:
            continue
        if verb.kind != "e" and not (describes and at != parse.verbs[0] and not _is_part(parse, at)):
            return [] if verb.passive or verb.text.partition(" ")[0] == "be" else verb.subjects
    return []


def _is_part(parse: Parse, verb: int) -> bool:
    noun = verb - 2 if parse.kinds[verb - 1] == "W" else verb - 1
    return parse.is_free(parse.chain(noun)[-1])


BY_WHAT_PRECEDES = {"W": _after_relative, "N": _after_noun, "J": _after_adjective}
BY_WHAT_PRECEDES |= dict.fromkeys(VERBS + ":", _after_verb) | dict.fromkeys("PF", _after_preposition)
BY_WHAT_PRECEDES |= dict.fromkeys(",;C", _after_mark)
