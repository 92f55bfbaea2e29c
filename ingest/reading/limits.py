"""Limits on input, all well above real use. docs/formats.md states them."""

UNPACKED_BYTES = 4 * 2**30
"""Of one file, or of all the members of one archive."""
PACKING_RATIO = 200
RATIO_FREE_BYTES = 64 * 2**20
"""Up to this size, any packing ratio is allowed."""
ARCHIVE_MEMBERS = 200_000
ARCHIVE_DEPTH = 3
NESTING = 64
"""Of JSON values."""
FIELD_CHARACTERS = 1_000_000
LINES = 5_000_000
"""Of a text file other than XML."""
COLUMNS = 5_000
CELLS = 100_000_000
"""Of one table, counting the empty ones between its corners."""
BANNER_ROWS = 50


def unpacked_bytes(packed: int) -> int:
    return min(UNPACKED_BYTES, max(RATIO_FREE_BYTES, packed * PACKING_RATIO))
