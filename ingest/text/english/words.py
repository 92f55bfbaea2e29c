"""A sentence as a list of words, without what only confuses a tagger: numerals, asides and claim idioms."""

import re
from dataclasses import dataclass

WORD = re.compile(r"\d+(?:[.,]\d+)+\w*|[^\W_]+(?:[-‐‑/_.&+][^\W_]+)*\+{0,2}|['’]s\b|[,;:%=<>—]")
BRACKETED = r"\([^()]{0,200}\)|\[[^\[\]]{0,60}\]|(?<=\s)(?:(?:[a-h]|[ivx]{1,4}|\d)\)|[a-z]\.(?= \w))"
MARKUP = r"</?[a-z]{1,12}>|&#?\w{2,6};|(?<![A-Za-z])\.[A-Za-z]{2,9}\.\w{0,2}"

# Each idiom is read as the plain words beside it. The longest that fits wins.
IDIOMS = {
    "": "at least|at most|not only|respectively|further|also|in turn|in use|in operation|for example|for instance|"
    "in addition|in particular|in part|at least in part|at least partially|at least partly|etc|e.g|i.e|"
    "and the like|or the like|and so on|thereof|therein|thereon|thereto|therefrom|therebetween|herein|"
    "therewith|therethrough|thereover|therefor|in general|but not limited to|without limitation|"
    "among other things|in combination|the steps of|the step of|a step of|steps of|the acts of|as a result|"
    "at the same time|or more|or less|if any|in this manner|in this way|"
    "as such|as follows|in various embodiments|in one embodiment|in some embodiments|in an embodiment|"
    "in at least one embodiment|in various examples|in other embodiments|in another embodiment",
    "a": "said at least one of|at least one|at least a|such a|such an",
    "some": "one or more|at least one or more|a plurality of|a plurality|plurality of|a multiplicity of|"
    "a multitude of|a pair of|a set of|"
    "a series of|a variety of|two or more|a plural|plural|any number of|at least some|one or more sets of",
    "the": "said|the said|the plurality of|said plurality of|the one or more|said one or more|the pair of|"
    "the at least one|said at least one|the set of|said pair of|the two or more|the series of",
    "and": "and/or|as well as|but also",
    "to": "in order to|so as to",
    "wherein": "characterized in that|characterised in that|characterized by the fact that",
    "whereby": "so that|such that|in such a way that|in such a manner that|in order that",
    "like": "such as|selected from the group consisting of|selected from a group consisting of",
    # Any preposition that only adds a circumstance.
    "despite": "in response to|responsive to|in accordance with|according to|as a function of|depending on|"
    "depending upon|followed by|downstream of|upstream of|downstream from|upstream from|"
    "with respect to|relative to|due to|because of|instead of|rather than|regardless of|"
    "in addition to|as compared to|in relation to|with regard to|independent of|independently of|other than|"
    "along with|together with|in conjunction with|in terms of|with reference to|in case of|by way of|"
    "in proportion to|in combination with|on the basis of",
    "before": "prior to",
    "after": "subsequent to",
    "via": "by means of|by use of|through the use of|by virtue of",
    "near": "close to|proximate to|next to|in proximity to|in close proximity to|in the vicinity of",
    "from": "away from|out of",
    "atop": "on top of",
    "for": "for use in|for use with|for the purpose of",
    "not": "no longer",
    "out-of-phase": "out of phase",
    "through-hole": "through hole",
    "through-holes": "through holes",
    "normally-off": "normally off",
    "normally-on": "normally on",
    "program product": "article of manufacture|articles of manufacture",
    "dc-to-ac": "dc to ac|direct current to alternating current",
    "ac-to-dc": "ac to dc|alternating current to direct current",
    "dc-to-dc": "dc to dc|direct current to direct current",
    "than": "than or equal to",
    ",": "—",
    "comprises": "comprises of",
    "two-dimensional": "two dimensional",
    "three-dimensional": "three dimensional",
    "contacting": "in contact with|in direct contact with|in electrical contact with|in thermal contact with|"
    "in physical contact with",
    "connected to": "in communication with|in electrical communication with|in fluid communication with|"
    "in thermal communication with|in series with|in parallel with",
    "can not": "cannot",
    "itself": "each other|one another",
}
PLAIN = {
    tuple(idiom.split()): plain.split() for plain, idioms in IDIOMS.items() for idiom in idioms.split("|")
}
LENGTHS = {
    first: sorted({len(idiom) for idiom in PLAIN if idiom[0] == first}, reverse=True) for first, *_ in PLAIN
}
CLAIM_REFERENCE = (
    r",? (?:of|according to|as in|in accordance with|as \w+(?: forth)? (?:in|by)) "
    r"(?:(?:any|one|either|of|the|preceding|previous|foregoing) ){0,6}claims?\b(?:,? ?(?:to |or |and |-)?\d+){0,20}"
)
SKIPPED = re.compile(f"{BRACKETED}|{MARKUP}|{CLAIM_REFERENCE}")


@dataclass(slots=True)
class Word:
    written: str
    text: str
    """In lower case."""
    start: int
    """Its place in the sentence."""
    tag: str = ""
    """Penn Treebank."""
    verbal: float = 0.0
    """How likely the tagger thinks it a verb."""
    kind: str = ""
    """Its class in the grammar, one letter: see `classes`."""


def read_words(sentence: str, *, headline: bool = False) -> list[Word]:
    blanked = SKIPPED.sub(lambda match: " " * len(match[0]), sentence)
    words = [Word(match[0], match[0].lower(), match.start()) for match in WORD.finditer(blanked)]
    shouted = sentence.isupper()
    if headline or shouted:
        # Capitals make the tagger see names everywhere. Those of acronyms stay.
        for word in words:
            if shouted or word.written.istitle() or word.written[1:].islower():
                word.written = word.text
    return _in_plain_words(words)


def _in_plain_words(words: list[Word]) -> list[Word]:
    texts = [word.text for word in words]
    plain: list[Word] = []
    at = 0
    while at < len(words):
        for length in LENGTHS.get(texts[at], ()):
            reading = PLAIN.get(tuple(texts[at : at + length]))
            if reading is not None:
                plain += [Word(text, text, words[at].start) for text in reading]
                at += length
                # "based, at least in part, on" loses both commas.
                if not reading and texts[at : at + 1] == [","] and plain and plain[-1].text == ",":
                    plain.pop()
                    at += 1
                break
        else:
            plain.append(words[at])
            at += 1
    return plain
