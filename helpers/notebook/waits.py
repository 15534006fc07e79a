"""Progress for a reader who is waiting for a cell."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from IPython import get_ipython
from IPython.display import DisplayHandle

QUIET_SECONDS = 0.5
T = TypeVar("T")


def progress(iterable: Iterable[T]) -> Iterator[T]:
    """The same items. A slow loop over them shows how far it has got, in a line that is gone when it ends."""
    items, line, shown = list(iterable), DisplayHandle(), False
    due = time.monotonic() + QUIET_SECONDS
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due and _is_watched():
                show = line.update if shown else line.display
                show({"text/plain": f"Working: {done} of {len(items)} done"}, raw=True)
                shown, due = True, time.monotonic() + QUIET_SECONDS
            yield item
    finally:
        if shown:
            line.update({"text/plain": ""}, raw=True)


def _is_watched() -> bool:
    """Jupyter offers to answer `input()` only where a person runs the cell, and not in a build."""
    return bool(getattr(get_ipython(), "parent_header", {}).get("content", {}).get("allow_stdin"))
