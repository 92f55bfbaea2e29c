"""What "it", "they", "them" and "each" stand for."""

from patent_atlas.ingest.text.english.parse import MARGIN, VERBS, Parse
from patent_atlas.ingest.text.english.phrases import Phrase

NEAR = 12
"""How many phrases after the last subject a pronoun can still be trusted."""
PLURAL = {"it": False, "they": True, "them": True}


def resolve_pronouns(parse: Parse, earlier_subjects: list[Phrase]) -> list[Phrase]:
    """Name each pronoun after the latest subject or object that fits. Returns the subjects for the next sentence."""
    subjects, objects = earlier_subjects[-1:], list[Phrase]()
    own: list[Phrase] = []
    place = MARGIN
    for at, phrase in enumerate(parse.phrases):
        if phrase.kind != "N":
            continue
        if not phrase.text and phrase.determiner in PLURAL and not _is_empty_it(parse, at):
            candidates = subjects[-2:] if phrase.is_subject else objects[-1:]
            fitting = [noun for noun in candidates if noun.plural in (None, PLURAL[phrase.determiner])]
            phrase.text = fitting[-1].text if fitting and at - place <= NEAR else ""
        elif not phrase.text and phrase.determiner == "each" and parse.kinds[at - 1] == ",":
            phrase.text = _last_new_plural(parse, at) if parse.kinds[at + 1] in "feg" else ""
        if phrase.text and (phrase.is_subject or parse.kinds[at - 1] == "."):
            subjects.append(phrase)
            own.append(phrase)
            place = at
        elif phrase.text and parse.kinds[at - 1] in VERBS:
            objects.append(phrase)
    return own[:1]


def _last_new_plural(parse: Parse, at: int) -> str:
    """The arms of "arms on the frame, each carrying a motor"."""
    nouns = reversed(parse.phrases[max(at - NEAR, 0) : at])
    return next((noun.text for noun in nouns if noun.kind == "N" and noun.plural and not noun.definite), "")


def _is_empty_it(parse: Parse, at: int) -> bool:
    """ "It is possible to" and "makes it easy to" refer to nothing."""
    following = parse.phrases[at + 1]
    return following.text.partition(" ")[0] == "be" or (following.passive and parse.kinds[at + 2] == "X")
