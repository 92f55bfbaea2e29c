"""Lists of parts that run over several clauses: 包括：壳体；以及安装在壳体内的电机."""

import re

from patent_atlas.ingest.text.chinese import lexicon
from patent_atlas.ingest.text.chinese.clause import Clause
from patent_atlas.ingest.text.chinese.frames import Statement
from patent_atlas.ingest.text.chinese.phrases import ATTRIBUTE, METHODS, read_phrase

AFTER_AN_ITEM = re.compile("[qx很中和]*$")
STEP_VERBS = (
    lexicon.TAKING_THINGS | lexicon.CHANGING | lexicon.MAKING | {"用于", "具有", "采用", "利用", "实现"}
)


def read_list_item(clause: Clause) -> bool:
    """Reads the clause if it is only a further part: 以及安装在壳体内的电机, Mn 0.8%, 余量为Fe."""
    whole = clause.context.whole
    if whole is None or clause.sees("[该本]|q?xe|[和很并]*$"):
        return False
    start = len(clause.tags) - len(clause.tags.lstrip("和很并"))
    of_steps = any(name.endswith(METHODS) for name in whole)
    if _states_something(clause, start) or (of_steps and "V" in clause.tags):
        return False
    if clause.words[start].text in ("余量", "其余") and clause.tags.startswith("为", start + 1):
        start += 2
    phrase = read_phrase(clause.words, clause.tags, start)
    if not phrase.names or not AFTER_AN_ITEM.match(clause.tags, phrase.end):
        return False
    if (phrase.heads[-1].step and not of_steps) or any(map(ATTRIBUTE.search, phrase.names)):
        return False
    clause.at = start
    clause.context.item = clause.read_phrase().names
    clause.state(Statement(whole, "包括", clause.context.item))
    return True


def _states_something(clause: Clause, start: int) -> bool:
    """用于驱动转轴的旋转 goes on about the last part, while 以及用于驱动转轴的电机 is another."""
    first = clause.words[start]
    return (first.tag in "可将对" or first.text in STEP_VERBS) and not clause.tags.startswith("和")
