"""`mlhw check`."""

import textwrap
from itertools import groupby
from logging import getLogger
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .errors import short_errors
from .runs import progress_bars, refuse_outdated

if TYPE_CHECKING:
    from ..export.source import Source
    from ..hand_in.progress import Item

STORED = "Nothing was run: these verdicts are the ones stored in the notebooks."


def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE...", help="Scripts, notebooks or folders of them.", show_default="this folder"),
    ] = None,
    no_execute: Annotated[bool, typer.Option("--no-execute", help="Show the stored verdicts.")] = False,
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each cell.")] = 600,
) -> None:
    """Run a copy of your saved notebooks, or of a .py file, and check the functions."""
    paths = files or [Path()]
    with short_errors():
        from ..hand_in.files import runs_for
        from ..hand_in.progress import BRING_BACK, Kind, State
        from ..tasks import TASKS

        runs = [run for path in paths for run in runs_for(path)]
        found = [item for sources, whole in runs for item in _items(sources, whole, None if no_execute else timeout)]
        items = [item for item in found if item.verdict is not None]
        if deleted := ", ".join(item.name for item in found if item.kind == Kind.DELETED):
            getLogger(__name__).warning("The cells for these were deleted: %s. %s", deleted, BRING_BACK)
        if not items:
            names = ", ".join(str(path.absolute()) for path in paths)
            if no_execute:
                raise ValueError(f"No verdict is stored in {names}. Leave out --no-execute.")
            raise ValueError(f"No task is defined in {names}. Give each function its task's name: {', '.join(TASKS)}.")
        for file, its_items in groupby(items, lambda item: item.file):
            typer.echo(file.name)
            for item in its_items:
                typer.echo(textwrap.indent(str(item.verdict), "  "))
                if item.state == State.BORROWED and item.verdict is not None and not item.verdict.borrowed:
                    typer.echo("  It is borrowed in a later notebook.")
            typer.echo()
        for kind, label in (Kind.CELL, "Short cells"), (Kind.FUNCTION, "Functions"):
            if results := [item.state == State.DONE for item in items if item.kind == kind]:
                typer.echo(f"{label}: {sum(results)} of {len(results)} passed.")
        if no_execute:
            typer.echo(STORED)
    raise typer.Exit(0 if all(item.state == State.DONE for item in items) else 1)


def _items(sources: "list[Source]", whole: bool, timeout: int | None) -> "list[Item]":
    from ..hand_in.homework import Homework
    from ..hand_in.progress import survey
    from ..hand_in.running import run_in_scratch

    refuse_outdated(sources)
    homework = Homework.of(sources)
    homework.refuse_copies(sources)
    for advice in homework.renamed(sources):
        getLogger(__name__).warning("%s", advice)
    if timeout:
        with progress_bars(sources) as advance:
            sources = run_in_scratch(sources, timeout, advance, {"MLHW_PRINT_ONLY": "1"})
    return survey(homework, sources, whole)
