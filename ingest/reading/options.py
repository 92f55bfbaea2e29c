"""What a user may say about how files are read."""

from datetime import date
from typing import Literal

from msgspec import Struct, convert, structs

from patent_atlas.settings import DIGEST_KEPT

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
    readings: dict[str, dict[str, str]] = {}
    """The last three as they were given for earlier files, by the start of their digest."""

    def for_file(self, digest: str) -> "ReadOptions":
        given = {name: value for name, value in structs.asdict(self).items() if value is not None}
        return convert(self.readings.get(digest[:DIGEST_KEPT], {}) | given, ReadOptions)
