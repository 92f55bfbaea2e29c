"""thesaurus.csv, in VOSviewer's form: a label and what replaces it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from patent_atlas.app.lists import read_list, write_list
from patent_atlas.errors import InputError

HEADER = ("label", "replace by")


def read_lines(path: Path) -> list[tuple[str, str]]:
    """Each label with its replacement, as typed. An empty replacement drops the label."""
    rows = read_list(path, HEADER)
    for line, (label, replacement) in rows:
        if replacement and not label:
            raise InputError(f"{path}, line {line} has the replacement {replacement!r} but no label.")
    return [(label, replacement) for _, (label, replacement) in rows if label]


def read_thesaurus(path: Path) -> dict[str, str]:
    return resolve(read_lines(path), path)


def save_thesaurus(path: Path, lines: Sequence[tuple[str, str]]) -> None:
    resolve(lines, path)
    write_list(path, HEADER, lines)


def resolve(lines: Sequence[tuple[str, str]], path: Path) -> dict[str, str]:
    """Each label, casefolded, with the name at the end of its chain of replacements."""
    steps: dict[str, str] = {}
    for label, replacement in lines:
        if steps.setdefault(label.casefold(), replacement).casefold() != replacement.casefold():
            raise InputError(
                f"{path} replaces {label!r} by both {steps[label.casefold()]!r} and {replacement!r}. "
                "Delete one of the two lines."
            )
    return {label: _follow(label, steps, path) for label in sorted(steps)}


def _follow(label: str, steps: Mapping[str, str], path: Path) -> str:
    chain = [label]
    while (following := steps[chain[-1]].casefold()) in steps and following != chain[-1]:
        if following in chain:
            raise InputError(
                f"{path} goes round in a circle: {' > '.join([*chain, following])}. Delete a line."
            )
        chain.append(following)
    return steps[chain[-1]]
