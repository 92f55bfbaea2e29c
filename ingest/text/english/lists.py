"""Coordination of noun phrases: which list each "and a ..." belongs to."""

import re
from dataclasses import dataclass

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.parse import REACH, VERBS, Parse

AFTER_AN_ASIDE = re.compile("[ftg],x?P[NFP]*,$")
OF_TWO = lexicon.word_set("sum product difference ratio comparison intersection junction")
PARTS_FOLLOW = frozenset({("consist", "of"), ("comprise", "of"), ("compose", "of"), ("provide", "with")})


@dataclass(slots=True)
class _Parts:
    """A list after "comprising" or "having", which stays open across each part's description."""

    first: int
    last: int
    colon: bool
    closed: bool = False
    """It has had its "and"."""


def join_lists(parse: Parse) -> None:
    """Put each noun phrase after a comma, a semicolon or "and" into the list that it continues."""
    kinds = parse.kinds
    body = kinds.find(":")
    lists: list[_Parts] = []
    for at, phrase in enumerate(parse.phrases):
        if phrase.kind == "N" and kinds[at - 1] in ",;C" and _is_absolute(parse, at):
            phrase.is_subject = True
        if at == body:
            # No list of the preamble goes on in the body.
            lists = []
        elif phrase.kind == "X" or phrase.is_subject:
            more = ";" in kinds[at : at + REACH]
            lists = [parts for parts in lists if parts.colon or (more and parts is lists[0])]
        elif phrase.kind != "N":
            continue
        elif _opens_parts(parse, at):
            lists = [*lists[:1], *lists[1:][-3:], _Parts(at, at, colon=kinds[at - 1] == ":")]
        elif (
            kinds[at - 1] in ",;C"
            and not AFTER_AN_ASIDE.search(kinds, max(at - 10, 0), at)
            and (first := _list_of(parse, at, lists))
        ):
            parse.firsts[at] = first
            parse.phrases[first].conjuncts.append(phrase)


def _mark(kinds: str, at: int) -> str:
    """The strongest of the marks before a conjunct: ";", "," or a bare "and"."""
    return kinds[at - 2] if kinds[at - 2 : at] in (",C", ";C") else kinds[at - 1]


def _is_absolute(parse: Parse, at: int) -> bool:
    """In ", the arm having a hinge" the arm is no new part: it starts a clause of its own."""
    if not parse.phrases[at].definite and parse.phrases[at + 1].determiner != "being":
        return False
    following = parse.kinds[at + 1 : at + 10]
    described = following.lstrip("FN" if following[0] == "F" else "")[:1]
    if _mark(parse.kinds, at) == "C":
        verb = parse.phrases[at + 1]
        return verb.kind == "g" and (verb.determiner == "being" or verb.text in lexicon.CONTAINING)
    return described in ("g", "e") or following.startswith(("CNg", "PNg"))


def _opens_parts(parse: Parse, at: int) -> bool:
    before, earlier = parse.phrases[at - 1], parse.phrases[at - 2]
    if before.kind == ":":
        return earlier.kind in VERBS or earlier.kind in "FP"
    if before.kind in "fgt":
        return before.text in lexicon.CONTAINING
    return (earlier.text, before.text) in PARTS_FOLLOW


def _list_of(parse: Parse, at: int, lists: list[_Parts]) -> int | None:
    kinds, mark = parse.kinds, _mark(parse.kinds, at)
    if mark == ";":
        while len(lists) > 1 and (lists[-1].closed or not lists[-1].colon):
            lists.pop()
        if not lists or parse.phrases[at].definite:
            return None
        first = _extend(lists[-1], kinds, at)
        if lists[-1].closed and len(lists) > 1:
            lists.pop()
        return first
    near = _neighbour(parse, at)
    if near and (_in_subject(parse, at, near) or (mark == "C" and _awaits_second(parse, parse.first(near)))):
        return parse.first(near)
    while len(lists) > 1 and _leaves(parse, at, lists[-1], lists[-2]):
        lists.pop()
    if lists and _continues(parse, at, near, lists[-1]):
        return _extend(lists[-1], kinds, at)
    return parse.first(near) if near and _joins(parse, at, near) else None


def _extend(parts: _Parts, kinds: str, at: int) -> int:
    parts.last, parts.closed = at, kinds[at - 1] == "C"
    return parts.first


def _in_subject(parse: Parse, at: int, near: int) -> bool:
    return (
        parse.phrases[parse.first(near)].is_subject and parse.kinds[at + 1 : at + 8].lstrip("N,CF")[:1] == "f"
    )


def _awaits_second(parse: Parse, first: int) -> bool:
    noun = parse.phrases[first]
    return _takes_two(parse, first) and not noun.conjuncts and not noun.plural


def _takes_two(parse: Parse, noun: int) -> bool:
    """Whether a phrase follows "between" or "the sum of"."""
    before = parse.phrases[noun - 1]
    return before.text == "between" or (before.kind == "F" and parse.phrases[noun - 2].head in OF_TWO)


def _leaves(parse: Parse, at: int, inner: _Parts, outer: _Parts) -> bool:
    """Whether this phrase returns from "a pump having a valve" to the list that the pump is in."""
    kinds = parse.kinds
    if inner.closed and kinds[at - 2 : at] == ",C" and not inner.colon:
        return True
    if (
        inner.colon
        or ";" in kinds[max(outer.first, at - REACH) : at + REACH]
        or (not parse.phrases[at].determiner and not parse.is_described(at))
    ):
        return False
    if inner.closed:
        return True
    if _mark(kinds, at) == "C":
        lone = outer.first == outer.last and not outer.closed
        return (
            lone
            and bool(parse.phrases[at].determiner)
            and parse.is_described(at)
            and not parse.is_described(inner.first)
        )
    if kinds[at - 1] == "C":
        return inner.last == inner.first and not outer.closed
    return kinds[at + 1 : at + 3] not in ("CN", ",C", ",N") or inner.last != at - 2


def _continues(parse: Parse, at: int, near: int | None, parts: _Parts) -> bool:
    """Whether a phrase is a new part, and not one more of the things named just before it."""
    noun, mark = parse.phrases[at], _mark(parse.kinds, at)
    if (
        noun.head in ("method", "process")
        and parts.first < at - 2
        and parse.phrases[parts.first].head not in lexicon.METHODS
    ):
        return False
    if near == parts.last:
        return not parts.closed or mark == "C" or parse.kinds[at - 1] == "C"
    if parts.colon and ";" in parse.kinds[max(parts.first, at - REACH) : at + REACH]:
        return False
    if noun.definite or (parts.closed and (mark == "C" or parse.kinds[at - 1] != "C")):
        return False
    if near is None:
        return bool(noun.determiner) or bool(noun.plural)
    other = parse.phrases[near]
    if parse.kinds[near - 1] == "," and parse.first(near) not in (near, parts.first):
        return False
    if _completes(parse, at, parts) and noun.head != other.head:
        return True
    if not noun.determiner and not other.determiner and not (noun.plural and parse.is_described(at)):
        return False
    if noun.head == other.head and not parse.is_described(at):
        return False
    if other.definite or (noun.determiner and not other.determiner):
        return bool(noun.determiner) or bool(noun.plural) or parse.is_described(at)
    return (mark == "," and (bool(noun.determiner) or bool(noun.plural))) or parse.is_described(at)


def _completes(parse: Parse, at: int, parts: _Parts) -> bool:
    """ "Includes" seldom has one object, so the last "and a ..." of its sentence is the second."""
    lone = parts.first == parts.last and parse.phrases[parts.first - 1].text in ("include", "comprise")
    last = parse.kinds[at - 1] == "C" and "CN" not in parse.kinds[at : at + REACH]
    return lone and last and bool(parse.phrases[at].determiner)


def _joins(parse: Parse, at: int, near: int) -> bool:
    """Whether a phrase is coordinated with its neighbour."""
    kinds = parse.kinds
    if _mark(kinds, at) == "C":
        return True
    if near != parse.first(near) and kinds[near - 1] == "C":
        return False
    if kinds[at - 1] == "C":
        return near != parse.first(near) or parse.is_free(near)
    return kinds[at + 1 : at + 14].lstrip("NF,").startswith("CN")


def _neighbour(parse: Parse, at: int) -> int | None:
    """The phrase just before that this one parallels: in "a width of the pole and a height", the width."""
    kinds, phrases, noun = parse.kinds, parse.phrases, parse.phrases[at]
    previous = at - 3 if kinds[at - 2 : at] == ",C" else at - 2
    if kinds[previous] != "N":
        return None
    if phrases[previous].determiner and not (
        noun.determiner or noun.plural or noun.head in lexicon.MASS_NOUNS
    ):
        # In "an end of the rail or beam", the beam shares the rail's article.
        return previous
    chain = [previous]
    while len(chain) < 4 and kinds[chain[-1] - 2 : chain[-1]] in ("NF", "NP"):
        if _takes_two(parse, chain[-1]) or phrases[chain[-1] - 1].text == "despite":
            break
        chain.append(chain[-1] - 2)

    def likeness(other: int) -> float:
        return (
            3 * (phrases[other].head == noun.head)
            + 2 * (phrases[other].definite == noun.definite)
            + (bool(phrases[other].determiner) == bool(noun.determiner))
            + 1.5 * (kinds[at + 1] in "FP" and phrases[other + 1].text == phrases[at + 1].text)
        )

    return max(chain, key=likeness)
