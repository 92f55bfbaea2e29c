"""Shows a user's or a patent's text as it is: never as Markdown or HTML."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, icons, emoji and arrows are recognised after escapes are undone, so a word joiner has to break them.
_SHORTCUTS = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def inert(text: str) -> str:
    """The text for a label or message, which Streamlit reads as Markdown. It comes out on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _SHORTCUTS.sub("\u2060", " ".join(text.split())))


def heading(text: str) -> None:
    st.html(f'<h3 class="atlas-heading">{escape(text)}</h3>')


def paragraph(text: str, small: bool = False) -> None:
    st.html(f'<p class="atlas-text{" atlas-small" if small else ""}">{escape(text) or "&nbsp;"}</p>')


def bullets(texts: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(text)}</li>" for text in texts):
        st.html(f'<ul class="atlas-list">{items}</ul>')


def chips(texts: Iterable[str]) -> None:
    if items := "".join(f"<span>{escape(text)}</span>" for text in texts):
        st.html(f'<div class="atlas-chips">{items}</div>')
