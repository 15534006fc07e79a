"""`mlhw upgrade`."""

from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


def upgrade(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="Your folder, or one-file notebook. It is not changed.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The folder or notebook to make.")],
    teachers: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="A teacher's own copy, or the exercises made from it."),
    ] = None,
) -> None:
    """Write today's edition of a folder or notebook, with all your work in it. Deleted exercise cells come back."""
    with short_errors():
        from ..upgrade import folder

        notes = folder.upgrade(old, new, teachers)
    typer.echo(f"Wrote {new}, with your work from {old}. Go on there, and begin by running all the cells.")
    if notes:
        typer.echo("\n".join(["\nTo look at:", *(f"- {note}" for note in notes)]))
