"""What a section of the report is made of. Every string is text: the template escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.wording import percent


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Note:
    """Why something is missing, or how to read it."""

    text: str


@dataclass(frozen=True)
class Chart:
    heading: str
    figure: go.Figure
    caption: str = ""


@dataclass(frozen=True)
class Table:
    heading: str
    rows: pl.DataFrame
    """Its column names are the headers. Integers are counts and floats are shares, so give years as text."""
    caption: str = ""
    colours: Sequence[str] = ()
    """A swatch for each row."""

    @property
    def numeric(self) -> list[bool]:
        return [dtype.is_numeric() for dtype in self.rows.dtypes]

    @property
    def cells(self) -> list[list[str]]:
        return [list(map(_cell, row)) for row in self.rows.rows()]


@dataclass(frozen=True)
class Leads:
    heading: str
    caption: str
    leads: list[dict[str, Any]]


Block = Text | Note | Chart | Table | Leads


def _cell(value: object) -> str:
    if isinstance(value, float):
        return percent(value).replace("under ", "<").replace("over ", ">")
    if isinstance(value, list):
        return "; ".join(value)
    return f"{value:,}" if isinstance(value, int) else str(value or "")
