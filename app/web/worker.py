"""The process behind a change made in the app: an order on stdin, a line of JSON on stdout for each step."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from patent_atlas.errors import AtlasError


class Call(msgspec.Struct):
    """A method of Atlas, or `demo`, with its arguments."""

    method: str
    args: Sequence[Any] = ()
    options: dict[str, Any] = {}


class Order(msgspec.Struct):
    folder: str
    calls: Sequence[Call]


class Step(msgspec.Struct, tag=True):
    name: str
    done: int
    total: int | None


class Ended(msgspec.Struct, tag=True):
    message: str
    failed: bool = False


def main() -> None:
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    # The news gets the pipe to itself: whatever a library or a child process prints goes to stderr.
    pipe, turn = os.fdopen(os.dup(1), "wb", buffering=0), threading.Lock()
    os.dup2(2, 1)

    def tell(news: Step | Ended) -> None:
        with turn, suppress(OSError):  # If the app is stopped, the change is still completed.
            pipe.write(msgspec.json.encode(news) + b"\n")

    def progress(step: str, done: int = 0, total: int | None = None) -> None:
        tell(Step(step, done, total))

    from patent_atlas.graph.server.driver_import import import_driver_lightly

    import_driver_lightly()
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.app.demo import build_demo

    try:
        with Atlas(order.folder, progress=progress) as atlas:
            outcomes = [
                build_demo(atlas)
                if call.method == "demo"
                else getattr(atlas, call.method)(*call.args, **call.options)
                for call in order.calls
            ]
        tell(Ended(_told(outcomes[-1])))
    except AtlasError as error:
        tell(Ended(str(error), failed=True))


def _told(outcome: object) -> str:
    """A summary, or for an evaluation what was measured and why the rest was not."""
    if not isinstance(outcome, dict):
        return str(outcome)
    return "\n".join(
        f"{job}: {found if isinstance(found, str) else ', '.join(found)}" for job, found in outcome.items()
    )


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
