"""Writing a file so that nobody ever sees half of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from patent_atlas.errors import InputError


@contextmanager
def swapped_in(path: Path) -> Iterator[Path]:
    """A path to write to. It replaces `path` in one step, if the block ends without an error."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror or error}. "
            "Check that you may write there, that no program has it open, and that the disk has room."
        ) from None
