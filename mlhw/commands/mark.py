"""`mlhw mark`."""

from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors
from .report import Assignment


def mark(
    submissions: Annotated[
        Path, typer.Argument(metavar="SUBMISSIONS", help="The zip from Canvas or Moodle, or a folder.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to make.")],
    solved: Annotated[
        Path | None, typer.Option("--from", metavar="FOLDER", help="Use your edited copy from `mlhw init`.")
    ] = None,
    assignment: Annotated[
        Assignment | None,
        typer.Option(case_sensitive=False, help="Mark this assignment.", show_default="what most of the class did"),
    ] = None,
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each cell.")] = 300,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Let the students' code reach your files and the network.")
    ] = False,
) -> None:
    """Check a class's uploads, and write a table of marks and a PDF for each question."""
    with short_errors():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        from ..marking.marks import MARKS, mark_class

        console = Console(stderr=True)
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Marking", total=None)
            course, rows = mark_class(
                submissions,
                output,
                solved,
                assignment and assignment.value,
                timeout,
                not no_sandbox,
                lambda done, total: progress.update(bar, completed=done, total=total),
            )
        what = course.assignment.upper() if course.assignment else "both assignments"
        typer.echo(f"Marked {what} with seed {course.seed or 0}. Submissions: {len(rows)}.")
        typer.echo(f"Wrote {output / MARKS}, a PDF for each question, and each student's feedback.")
        if count := sum(bool(row[-1]) for row in rows):
            typer.echo(f"Read its last column, which names the problems of {count} of them.")
