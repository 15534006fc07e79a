"""Keeping what a student's code prints, logs and warns off the screen. nbgrader gives nothing to a cell with stderr."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import numpy as np


@contextmanager
def quietly(printed: io.StringIO) -> Iterator[None]:
    """What is printed goes to `printed`. Logging is switched off, since an older handler holds the real stream."""
    level, handlers = logging.root.manager.disable, logging.root.handlers.copy()
    logging.disable()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        logging.disable(level)
        logging.root.handlers = handlers  # one made meanwhile would write to `printed` for ever
