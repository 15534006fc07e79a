"""`mlhw check`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE...", help="Scripts, notebooks or folders of them.", show_default="this folder"),
    ] = None,
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each task.")] = 60,
) -> None:
    """Check the functions in your saved notebooks, or in a .py file."""
    paths, results, file = files or [Path()], [], ""
    with short_errors():
        from ..hand_in.files import check_files

        for finding in check_files(paths, timeout):
            if finding.file != file:
                typer.echo("\n" * bool(file) + finding.file)
                file = finding.file
            message = str(finding.verdict) + "\nIt is borrowed: the experiments use ours." * finding.borrowed
            typer.echo(textwrap.indent(message, "  "))
            results.append(finding.verdict.passed)
        if not results:
            from ..tasks import TASKS

            names = ", ".join(str(path.absolute()) for path in paths)
            raise ValueError(f"No task is defined in {names}. Give each function its task's name: {', '.join(TASKS)}.")
        typer.echo(f"\n{sum(results)} of {len(results)} passed.")
    raise typer.Exit(0 if all(results) else 1)
