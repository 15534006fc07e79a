"""The `mlhw` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from .export.source import Source

app = typer.Typer(
    help="Run the notebooks and typeset them as a PDF.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.callback()
def _start() -> None:
    # jsonschema, which nbformat imports, spends over a second building this optional parser of web addresses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@contextmanager
def short_errors() -> Iterator[None]:
    """Ends a command with a short message: status 1 for bad input, and 130 for Ctrl-C or SIGTERM."""

    def as_ctrl_c(*_: object) -> None:
        signal.raise_signal(signal.SIGINT)

    on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    on_terminate = signal.signal(signal.SIGTERM, as_ctrl_c)
    try:
        yield
    except (ValueError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename2 or error.filename}: {error.strerror}"
        typer.echo(f"Error: {message}", err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        typer.echo("Interrupted.", err=True)
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, on_terminate)


@app.command()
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
    timeout: Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The time limit of each cell.")] = 600,
) -> None:
    """Run the notebooks in fresh kernels and write one PDF."""
    with short_errors():
        from .export.report import build_report, find_notebooks

        run = None if no_execute else partial(_run_with_progress, timeout=timeout)
        written, reasons = build_report(
            find_notebooks(notebooks or []), output, run=run, save=save, with_code=with_code
        )
    if reasons:
        typer.echo("\n".join(["This is the offline edition.", *reasons]))
    typer.echo(f"Wrote {written}" + (" and saved the notebooks" if save else ""))


@app.command()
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
        from .study_command import write_study

        files = {"path": str(file.absolute()), "test": str(test.absolute()) if test else None}
        options = {"label": label, "sheet": sheet, "drop": drop or [], "seed": seed}
        typer.echo(f"Reading {file}")
        write_study(files | options, output, partial(typer.echo, nl=False))
    typer.echo(f"Wrote {output}")


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")]) -> None:
    """Copy the notebooks and the report's settings into a new folder."""
    with short_errors():
        from .scaffold import create_project

        count = len(create_project(folder))
    typer.echo(f"Copied {count} files into {folder}. Run `mlhw report` there to build the PDF.")


def _run_with_progress(sources: "list[Source]", timeout: int) -> "list[Source]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    from .export.execute import run_side_by_side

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

        return run_side_by_side(sources, timeout, advance)
