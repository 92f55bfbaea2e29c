"""Reads the verbless praise that ends most Chinese abstracts: 成本低、储氢容量高."""

import re

from patent_atlas.ingest.text.chinese.clause import Clause
from patent_atlas.ingest.text.chinese.frames import Statement
from patent_atlas.ingest.text.chinese.lexicon import EMPTY_NOUNS
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of, text_of

QUALITY = re.compile("(?:^|(?<=[和并本g]))([nevwjha]{0,2}[nevwjh])很*(g)(?=$|[和很并的])")
PRAISE = re.compile(
    "[并很]*(?P<opening>(?:本[该wV]*的?|该+的?)?)(?:(?P<owner>[nevwjha]+)的)?(?P<qualities>(?:[nevwjha]++很*+g[和很并]*+)+)"
)
DEGREES = {**{degree: degree for degree in "高低大小长短快"}, "单": "简单", "廉": "低", "少": "低"}


def read_praise(clause: Clause) -> bool:
    """Reads the clause if it holds nothing but qualities and their owner: 该合金的容量高、寿命长."""
    praise = PRAISE.fullmatch(clause.tags)
    if not praise:
        return False
    start, context = praise.start("qualities"), clause.context
    if praise["owner"]:
        context.subject = [text_of(clause.words[praise.start("owner") : praise.end("owner")])]
    elif praise["opening"]:
        end = _end_of_owner(clause, start)
        context.subject, start = [text_of(clause.words[start:end])] if end > start else [], end
    clause.state(Statement(context.subject, "具有", qualities(clause.words[start:])))
    return True


def qualities(words: list[Word]) -> list[str]:
    """Each quality as a noun: 低成本, 高储氢容量."""
    names = [
        DEGREES.get(words[match.start(2)].text[-1], "") + text_of(words[match.start(1) : match.end(1)])
        for match in QUALITY.finditer(tags_of(words))
    ]
    return [name for name in names if name not in EMPTY_NOUNS and not name.endswith("前景")]


def _end_of_owner(clause: Clause, start: int) -> int:
    """In 该合金容量高 only the invention's name tells where the owner ends."""
    endings = (*(name[-2:] for name in clause.context.topic), "方法", "装置", "材料")
    last = start + len(re.split("很|g", clause.tags[start:])[0]) - 1
    return max(
        (at + 1 for at in range(start, last) if clause.words[at].text.endswith(endings)), default=start
    )
