"""The state of reading one clause: the phrases that wait for a predicate, and what earlier clauses left."""

import re
from dataclasses import dataclass, field

from patent_atlas.ingest.text.chinese import frames, lexicon
from patent_atlas.ingest.text.chinese.frames import Statement
from patent_atlas.ingest.text.chinese.phrases import ATTRIBUTE, Phrase, read_phrase
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of
from patent_atlas.mined import Triple

# In 利用秸秆的活性炭制备方法 it is the method that uses straw.
OF_A_METHOD = lexicon.USING | lexicon.CHANGING


@dataclass
class Context:
    """What one clause leaves to the next."""

    topic: list[str] = field(default_factory=list)
    """The invention, as the text introduced it."""
    subject: list[str] = field(default_factory=list)
    """What a clause without a subject is about."""
    whole: list[str] | None = None
    """The owner of a list of parts that the next clause may continue."""
    item: list[str] = field(default_factory=list)
    """The last part listed, which a following 用于 or 其 refers to."""
    verb: str = ""
    """The last predicate."""


class Clause:
    def __init__(self, words: list[Word], context: Context, *, is_relative: bool = False) -> None:
        self.words, self.tags, self.context, self.is_relative = words, tags_of(words), context, is_relative
        self.at = 0
        self.triples: list[Triple] = []
        self.relatives: list[Clause] = []
        self.subject: Phrase | None = None
        self.marked: dict[str, list[str]] = {}
        self.negated = self.drafting = self.purpose = self.had_predicate = False

    @property
    def ended(self) -> bool:
        return self.at >= len(self.words)

    @property
    def next_text(self) -> str:
        return "" if self.ended else self.words[self.at].text

    @property
    def subjects(self) -> list[str]:
        if self.subject is not None:
            return self.subject.names
        return (self.context.item if self.purpose else []) or self.context.subject

    def sees(self, pattern: str) -> bool:
        """Whether the tags that are still unread start with this pattern."""
        return re.match(pattern, self.tags[self.at :]) is not None

    def state(self, said: Statement | None) -> None:
        if said:
            self.triples += frames.triples(said, negated=self.negated)

    def forget_subject(self) -> None:
        self.subject, self.context.subject, self.context.item = None, [], []

    def read_phrase(self, *, named: bool = False) -> Phrase:
        """Reads a noun phrase, and notes the statements and the relative clauses inside it."""
        phrase = read_phrase(self.words, self.tags, self.at, named=named)
        self.at = phrase.end
        for head in phrase.heads:
            for subject, verb, name in head.implied:
                self.triples += frames.triples(Statement([subject], verb, [name]))
            if head.relative and (head.shell or (head.text and not ATTRIBUTE.search(head.text))):
                about = self.subjects if head.shell else [head.text]
                if head.implied and head.implied[0][2] == head.text and head.relative[0].text in OF_A_METHOD:
                    about = [head.implied[0][0]]
                self.relatives.append(Clause(head.relative, Context(about, about), is_relative=True))
        return phrase

    def read_subject(self) -> None:
        """Reads a phrase that no marker precedes. Only the first before the predicate is the subject."""
        opening = self.tags[self.at]
        phrase = self.read_phrase()
        if self.had_predicate or self.purpose or self.marked.keys() & {"将", "对"}:
            return
        is_step = self.sees("q?后") or self.tags[max(self.at - 1, 0)] in "vwj"
        is_condition = self.next_text.endswith("下") or self.marked.get("在") == []
        if is_step or is_condition or self.subject is not None:
            self.forget_subject()
            self.subject = Phrase([], self.at)
            return
        self.subject, self.context.item, self.context.subject = phrase, [], []
        if self.sees(".*[V为]|$") or (opening in "该种" and not self.tags.startswith("在")):
            # After 电池的容量为… the text goes on about the 电池.
            things = [head.owner if ATTRIBUTE.search(head.text) else head.text for head in phrase.heads]
            self.context.subject = [name for name in things if name and not frames.VARIABLE.fullmatch(name)]
        if opening == "种":
            self.context.topic = phrase.names[:1]

    def read_marked_phrase(self) -> None:
        """Reads 将, 对, 与, 由, 被, 以 or a preposition, and the phrase after it."""
        marker = self.words[self.at]
        role = "由" if marker.tag == "被" else marker.tag
        self.at += 1
        phrase = Phrase([], self.at) if marker.tag == "被" and self.sees("很*V") else self.read_phrase()
        if role != "在" or marker.text == "在":
            self.marked[role] = phrase.things if role in "将由" else phrase.names
        if role in "将对" and self.subject is None and not self.purpose and not self.is_relative:
            self.forget_subject()
