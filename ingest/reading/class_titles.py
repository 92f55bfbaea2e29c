"""The official CPC title list: a code, its dot level and its title on each line."""

import re

_ENTRY = re.compile(r"^([A-HY](?:\d\d(?:[A-Z](?:\d{1,4}/\d{2,6})?)?)?)\t(\d{0,2})\t([^\r\n]*)", re.MULTILINE)


def read_class_titles(text: str) -> list[tuple[str, int, str]]:
    """The entries, or none if the text is something else. Levels above the groups have no dots."""
    if not _ENTRY.match(text):
        return []
    return [(code, int(dots or 0), title.strip()) for code, dots, title in _ENTRY.findall(text)]
