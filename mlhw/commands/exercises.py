"""`mlhw exercises`."""

from collections.abc import Iterable
from importlib.util import find_spec
from logging import getLogger
from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors
from .report import Assignment

LOG = getLogger(__name__)


def exercises(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    assignment: Annotated[Assignment | None, typer.Option(case_sensitive=False, help="Only this assignment.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Use other random data.")] = None,
    nbgrader: Annotated[bool, typer.Option("--nbgrader", help="Write the instructor's version for nbgrader.")] = False,
    solved: Annotated[
        Path | None, typer.Option("--from", metavar="FOLDER", help="Use your edited copy from `mlhw init`.")
    ] = None,
    one_file: Annotated[
        bool, typer.Option("--one-file", help="Write one notebook that needs no other file, as for Colab.")
    ] = False,
    with_solutions: Annotated[
        bool, typer.Option("--with-solutions", help="Add the worked answers that `solution(ID)` shows.")
    ] = False,
) -> None:
    """Write the notebooks without their answers, for a student to fill in."""
    with short_errors():
        from ..edition.course import Course, is_edited_copy
        from ..edition.folder import START, write_exercises
        from ..edition.papers import NO_ADDRESS, address

        course = Course(solved, assignment and assignment.value, seed)
        files = write_exercises(folder, course, nbgrader, one_file, with_solutions)
        _list(
            "These cells of yours were left out. If students need one, tag it `given` and nothing else.",
            course.own_cells(False),
        )
        _list("These cells of yours are under no question, so they were handed out.", course.own_cells(True))
        if one_file:
            typer.echo(f"Wrote {files[0]}.")
        elif nbgrader:
            typer.echo(f"Wrote nbgrader's source into {folder}. It holds the solutions: hand out what nbgrader makes.")
            if not files[-1].match("*.ipynb"):
                typer.echo(f"Keep {files[-1].name} beside that folder: `nbgrader autograde` reads it there.")
        else:
            typer.echo(f"Wrote {len(files)} files into {folder}. To begin, type:\n")
            install = [] if find_spec("jupyterlab") else ['python -m pip install "jupyterlab>=4.2" "ipywidgets>=8.1"']
            typer.echo("\n".join(f"    {line}" for line in [*install, f'cd "{folder}"', f"jupyter lab {START}"]))
        for doubt in course.doubts():
            LOG.warning("%s", doubt)
        if one_file and address() == NO_ADDRESS:
            LOG.warning("In its first cell, replace URL with the address of this project's repository.")
        if not solved and is_edited_copy(Path()):
            LOG.warning(
                "These are our exercises, without the edits in this folder's notebooks. For those, add `--from .`"
            )


def _list(heading: str, lines: Iterable[str]) -> None:
    if text := "".join(f"    {line}\n" for line in lines):
        typer.echo(f"{heading}\n{text}")
