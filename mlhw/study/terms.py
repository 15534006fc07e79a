"""Speak to the reader in the terms that they used: the command's options, or the notebook's settings."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from IPython.core.getipython import get_ipython

SETTINGS = {
    "--drop": "drop = [...]",
    "--keep": "keep = [...]",
    "--encoding": 'encoding = "..."',
    "--sheet": 'sheet = "..."',
    "--label": 'label = "..."',
    "--test": "test",
    "--no-header": "header = False",
}
OPTION = re.compile(rf"(?<![^\s`])({'|'.join(SETTINGS)})(?![\w-])")
UNFINISHED = "A cell above has failed or has not been run. Correct any error there, then choose Run > Run All Cells."


class StudyError(ValueError):
    """A fault in the reader's file or settings."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would only point into our code."""
        return [f"Error: {self}"]


class UnfinishedError(StudyError):
    """A cell needs a result that an earlier cell has failed to make."""


class NotYet:
    """Takes the place of an earlier run's result, so that no cell carries on with that after an error."""

    def __init__(self) -> None:
        if shell := get_ipython():  # The cell that failed has said why, so the later ones show nothing.
            shell.set_custom_exc((UnfinishedError,), lambda *_, **__: None)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # IPython and variable inspectors ask for these
            raise AttributeError(name)
        raise UnfinishedError(UNFINISHED)

    def __bool__(self) -> NoReturn:
        raise UnfinishedError(UNFINISHED)


def in_readers_terms(message: str) -> str:
    """Messages are written with the command's options. `mlhw study` sets the variable, and so keeps them."""
    return message if os.environ.get("MLHW_STUDY_COMMAND") else OPTION.sub(lambda found: SETTINGS[found[0]], message)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        raise StudyError(in_readers_terms(str(error))) from None
