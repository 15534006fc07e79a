"""`mlhw report`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .errors import short_errors

if TYPE_CHECKING:
    from ..export.source import Source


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
    key: Annotated[bool, typer.Option("--key", help="Only the questions and their answers.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Use other random data.")] = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Mark what cannot be printed, where by default it stops.")
    ] = False,
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each cell.")] = 600,
) -> None:
    """Run the notebooks in fresh kernels and write one PDF."""
    with short_errors():
        from ..report.build import Edition, build_report
        from ..report.project import find_notebooks

        edition = Edition(assignment and assignment.value, not no_extras, key, seed, with_code, keep_going)
        run = None if no_execute else partial(_run_with_progress, timeout=timeout, save=save)
        written, reasons = build_report(find_notebooks(notebooks or []), output, edition, run=run, save=save)
    if reasons:
        typer.echo("\n".join(["This is the offline edition.", *reasons]))
    typer.echo(f"Wrote {written}" + (" and saved the notebooks" if save else ""))


def _run_with_progress(sources: "list[Source]", timeout: int, save: bool) -> "list[Source]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    from ..export.execute import run_side_by_side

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

        def advance(path: Path) -> None:
            progress.start_task(bars[path])
            progress.advance(bars[path])

        return run_side_by_side(sources, timeout, advance, {"MLHW_PRINT_ONLY": "" if save else "1"})
