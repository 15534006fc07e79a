"""`mlhw study`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV, xlsx, xls or .mat file.")],
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column to predict. A .mat file needs none.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PDF", help="Where to write.", show_default="FILE's name + -study.pdf"),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="Leave out columns: A,B,C, or repeat the option.")
    ] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Test on this file's rows.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the split and the folds.")] = 0,
) -> None:
    """Compare the classifiers on your own table, and write a short PDF."""
    output = output or Path(f"{file.stem}-study.pdf")
    with short_errors():
        from ..study_command import write_study

        files = {"path": str(file.absolute()), "test": str(test.absolute()) if test else None}
        options = {"label": label, "sheet": sheet, "drop": drop or [], "seed": seed}
        typer.echo(f"Reading {file}")
        write_study(files | options, output, partial(typer.echo, nl=False))
    typer.echo(f"Wrote {output}")
