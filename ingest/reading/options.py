"""What a user may say about how files are read."""

from datetime import date
from typing import Literal

from msgspec import Struct

DateOrder = Literal["day-first", "month-first"]


class ReadOptions(Struct, frozen=True):
    columns: dict[str, str] = {}
    """The header to read for a field. An empty header leaves the field out."""
    tags: list[str] = []
    """Headers of columns to keep as they are."""
    encoding: str | None = None
    dates: DateOrder | None = None
    """How to read 03/04/2020 where the file itself doesn't tell."""
    as_of: date | None = None
