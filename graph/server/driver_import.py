"""Import the Neo4j driver without pandas."""

import importlib
import sys

UNUSED = ("pandas", "pyarrow")


def import_driver_lightly() -> None:
    """Call this first in a process of our own, never in a user's, who may want to pass pandas values.

    The driver imports pandas and pyarrow wherever they are installed, which is most of a query's time.
    """
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
