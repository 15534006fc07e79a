"""`mlhw study`: run the study notebook on a user's file, and typeset it."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from .errors import short_errors


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV, xlsx, xls, ARFF or .mat file.")],
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column to predict. A .mat file needs none.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PDF", help="Where to write.", show_default="FILE's name + -study.pdf"),
    ] = None,
    no_header: Annotated[
        bool, typer.Option("--no-header", help="The first row is data. The columns are then named 1, 2, 3 and so on.")
    ] = False,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="Leave out columns: A,B,C, or repeat the option.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="Keep columns that spell out the label: A,B,C.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of the text files, such as cp1251.")
    ] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Test on this file's rows.")] = None,
    predict: Annotated[
        Path | None,
        typer.Option(metavar="NEW", help="Predict this file's rows, into NEW-predictions.csv beside the PDF."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the split and the folds.")] = 0,
) -> None:
    """Compare the classifiers on your own table, and write a short PDF."""
    wanted = output or Path(f"{file.stem}-study.pdf")
    predictions = wanted.parent / f"{predict.stem}-predictions.csv" if predict else None
    files = {"path": file, "test": test, "predict": predict, "predictions": predictions}
    settings = {"label": label, "header": not no_header, "sheet": sheet, "encoding": encoding, "seed": seed}
    paths = {name: path and str(path.absolute()) for name, path in files.items()}
    with short_errors():
        from ..export.files import free_name, is_our_pdf, signed_pdf, write_atomically
        from ..export.writing import check_output

        source = f"study of {file.resolve()}"
        output = output or free_name(wanted, partial(is_our_pdf, source=source))
        check_output(output, filter(None, [file, test, predict]))
        typer.echo(f"Reading {file}")
        pdf = _study_pdf({**paths, **settings, "drop": drop or [], "keep": keep or []})
        write_atomically({output: signed_pdf(pdf, source)})
    if output != wanted:
        typer.echo(f"{wanted} is not as a study of this file left it, so it was kept.")
    typer.echo(f"Wrote {output}")


def _study_pdf(parameters: dict[str, Any]) -> bytes:
    """`parameters` replaces the notebook's cell of that tag. Whatever the notebook prints is passed on."""
    from nbformat import NotebookNode

    from helpers.bundled import bundled

    from ..export import ExportError, run_notebook
    from ..export.document import notebook_pdf
    from ..export.source import Source, read_notebook

    path = bundled("notebooks", "extras", "your_data.ipynb")
    notebook = read_notebook(path).notebook
    (cell,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    cell.source = "\n".join(f"{name} = {value!a}" for name, value in parameters.items())
    refusals = []

    def watch(shown: NotebookNode) -> None:
        if shown.output_type == "stream":
            typer.echo(shown.text, nl=False)
        elif shown.output_type == "error" and shown.ename in ("StudyError", "ValueError"):
            refusals.append(shown.evalue)

    try:
        executed = run_notebook(notebook, path, env={"MLHW_STUDY_COMMAND": "1"}, on_output=watch)
    except ExportError:
        if refusals:  # the fault is in the user's file, so the notebook's cell would only distract
            raise ValueError(refusals[0]) from None
        raise
    return notebook_pdf(Source(executed, path), with_code=False)
