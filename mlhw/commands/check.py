"""`mlhw check`."""

from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Scripts, notebooks or folders of notebooks.")],
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each task.")] = 60,
) -> None:
    """Check the task functions in a .py or .ipynb file."""
    results = []
    with short_errors():
        from ..exercises.files import check_files

        for verdict in check_files(files, timeout):
            typer.echo(verdict.message + "\n" * ("\n" in verdict.message))
            results.append(verdict.passed)
    typer.echo(f"{sum(results)} of {len(results)} passed.")
    raise typer.Exit(0 if all(results) else 1)
