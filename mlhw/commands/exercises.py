"""`mlhw exercises`."""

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
) -> None:
    """Write the notebooks without their answers, for a student to fill in."""
    with short_errors():
        from ..edition.folder import create_exercises, is_edited_copy
        from ..edition.papers import NO_ADDRESS, address

        files = create_exercises(
            folder, assignment and assignment.value, seed, nbgrader, solved=solved, one_file=one_file
        )
        if one_file:
            typer.echo(f"Wrote {files[0]}.")
        elif nbgrader:
            typer.echo(
                f"Wrote {len(files)} files into {folder}. They hold the solutions: hand out what nbgrader makes."
            )
        else:
            typer.echo(f"Wrote {len(files)} files into {folder}. To begin, type the lines below, and open README.md.\n")
            install = [] if find_spec("jupyterlab") else ['python -m pip install "jupyterlab>=4.2" "ipywidgets>=8.1"']
            typer.echo("\n".join(f"    {line}" for line in [*install, f'cd "{folder}"', "jupyter lab"]))
        if one_file and address() == NO_ADDRESS:
            LOG.warning("In its first cell, replace URL with the address of this project's repository.")
        if not solved and is_edited_copy(Path()):
            LOG.warning(
                "These are our exercises, without the edits in this folder's notebooks. For those, add `--from .`"
            )
