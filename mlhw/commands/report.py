"""`mlhw report`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .errors import short_errors

if TYPE_CHECKING:
    from ..export.source import Source
    from ..report.build import Skip


class Assignment(StrEnum):
    hw2 = "hw2"
    a1 = "a1"


def report(
    notebooks: Annotated[
        list[Path] | None, typer.Argument(help="The chapters, in order.", show_default="notebooks/*.ipynb")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PDF", help="Where to write.", show_default="report/report.pdf"),
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Store the new outputs in the notebooks.")] = False,
    no_execute: Annotated[bool, typer.Option("--no-execute", help="Use the stored outputs.")] = False,
    with_code: Annotated[bool, typer.Option("--with-code", help="Show the code.")] = False,
    assignment: Annotated[
        Assignment | None, typer.Option(case_sensitive=False, help="A hand-in for this assignment alone.")
    ] = None,
    no_extras: Annotated[bool, typer.Option("--no-extras", help="Leave out what no handout asks for.")] = False,
    key: Annotated[bool, typer.Option("--key", help="Only the questions, their answers and how to mark them.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Use other random data.")] = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Mark what fails or cannot be printed, where by default it stops.")
    ] = False,
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each cell.")] = 600,
) -> None:
    """Run the notebooks in fresh kernels and write one PDF."""
    with short_errors():
        from ..course.editions import is_exercise
        from ..course.project import find_notebooks
        from ..export.source import LocalError
        from ..report.build import Edition, build_report

        edition = Edition(assignment and assignment.value, not no_extras, key, seed, with_code, keep_going)
        run = None if no_execute else partial(_run_with_progress, timeout=timeout, save=save, keep_going=keep_going)
        sources = find_notebooks(notebooks or [])
        if any(is_exercise(source.notebook) for source in sources):
            typer.echo("Checking your functions and running your notebooks, which may take a minute or two.", err=True)
        try:
            written, reasons = build_report(sources, output, edition, run=run, save=save)
        except LocalError as error:
            raise ValueError(
                f"{error}\n\nMend that, or add --keep-going to get the PDF with a note in its place."
            ) from None
        if reasons:
            typer.echo("\n".join(["This is the offline edition.", *reasons]))
        typer.echo(f"Wrote {written}" + (" and saved the notebooks" if save else ""))


def _run_with_progress(
    sources: "list[Source]", skip: "Skip", timeout: int, save: bool, keep_going: bool
) -> "list[Source]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    from ..export.execute import Run, run_side_by_side

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        bars = {
            source.path: progress.add_task(source.path.name, start=False, total=len(source.notebook.cells))
            for source in sources
        }

        def advance(path: Path, done: int) -> None:
            progress.start_task(bars[path])
            progress.update(bars[path], completed=done)

        environment = {"MLHW_PRINT_ONLY": "" if save else "1"}
        return run_side_by_side(sources, Run(timeout, environment, keep_going, skip, advance))
