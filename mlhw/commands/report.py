"""`mlhw report`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .errors import short_errors
from .runs import progress_bars, refuse_outdated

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
        sources = find_notebooks(notebooks or [])
        is_students = any(is_exercise(source.notebook) for source in sources)
        if is_students or not no_execute:
            refuse_outdated(sources)
        run = None if no_execute else partial(_run, timeout=timeout, save=save, keep_going=keep_going)
        if is_students:
            from ..hand_in.build import build_hand_in  # it loads the checker, which the solved report does not need

            built = build_hand_in(sources, output, edition, run=run, save=save)
        else:
            try:
                built = build_report(sources, output, edition, run=run, save=save)
            except LocalError as error:
                advice = "Mend that, or add --keep-going to get the PDF with a note in its place."
                raise ValueError(f"{error}\n\n{advice}") from None
        if built.reasons:
            typer.echo("\n".join(["This is the offline edition.", *built.reasons]))
        typer.echo(f"Wrote {built.path}" + (" and saved the notebooks" if save else ""))
    raise typer.Exit(1 if built.has_crashed else 0)


def _run(sources: "list[Source]", skip: "Skip", timeout: int, save: bool, keep_going: bool) -> "list[Source]":
    from ..course.editions import is_exercise
    from ..export.execute import Run, run_side_by_side

    environment = {"MLHW_PRINT_ONLY": "" if save else "1"}
    with progress_bars(sources) as advance:
        if any(is_exercise(source.notebook) for source in sources):
            from ..hand_in.running import run_in_scratch

            return run_in_scratch(sources, timeout, advance, environment)
        return run_side_by_side(sources, Run(timeout, environment, keep_going, skip, advance))
