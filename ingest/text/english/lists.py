"""Coordination of noun phrases: which list each "and a ..." belongs to."""

from dataclasses import dataclass

from patent_atlas.ingest.text.english import lexicon
from patent_atlas.ingest.text.english.clauses import REACH
from patent_atlas.ingest.text.english.phrases import Phrase


@dataclass(slots=True)
class _Parts:
    """A list of parts after "comprising", which stays open across each part's description."""

    first: int
    last: int
    colon: bool
    weak: bool
    """It only describes a part of another list: "a pump having a valve"."""


def join_lists(phrases: list[Phrase], kinds: str) -> dict[int, int]:
    """Fill in `conjuncts`, and return where the list of each later conjunct starts."""
    firsts: dict[int, int] = {}
    lists: list[_Parts] = []
    for at, phrase in enumerate(phrases):
        if phrase.kind == "X" or phrase.is_subject and at:
            lists = [parts for parts in lists if parts.colon or parts is lists[0] and _semicolon_ahead(kinds, at)]
        elif phrase.kind != "N" or not at:
            continue
        elif opened := _opens_list(phrases, kinds, at, nested=bool(lists)):
            lists = [*lists[-3:], opened]
        elif kinds[at - 1] in ",;C":
            first = _list_of(phrases, kinds, at, lists, firsts)
            if first is not None:
                firsts[at] = first
                phrases[first].conjuncts.append(phrase)
    return firsts


def _semicolon_ahead(kinds: str, at: int) -> bool:
    return ";" in kinds[at : at + REACH]


def _opens_list(phrases: list[Phrase], kinds: str, at: int, *, nested: bool) -> _Parts | None:
    colon = kinds[at - 1] == ":"
    verb = at - 1 - colon
    if verb > 0 and kinds[verb] in "FP" and phrases[verb - 1].text in ("consist", "comprise", "compose", "provide"):
        verb -= 1
    elif verb < 0 or kinds[verb] not in "fgt" or not (colon or phrases[verb].text in lexicon.CONTAINING):
        return None
    return _Parts(at, at, colon, weak=nested and not colon) if kinds[verb] in "fgte" else None


def _list_of(phrases: list[Phrase], kinds: str, at: int, lists: list[_Parts], firsts: dict[int, int]) -> int | None:
    noun = phrases[at]
    final = kinds[at - 1] == "C"
    mark = kinds[at - 2] if final and kinds[at - 2] in ",;" else kinds[at - 1]
    previous = at - 3 if final and mark != "C" else at - 2
    described = kinds[at + 1 : at + 2] in ("g", "e") or kinds[at + 1 : at + 4] in ("FNg", "FNe")
    if noun.definite and described and (mark != "C" or phrases[at + 1].determiner == "being" or _introduced(phrases, at)):
        noun.is_subject = True
        return None
    if mark == ";":
        while len(lists) > 1 and not lists[-1].colon:
            lists.pop()
        return _extend(lists, at, final and len(lists) > 1) if lists and not noun.definite else None
    near = _neighbour(phrases, kinds, at, previous)
    if near is not None:
        first = firsts.get(near, near)
        if phrases[first - 1].text == "between" and not phrases[first].conjuncts and not phrases[first].plural and mark == "C":
            return first
    while len(lists) > 1 and lists[-1].weak and _leaves(lists[-1], phrases, kinds, at, mark, near):
        lists.pop()
    if lists and (near == lists[-1].last or near is None or _is_part(phrases, kinds, at, near, mark)):
        return None if noun.definite and near != lists[-1].last else _extend(lists, at, final)
    if near is None or (mark == "," and not final and not _list_goes_on(kinds, at)):
        return None
    first = firsts.get(near, near)
    closed = near != first and kinds[near - 1] == "C"
    return None if closed and mark == "," or (mark == "," and final and near == first and described) else first


def _introduced(phrases: list[Phrase], at: int) -> bool:
    return phrases[at + 1].kind == "g" and phrases[at + 1].text in lexicon.CONTAINING


def _extend(lists: list[_Parts], at: int, final: bool) -> int:
    parts = lists[-1]
    parts.last = at
    if final and len(lists) > 1:
        lists.pop()
    return parts.first


def _leaves(parts: _Parts, phrases: list[Phrase], kinds: str, at: int, mark: str, near: int | None) -> bool:
    """Whether this phrase returns from "a pump having a valve" to the list that the pump is in."""
    if mark == "C" or ";" in kinds[max(at - REACH, 0) : at + REACH]:
        return False
    if kinds[at - 1] == "C":
        return parts.last == parts.first
    return near != parts.last or kinds[at + 1 : at + 3] not in ("CN", ",C", ",N")


def _is_part(phrases: list[Phrase], kinds: str, at: int, near: int, mark: str) -> bool:
    """Whether a phrase is a new part, and not one more of the things named just before it."""
    noun, other = phrases[at], phrases[near]
    if noun.definite or (not noun.determiner and not noun.plural and not other.determiner):
        return False
    if noun.head == other.head and kinds[at + 1 : at + 2] not in ("g", "e"):
        return False
    if other.definite or bool(noun.determiner) != bool(other.determiner):
        return bool(noun.determiner) or mark == "," or other.definite
    return mark == "," or kinds[at + 1 : at + 2] in ("g", "e", "W", "t") or kinds[at + 1 : at + 3] == "Pg"


def _neighbour(phrases: list[Phrase], kinds: str, at: int, previous: int) -> int | None:
    """The phrase just before that this one parallels: in "a width of the pole and a height", the width."""
    if previous < 0 or kinds[previous] != "N":
        return None
    noun, chain = phrases[at], [previous]
    while len(chain) < 4 and chain[-1] >= 2 and kinds[chain[-1] - 2 : chain[-1]] in ("NF", "NP"):
        if phrases[chain[-1] - 1].text == "between":
            break
        chain.append(chain[-1] - 2)

    def likeness(other: int) -> float:
        return (
            3 * (phrases[other].head == noun.head)
            + 2 * (phrases[other].definite == noun.definite)
            + (bool(phrases[other].determiner) == bool(noun.determiner))
            + 1.5 * (kinds[at + 1 : at + 2] in ("F", "P") and phrases[other + 1].text == phrases[at + 1].text)
        )

    return max(chain, key=likeness)


def _list_goes_on(kinds: str, at: int) -> bool:
    return kinds[at + 1 : at + 12].lstrip("NF,")[:1] == "C"
