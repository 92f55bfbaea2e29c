"""Reads the verbless praise that ends most Chinese abstracts: 成本低、储氢容量高."""

import re

from patent_atlas.ingest.text.chinese.lexicon import EMPTY_NOUNS
from patent_atlas.ingest.text.chinese.tagging import Word, tags_of, text_of

QUALITY = re.compile("(?:^|(?<=[和并本g]))([nevwjha]{0,2}[nevwjh])很*(g)(?=$|[和很并的])")
ONLY_QUALITIES = re.compile("[并很]*本?(?:[nevwjha]++很*+g[和很并]*+)+")
DEGREES = {**{degree: degree for degree in "高低大小长短快"}, "单": "简单", "廉": "低", "少": "低"}


def qualities(words: list[Word]) -> list[str]:
    """Each quality as a noun: 低成本, 高储氢容量."""
    names = [
        DEGREES.get(words[match.start(2)].text[-1], "") + text_of(words[match.start(1) : match.end(1)])
        for match in QUALITY.finditer(tags_of(words))
    ]
    return [name for name in names if name not in EMPTY_NOUNS and not name.endswith("前景")]
