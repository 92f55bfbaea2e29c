"""Which noun phrase a participle, a relative clause or a purpose is about."""

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.parse import MARGIN, REACH, Parse
from patent_atlas.ingest.text.english.phrases import Phrase

HANDS_ON = lexicon.ENABLING | lexicon.PLACING | lexicon.SUPPLYING | lexicon.REPORTING | lexicon.INTRODUCING
SAID_OF_NEW_PARTS = HANDS_ON | lexicon.STRUCTURAL
LOCATING = lexicon.STRUCTURAL - lexicon.CONTAINING


def host(parse: Parse, noun: int, verb: Phrase) -> list[Phrase]:
    """What a description after a run of noun phrases is about.

    Patents describe a thing where they introduce it, so it is the nearest with "a" and not one with "the".
    """
    phrases, kinds = parse.phrases, parse.kinds
    if verb.plural and noun in parse.firsts and phrases[noun].plural is False:
        return parse.as_subjects(parse.first(noun))
    chain = parse.chain(noun)
    if verb.kind == "g" and phrases[chain[-1]].is_subject and phrases[chain[-1]].definite:
        return _alone_or_listed(parse, chain[-1])
    agreeing = [at for at in chain if phrases[at].agrees_with(verb)]
    if not agreeing:
        return []
    if phrases[noun].definite and len(chain) > 1 and _recalls(parse, noun, verb):
        return [phrases[noun]]
    for at in agreeing:
        if not phrases[at].definite and (
            at == agreeing[-1] or not (_is_material(parse, at, verb) or _is_circumstance(parse, at, verb))
        ):
            return _alone_or_listed(parse, at)
    if _describes_the_same(parse, chain[-1], verb):
        return parse.last_verb.subjects
    if parse.is_free(agreeing[-1]) and verb.kind == "g":
        return _alone_or_listed(parse, agreeing[-1])
    return [phrases[next((at for at in agreeing if kinds[at - 1] != "F" or verb.kind == "e"), agreeing[-1])]]


def _recalls(parse: Parse, noun: int, verb: Phrase) -> bool:
    """Whether a description only says which known thing is meant, as in "from the signal sent by"."""
    if verb.passive:
        return verb.kind in "eg" and verb.text not in SAID_OF_NEW_PARTS
    has = verb.kind == "g" and verb.text in lexicon.CONTAINING
    return has and parse.kinds[noun - 1] == "P" and parse.phrases[noun + 2].definite


def _is_material(parse: Parse, noun: int, verb: Phrase) -> bool:
    """Whether a noun only completes a name, as in "a layer of copper" and "a point of operation"."""
    phrase = parse.phrases[noun]
    if parse.kinds[noun - 1] != "F" or phrase.determiner or phrase.plural:
        return False
    return (
        verb.kind != "e"
        or parse.phrases[noun - 2].head in lexicon.SHEETS
        or phrase.head.endswith(lexicon.ACTION_ENDINGS)
    )


def _is_circumstance(parse: Parse, noun: int, verb: Phrase) -> bool:
    """In "a mount for a camera having a hinge", the camera only says what the mount is for."""
    if parse.phrases[noun - 1].text == "for":
        # A claim's preamble does describe the camera, until a colon opens the body.
        preamble = parse.field == "claims" and noun - 2 == MARGIN and parse.kinds[noun + 2] != ":"
        return verb.kind == "g" and parse.is_free(noun - 2) and (verb.text == "comprise" or not preamble)
    return (
        verb.kind != "f"
        and parse.kinds[noun - 1] == "P"
        and parse.phrases[noun].head in lexicon.CIRCUMSTANCES
    )


def _alone_or_listed(parse: Parse, noun: int) -> list[Phrase]:
    """ "A method and system for" share their purpose; "a frame and a motor for" do not."""
    first = parse.phrases[parse.first(noun)]
    paired = first.head in lexicon.DEVICES and not parse.phrases[noun].determiner and not parse.is_free(noun)
    if parse.first(noun) == MARGIN or first.is_subject or paired:
        return parse.as_subjects(parse.first(noun))
    return [parse.phrases[noun]]


def _describes_the_same(parse: Parse, start: int, verb: Phrase) -> bool:
    """In "a sensor mounted on the frame having a lens", the frame is known already: the lens is the sensor's."""
    earlier = parse.last_verb
    if not parse.verbs or parse.is_free(start) or parse.first(start) - parse.verbs[-1] > 2:
        return False
    placed = earlier.kind in "eg" and earlier.text in (lexicon.PLACING if verb.kind == "f" else LOCATING)
    return (
        placed
        and (verb.kind != "e" or verb.text in lexicon.ENABLING | lexicon.PLACING)
        and verb.text != earlier.text
    )


def means(parse: Parse, noun: int, verb: Phrase) -> list[Phrase]:
    """What serves the purpose that is stated after a noun phrase, by "for" or "to"."""
    start, earlier = parse.chain(noun)[-1], parse.last_verb
    if parse.phrases[noun].head in lexicon.METHODS | {"means"}:
        return _alone_or_listed(parse, noun)
    if parse.is_free(start):
        return _alone_or_listed(parse, start)
    if (
        verb.kind == "t"
        or parse.phrases[noun].definite
        or (earlier.passive and earlier.text in lexicon.PLACING)
    ):
        return purposeful_subjects(earlier, verb)
    return host(parse, noun, verb)


def purposeful_subjects(earlier: Phrase, verb: Phrase) -> list[Phrase]:
    """What is "patterned to form a pole" forms it, although it does not do the patterning."""
    becomes = earlier.passive and verb.text in ("form", "define", "provide", "constitute", "have")
    return earlier.subjects if becomes or acts(earlier) else []


def acts(verb: Phrase) -> bool:
    """Whether a verb's subject also does what follows: "is arranged to hold" but not "is analysed to find"."""
    if verb.text.partition(" ")[0] == "be":
        return verb.head in lexicon.ENABLING or (verb.head.endswith("ble") and verb.head != "possible")
    return not verb.passive or verb.text in HANDS_ON


def _body_opens_later(parse: Parse, at: int) -> bool:
    """Whether ", the method comprising:" is still to come, so that this is inside the preamble."""
    colon = parse.kinds.find(":", 0, at + REACH)
    repeats = colon > at + 1 and parse.kinds[colon - 3 : colon] == ",Ng"
    return repeats and any(parse.phrases[colon - 2].head == thing.head for thing in parse.topic)


def ends_preamble(parse: Parse, at: int) -> bool:
    """Whether "comprising" here opens the body of a claim, and so is said of what is claimed."""
    if at > 2 * REACH or ":" in parse.kinds[:at] or parse.phrases[parse.chain(at - 1)[-1]].is_subject:
        return False
    if _body_opens_later(parse, at):
        return False
    opening = lexicon.CONTAINING - {"have"} if parse.kinds[at + 1] != ":" else {"comprise"}
    return not any(
        parse.stated.get(verb) == MARGIN
        or parse.phrases[verb].text == "comprise"
        or (
            parse.phrases[verb].text in opening
            and parse.kinds[verb - 1] == ","
            and parse.kinds[at - 1] == "N"
        )
        for verb in parse.verbs
    )
