"""Warnings as sentences in the notebook, with no file names or line numbers."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from .text import as_text, warn


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show each distinct warning once, in a box, when the block ends."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        warn(as_text(message))
