"""Subject, action and object of each predicate, read from left to right."""

import re
from dataclasses import dataclass, field

from patent_atlas.ingest.text.chinese import lexicon
from patent_atlas.ingest.text.chinese.phrases import HEAD, Phrase, read_phrase
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of, text_of
from patent_atlas.mined import Triple

MOST_CONJUNCTS = 12
DEEPEST_CLAUSE = 3
VARIABLE = re.compile(r"[a-zα-ω]{1,2}\d?")
# A clause that only continues a list: 壳体 / 以及安装在壳体内的电机.
AFTER_AN_ITEM = re.compile("[qx很中和]*$")
# A subject that opens with its relative clause: 与轴连接的电机带动….
RELATIVE_SUBJECT = re.compile("[V在与由][^的]*的该*[nevwjha]+[很可]*[V为]")
QUALITY = re.compile("([nevwjh]+)很*(g)(?=$|和|很|并)")


@dataclass
class Context:
    """What one clause leaves to the next."""

    topic: list[str] = field(default_factory=list)
    """The invention, as the text introduced it."""
    subject: list[str] = field(default_factory=list)
    """What a clause without a subject is about."""
    open_list: tuple[list[str], str] | None = None
    """The subject and verb of a list of parts that the next clause may continue."""
    item: list[str] = field(default_factory=list)
    """The last part listed, which a following 用于 or 其 refers to."""


def clause_triples(words: list[Word], context: Context, *, title: bool = False) -> list[Triple]:
    """The triples of one clause, whose predicates are tagged. Updates the context."""
    clause = _Clause(words, context)
    clause.read(title=title)
    return clause.triples


class _Clause:
    """Collects the phrases that stand before a predicate, and gives them their roles when it comes."""

    def __init__(self, words: list[Word], context: Context, depth: int = 0) -> None:
        self.words, self.tags, self.context, self.depth = words, tags_of(words), context, depth
        self.at = 0
        self.triples: list[Triple] = []
        self.subject: list[str] | None = None
        self.marked: dict[str, list[str]] = {}
        """The phrase after each of 将, 对, 与, 由, 以 and 在."""
        self.negated = self.drafting = self.purpose = self.had_predicate = False

    def read(self, *, title: bool = False) -> None:
        if title:
            self.context.topic = self._phrase(named=True).names[:1]
        elif self._continues_list() or self._states_quality():
            return
        elif RELATIVE_SUBJECT.match(self.tags):
            self._subject()
        while self.at < len(self.words):
            start = self.at
            self._step(self.words[start])
            self.at = max(self.at, start + 1)

    def _step(self, word: Word) -> None:
        match word.tag:
            case "V" | "为":
                self._predicate(word.text)
            case "不":
                self.negated = True
            case "可":
                self.purpose = True
            case "本" if not self.had_predicate and not re.match("本[的nev]", self.tags[self.at :]):
                self.drafting = True
                self.subject = self.context.subject = []
                self.context.item, self.context.open_list = [], None
            case "将" | "对" | "与" | "由" | "被" | "以" | "在":
                self._marked_phrase(word)
            case "使":
                self.at += 1
                self.subject = self._phrase().names
                self.context.subject = []
            case "其" if not HEAD.match(self.tags, self.at + 1):
                self.subject = self.context.item or self.context.subject
            case "n" | "e" | "v" | "w" | "j" | "h" | "a" | "该" | "种" | "本" | "其":
                self._subject()

    def _phrase(self, *, named: bool = False) -> Phrase:
        """Reads a noun phrase, and the statements inside it."""
        phrase = read_phrase(self.words, self.tags, self.at, named=named)
        self.at = phrase.end
        for head in phrase.heads:
            if head.made:
                self._state([head.made[0]], head.made[1], [head.made[2]])
            if head.relative and self.depth < DEEPEST_CLAUSE and (head.shell or head.text):
                subject = self._current_subject() if head.shell else [head.text]
                inner = _Clause(head.relative, Context(subject, subject), self.depth + 1)
                inner.read()
                self.triples += inner.triples
        return phrase

    def _continues_list(self) -> bool:
        if not self.context.open_list or self.tags.startswith(("该", "本")):
            return False
        start = len(self.tags) - len(self.tags.lstrip("和很在"))
        phrase = read_phrase(self.words, self.tags, start)
        if not phrase.names or not AFTER_AN_ITEM.match(self.tags, phrase.end) or self.tags[start] in "V可将对":
            return False
        if self.tags[phrase.end - 1] in "vwj" or self.words[phrase.end - 1].tag == "h" and self.tags[-1] == "q":
            return False
        self.at = start
        self.context.item = self._phrase().names
        self._state(*self.context.open_list, self.context.item)
        return True

    def _states_quality(self) -> bool:
        """成本低、储氢容量高: the topic has a low cost and a high capacity."""
        if not re.fullmatch(f"[并很]*本?(?:{QUALITY.pattern}[和很并]*)+", self.tags):
            return False
        for match in QUALITY.finditer(self.tags):
            name, quality = text_of(self.words[match.start(1) : match.end(1)]), self.words[match.start(2)].text
            kept = quality[-1] if quality[-1] in "高低大小长短快" else "简单" if quality[0] == "简" else ""
            if kept and match.end(1) - match.start(1) <= 2:
                self._state(self.context.subject, "具有", [kept + name])
        return True

    def _subject(self) -> None:
        names = self._phrase().names
        if self.tags[self.at :].lstrip("q").startswith("后"):
            self.subject = self.context.subject = []
        elif not self.had_predicate and self.subject is None and not self.marked.keys() & {"将", "对"}:
            self.subject = self.context.subject = names
            self.context.item = []
            if self.tags.startswith("种"):
                self.context.topic = names[:1]

    def _marked_phrase(self, marker: Word) -> None:
        self.at += 1
        role = "由" if marker.tag == "被" else marker.tag
        if marker.tag == "被" and self.tags[self.at :].lstrip("很").startswith("V"):
            self.marked[role] = []
            return
        names = self._phrase().names
        if role != "在" or marker.text in ("在", "向", "往"):
            self.marked[role] = names
        if role in "将对" and self.subject is None and not self.purpose:
            self.subject = self.context.subject = []

    def _current_subject(self) -> list[str]:
        if self.subject is not None:
            return self.subject
        return (self.context.item if self.purpose else []) or self.context.subject

    def _predicate(self, verb: str) -> None:
        self.at += 1
        complement = ""
        if len(verb) > 1 and verb[-1] in "于在至到" and verb not in lexicon.TAGS:
            verb, complement = verb[:-1], verb[-1]
        elif self.tags[self.at : self.at + 1] == "于" or self._place_follows():
            complement = self.words[self.at].text
            self.at += 1
        self.at += self.tags[self.at : self.at + 1] == "了"
        if verb == "进行" and (done := HEAD.match(self.tags, self.at)) and self._patient():
            verb, objects = text_of(self.words[self.at : done.end()]), []
            self.at = done.end()
        elif verb in lexicon.CONTAINING and re.match("该*[将对在]", self.tags[self.at :]) and "的" not in self.tags[self.at :]:
            objects = []
        else:
            objects = self._phrase(named=self.drafting).names
        self.negated |= verb in ("没有", "不含")
        self._frame(lexicon.SYNONYMS.get(verb, verb), complement, objects)
        self.marked, self.negated, self.had_predicate = {}, False, True

    def _place_follows(self) -> bool:
        verb = self.words[self.at - 1].text
        return self.tags[self.at : self.at + 1] == "在" and self.words[self.at].text == "在" and lexicon.TAGS.get(verb) not in ("V", "为")

    def _patient(self) -> list[str]:
        return self.marked.get("将") or self.marked.get("对") or []

    def _frame(self, verb: str, complement: str, objects: list[str]) -> None:
        """Gives the phrases around one predicate their roles."""
        subject, marked = self._current_subject(), self.marked
        self.context.open_list = None
        if self.drafting and verb in lexicon.INTRODUCING or verb in ("涉及", "提供") and not subject:
            self.context.topic = self.context.subject = objects[:1] or self.context.topic
            self.subject, self.drafting = None, False
        elif "与" in marked and not objects:
            self._state(marked.get("将", subject), verb, marked["与"])
        elif "由" in marked and verb in ("组成", "构成"):
            self._state(subject, "包括", marked["由"])
        elif "由" in marked:
            self._state(marked["由"], verb, objects if objects and not complement else subject)
        elif "以" in marked and verb in ("为", "作为"):
            self._state(marked["以"], "作为", objects)
        elif "将" in marked or ("对" in marked and not objects):
            self._disposal(subject, verb, objects)
        elif complement:
            self._with_complement(subject, verb, complement, objects)
        elif verb in lexicon.CONTAINING or verb.endswith("有"):
            self._containing(verb, objects)
        elif verb in lexicon.CHANGING and not objects and self.subject and self.at == len(self.words):
            self._state([], verb, self.subject)
        elif verb in ("得到", "制得", "获得", "加入"):
            self._state([], verb, objects)
            self.subject = self.context.subject = []
        elif verb != "为" or (self.subject and not self.had_predicate):
            self._state((self.context.item if verb == "用于" and self.subject is None else []) or subject, verb, objects)

    def _disposal(self, subject: list[str], verb: str, objects: list[str]) -> None:
        """将 or 对 put the object before the verb: 将粉末加入反应釜."""
        if verb == "作为":
            self._state(self._patient(), verb, objects)
        elif verb not in lexicon.CONTAINING and verb not in ("得到", "制得", "采用", "利用", "为", "用于", "进行"):
            self._state(subject, "放置" if verb == "置于" else verb, self._patient())
        else:
            self._state([], verb, objects)

    def _with_complement(self, subject: list[str], verb: str, complement: str, objects: list[str]) -> None:
        if complement in "于在" and (verb in lexicon.PLACING or lexicon.TAGS.get(verb) == "j"):
            self._state(subject, lexicon.SYNONYMS.get(verb + "于", verb + "于"), objects, needs_subject=True)
        elif complement in "至到" and lexicon.TAGS.get(verb) == "j":
            self._state(subject, verb, objects, needs_subject=True)
        elif complement == "出":
            self._state(subject, verb, objects)

    def _containing(self, verb: str, objects: list[str]) -> None:
        owner = self.subject or (self.marked.get("在") if verb not in ("包括", "具有", "包含") else None)
        if not owner:
            owner = self.context.topic if self.drafting else self._current_subject()
        self._state(owner, verb, objects)
        if verb in ("包括", "包含", "含有") and not any(word.text == "步骤" for word in self.words):
            self.context.open_list, self.context.item = (owner, verb), objects[-1:]

    def _state(self, subjects: list[str], verb: str, objects: list[str], *, needs_subject: bool = False) -> None:
        if verb in lexicon.EMPTY_VERBS or (needs_subject and not subjects):
            return
        joins = lexicon.TAGS.get(verb) == "j" and verb != "反应"
        structural = joins or verb in lexicon.STRUCTURAL or (verb[-1] in "于有" and verb != "用于")
        for subject in subjects[:MOST_CONJUNCTS] or [""]:
            if not (verb in ("为", "选自") and VARIABLE.fullmatch(subject)):
                self.triples += [
                    Triple(subject, verb, name, self.negated, "structure" if structural else "function")
                    for name in objects
                    if name != subject
                ]
