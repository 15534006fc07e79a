"""`mlhw exercises`."""

from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors
from .report import Assignment


def exercises(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    assignment: Annotated[Assignment | None, typer.Option(case_sensitive=False, help="Only this assignment.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Use other random data.")] = None,
    nbgrader: Annotated[bool, typer.Option("--nbgrader", help="Write the instructor's version for nbgrader.")] = False,
) -> None:
    """Write the notebooks without their answers, for a student to fill in."""
    with short_errors():
        from ..exercises.folder import create_exercises

        count = len(create_exercises(folder, assignment and assignment.value, seed, nbgrader))
    advice = "They hold the solutions: give students what nbgrader generates." if nbgrader else "Start with README.md."
    typer.echo(f"Wrote {count} files into {folder}. {advice}")
