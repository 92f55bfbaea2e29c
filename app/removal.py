"""Which stored sources a user means by a path, a name or an id."""

from collections.abc import Sequence
from pathlib import Path

from patent_atlas.errors import InputError
from patent_atlas.graph.sources import StoredSource
from patent_atlas.ingest.reading.files import files_under

ID_SHOWN = 8


def sources_named(name: str, stored: Sequence[StoredSource]) -> list[StoredSource]:
    """A path that exists goes by its content alone: last quarter's export may have had the same name."""
    if (path := Path(name)).exists():
        digests = {file.digest() for file in files_under(path)}
        return [source for source in stored if source.digest in digests]
    if by_id := [source for source in stored if name in (source.id, source.id[:ID_SHOWN])]:
        return by_id
    found = [s for s in stored if any(s.name == n or s.name.startswith(f"{n}/") for n in (name, path.name))]
    if len({source.name for source in found}) < len(found):
        raise InputError(f"Several files named {name} were added. {_choices(found)}")
    return found


def not_added(name: str, stored: Sequence[StoredSource]) -> InputError:
    what = f"{name}, as it is now, is not" if Path(name).exists() else f"No file named {name} is"
    return InputError(f"{what} in this atlas. {_choices(stored) if stored else 'It has no files.'}")


def _choices(sources: Sequence[StoredSource]) -> str:
    listing = ", ".join(f"{source.name} ({source.id[:ID_SHOWN]})" for source in sources)
    return f"Remove one of these by the id in brackets: {listing}."
