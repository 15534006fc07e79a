"""The `mlhw` command."""

import typer

from .commands.init import init
from .commands.report import report
from .commands.study import study

app = typer.Typer(
    help="Run the notebooks and typeset them as a PDF.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in report, study, init:
    app.command()(command)
