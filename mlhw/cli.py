"""The `mlhw` command."""

import gc
import os
import sys

import typer

from .commands.check import check
from .commands.exercises import exercises
from .commands.init import init
from .commands.mark import mark
from .commands.report import report
from .commands.study import study
from .commands.upgrade import upgrade

app = typer.Typer(
    help="Run the notebooks and typeset them as a PDF, or do the homework yourself and have it checked.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in report, exercises, check, upgrade, mark, study, init:
    app.command()(command)


@app.callback()
def _before_any_command() -> None:
    if os.environ.get("MLHW_RUNNING"):  # a cell has called us, in a notebook that we are running
        raise typer.Exit
    # Where JupyterLab has installed this parser of web addresses, nbformat spends seconds on loading it, for nothing.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # Imports and typesetting make many objects and little garbage.
    gc.set_threshold(20_000)
