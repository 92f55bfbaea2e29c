"""Reads the cookbook.

A file is its question and any notes as comments, then Neo4j Browser's `:param` command with a default and a
meaning on each line, then one query. A note of the form `Needs the topics job.` names what must have run.
"""

import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from patent_atlas.errors import InputError

SECTIONS = (
    "landscape",
    "applicants",
    "classes",
    "topics",
    "terms",
    "functions",
    "patents",
    "roadmap",
    "opportunities",
)
_HEAD = re.compile(r"((?:\s*//.*\n)*)\s*(?::params?\s*(\{(?s:.*?)\})\s*;)?")
_PARAMETER = re.compile(r"^  (\w+): (.+?),? +// (.+)$", re.MULTILINE)
_NEEDS = re.compile(r"Needs the (\w+) job\.")


@dataclass(frozen=True)
class Parameter:
    default: Any
    """A parameter whose default is null takes text, except `patents`, which takes a list."""
    meaning: str


@dataclass(frozen=True)
class Recipe:
    name: str
    section: str
    question: str
    notes: str
    job: str | None
    """The analytics job whose results it reads."""
    parameters: dict[str, Parameter]
    cypher: str
    """The query alone."""
    text: str
    """The whole file, to paste into Neo4j Browser."""


@cache
def recipes() -> dict[str, Recipe]:
    """Every recipe by name, in the order of the sections."""
    return {
        name: _parsed(name, section, file.read_text("utf-8"))
        for section in SECTIONS
        for file in sorted(files(__package__).joinpath(section).iterdir(), key=lambda file: file.name)
        if (name := file.name.removesuffix(".cypher")) != file.name
    }


def recipe(name: str) -> Recipe:
    if found := recipes().get(name.strip().lower().replace("_", "-").removesuffix(".cypher")):
        return found
    close = [known for known in recipes() if name in known] or get_close_matches(name, recipes())
    hint = f" Did you mean {' or '.join(close[:3])}?" if close else ""
    raise InputError(
        f"The cookbook has no query named {name!r}.{hint} `patent-atlas query --list` lists them."
    )


def split_head(text: str) -> tuple[str, str | None, str]:
    """A script's opening comments, the map of its `:param` command if it has one, and its query."""
    head = _HEAD.match(text)
    assert head
    return head[1], head[2], text[head.end() :]


def _parsed(name: str, section: str, text: str) -> Recipe:
    comments, defaults, cypher = split_head(text)
    question, *lines = (line.removeprefix("//").strip() for line in comments.splitlines())
    notes = " ".join(lines)
    needs = _NEEDS.search(notes)
    parameters = {
        key: Parameter(json.loads(default), meaning)
        for key, default, meaning in _PARAMETER.findall(defaults or "")
    }
    return Recipe(
        name, section, question, notes, needs[1] if needs else None, parameters, cypher.strip(), text
    )
