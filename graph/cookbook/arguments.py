"""Turns what a user typed into the parameters of a recipe."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from patent_atlas.codes import normalise_code
from patent_atlas.errors import InputError
from patent_atlas.graph.cookbook.recipes import Recipe
from patent_atlas.graph.schema.patents import SCHEMES
from patent_atlas.numbers import compact, normalise_number

MOST_WORDS = 100
_KINDS = {int: "a whole number, 0 or more", float: "a number, 0 or more", bool: "true or false", str: "text"}
_PHRASE_OR_WORD = re.compile(r'["“]([^"“”]*)["”]|([^\s"“”，、；。]+)')


def arguments(recipe: Recipe, given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every parameter: its default, or what was given, in the type and spelling of the graph."""
    if unknown := set(given) - set(recipe.parameters):
        raise InputError(
            f"{recipe.name} has no parameter {min(unknown)!r}. "
            f"Its parameters: {', '.join(recipe.parameters) or 'none'}."
        )
    return {
        name: parameter.default
        if given.get(name) is None
        else _argument(name, given[name], parameter.default)
        for name, parameter in recipe.parameters.items()
    }


def full_text_query(text: str) -> str:
    """A Lucene query for all the words and "quoted phrases" of a text. Nothing else in it is syntax."""
    parts = [phrase or word for phrase, word in _PHRASE_OR_WORD.findall(text)]
    if len(parts) > MOST_WORDS or len(text) > 20 * MOST_WORDS:
        raise InputError(
            f"A search takes up to {MOST_WORDS} words. For a longer text, use `patent-atlas similar --text`."
        )
    # The index holds Chinese as pairs of characters, so one character can only be found as a prefix.
    clauses = (
        f"+{part}*" if re.fullmatch("[一-鿿]", part) else '+"{}"'.format(part.replace("\\", " "))
        for part in parts
        if any(map(str.isalnum, part))
    )
    return " ".join(clauses) or '""'


def _argument(name: str, value: Any, default: Any) -> Any:
    if name == "patents":
        return _numbers(value)
    kind = str if default is None else type(default)
    try:
        value = str(value).strip() if kind is str else msgspec.convert(value, kind, strict=False)
        if kind is not str and not 0 <= value < 2**31:
            raise ValueError(value)
    except (ValueError, msgspec.ValidationError):
        raise InputError(f"The parameter {name} is {value!r}, and must be {_KINDS[kind]}.") from None
    if name == "words":
        return full_text_query(value)
    if name == "scheme" and (value := value.upper()) not in SCHEMES:
        raise InputError(f"The parameter scheme is {value!r}, and must be {' or '.join(SCHEMES)}.")
    if name == "code":
        if not (code := normalise_code(value)):
            raise InputError(
                f"The parameter code is {value!r}, and must be a class code such as G06F or G06F21/10."
            )
        return code
    return value


def _numbers(value: Any) -> list[str]:
    if isinstance(value, str):
        return [
            normalise_number(text) or compact(text)
            for text in re.findall(r'[^\s,;"\[\]][^,;"\[\]\n]*', value)
        ]
    if not isinstance(value, Iterable):
        raise InputError(f"The parameter patents is {value!r}, and must be a list of patent numbers.")
    return [str(number) for number in value]
