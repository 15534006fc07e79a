"""`mlhw init`."""

from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")]) -> None:
    """Copy the notebooks and the report's settings into a new folder."""
    with short_errors():
        from ..scaffold import create_project

        count = len(create_project(folder))
    typer.echo(f"Copied {count} files into {folder}. Run `mlhw report` there to build the PDF.")
