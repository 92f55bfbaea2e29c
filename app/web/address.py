"""Widgets whose value lives in the page's address, so that any view can be bookmarked and shared."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import streamlit as st

from patent_atlas.app.web.text import inert

Option = TypeVar("Option")
FILTER = "only_"
SAMPLE = "sample"


def get(name: str) -> str | None:
    return st.query_params.get(name)


def get_all(name: str) -> list[str]:
    return st.query_params.get_all(name)


def put(name: str, value: object) -> None:
    """None, an empty text and an empty list take the name out of the address."""
    values = (
        [str(item) for item in value]
        if isinstance(value, list)
        else []
        if value in (None, "")
        else [str(value)]
    )
    if not values:
        st.query_params.pop(name, None)
    elif values != get_all(name):
        st.query_params[name] = values


def carried() -> dict[str, list[str]]:
    """The part of the address that holds on every page: the filters, and which atlas is shown."""
    return {name: get_all(name) for name in st.query_params if name.startswith(FILTER) or name == SAMPLE}


def carry_over(page: str) -> None:
    """Streamlit's menu empties the address, so a page that is reached by it is given the last one's filters."""
    if st.session_state.get("last page", page) != page and not st.query_params:
        st.query_params.update(st.session_state.get("carried", {}))
    st.session_state["last page"], st.session_state["carried"] = page, carried()


def choice(
    label: str,
    name: str,
    options: Iterable[Option],
    format_func: Callable[[Option], str] = str,
    optional: bool = False,
    buttons: bool = False,
    **more: Any,
) -> Any:
    """One of the options: the first, unless the address names another or the choice is optional."""
    labels = _distinct({option: format_func(option) for option in options})
    listed = list(labels)
    first = listed[0] if listed and not optional else None
    bound = _bound(name, next((option for option in listed if str(option) == get(name)), first))
    if buttons:
        more = {"label_visibility": "collapsed", "required": not optional, **more}
        return st.segmented_control(label, listed, format_func=lambda o: inert(labels[o]), **bound, **more)
    return st.selectbox(label, listed, None if optional else 0, labels.__getitem__, **bound, **more)


def choices(
    label: str,
    name: str,
    options: Iterable[Option],
    format_func: Callable[[Option], str] = str,
    default: Sequence[Option] = (),
    **more: Any,
) -> list[Any]:
    """An emptied list is kept in the address as an empty value, where it would else fall back to `default`."""
    known = {str(option): option for option in options}
    given = [known[text] for text in dict.fromkeys(get_all(name)) if text in known]
    bound = _bound(name, given if name in st.query_params else list(default), empty=[""] if default else None)
    return st.multiselect(
        label, list(known.values()), format_func=format_func, select_all=False, **bound, **more
    )


def words(
    label: str, name: str, placeholder: str = "", area: bool = False, resets: Sequence[str] = (), **more: Any
) -> str:
    """`resets` are names that leave the address when the text changes."""
    widget: Callable[..., str | None] = st.text_area if area else st.text_input
    bound = _bound(name, get(name) or "", resets=resets)
    return (widget(label, placeholder=placeholder, **bound, **more) or "").strip()


def _distinct(labels: dict[Option, str]) -> dict[Option, str]:
    """Streamlit knows a choice by its label, and would take the last of two that read the same."""
    seen: Counter[str] = Counter()
    distinct = {}
    for option, label in labels.items():
        seen[label] += 1
        distinct[option] = f"{label} ({seen[label]})" if seen[label] > 1 else label
    return distinct


def _bound(
    name: str, value: object, empty: list[str] | None = None, resets: Sequence[str] = ()
) -> dict[str, Any]:
    key = f"address {name}"
    # Setting an empty text again would wipe what is being typed while the page is drawn.
    if value != "" or st.session_state.get(key):
        st.session_state[key] = value

    def keep() -> None:
        put(name, empty if st.session_state[key] == [] else st.session_state[key])
        for other in resets:
            put(other, None)

    return {"key": key, "on_change": keep}
