"""The CPC and IPC trees of the codes in use."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files

from patent_atlas.corpus import Tables
from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import BOOLEAN, TEXT, links, table
from patent_atlas.records import Source

_LEVELS = {1: "section", 3: "class", 4: "subclass"}


@cache
def captions() -> dict[str, str]:
    """A short caption for every section, class and subclass of both schemes."""
    lines = files(__package__).joinpath("captions.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def level(code: str) -> str:
    return _LEVELS.get(len(code)) or ("group" if code.endswith("/00") else "subgroup")


class Scheme:
    """Titles and parents: the official ones where the title list has the code, else what the code spells."""

    def __init__(self, label: str, sources: Sequence[Source]) -> None:
        self.label = label
        self.titles: dict[str, str] = {}
        self.parents: dict[str, str] = {}
        for source in sorted(sources, key=lambda source: source.digest):
            self._learn(source.class_titles)

    def _learn(self, class_titles: Iterable[tuple[str, int, str]]) -> None:
        above: list[tuple[int, str]] = []
        for code, dots, title in class_titles:
            if "/" not in code:
                above.clear()
                continue
            while above and above[-1][0] >= dots:
                above.pop()
            self.titles[code] = title
            self.parents[code] = above[-1][1] if above else code[:4]
            above.append((dots, code))

    def title(self, code: str) -> str | None:
        return captions().get(code) or self.titles.get(code)

    def parent(self, code: str) -> str:
        if code in self.parents:
            return self.parents[code]
        if level(code) == "subgroup" and "/" in code:
            return code.partition("/")[0] + "/00"
        return code[: {1: 0, 3: 1, 4: 3}.get(len(code), 4)]

    def lineage(self, code: str) -> Iterator[str]:
        """The code and everything above it."""
        while code:
            yield code
            code = self.parent(code)

    def codes(self, patent: Patent) -> list[str]:
        """The members' codes, led by the main code of the first member that has any."""
        field = self.label.lower()
        return list(dict.fromkeys(code for record in patent.records for code in getattr(record, field)))


def class_tables(patents: Sequence[Patent], scheme: Scheme) -> Tables:
    given = links(
        ((p.number, code, rank == 0) for p in patents for rank, code in enumerate(scheme.codes(p))),
        main=BOOLEAN,
    )
    places = {place for code in given["end"].unique() for place in scheme.lineage(code)}
    label = scheme.label
    tables = {
        label: table(
            ((code, level(code), scheme.title(code)) for code in places), code=TEXT, level=TEXT, title=TEXT
        ),
        f"{label}-PARENT-{label}": links((code, scheme.parent(code)) for code in places if len(code) > 1),
        f"Patent-CLASSIFIED_AS-{label}": given,
    }
    for relation, length in (("IN_SUBCLASS", 4), ("IN_SECTION", 1)):
        deep_enough = given.filter(given["end"].str.len_bytes() >= length)
        shortened = deep_enough.select("start", deep_enough["end"].str.head(length))
        tables[f"Patent-{relation}-{label}"] = shortened.unique(maintain_order=True)
    return tables
