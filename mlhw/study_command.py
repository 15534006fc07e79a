"""Run the study notebook on a user's file and typeset it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from helpers.bundled import bundled

from .export import ExportError, run_notebook, write_pdf
from .export.source import read_notebook
from .export.writing import check_output


def write_study(parameters: dict[str, Any], output: Path, echo: Callable[[str], None]) -> None:
    """`parameters` replaces the notebook's cell of that tag. Whatever the notebook prints goes to `echo`."""
    check_output(output)
    path = bundled("notebooks", "extras", "your_data.ipynb")
    notebook = read_notebook(path).notebook
    (cell,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    cell.source = "\n".join(f"{name} = {value!a}" for name, value in parameters.items())
    refusals = []

    def watch(output: NotebookNode) -> None:
        if output.output_type == "stream":
            echo(output.text)
        elif output.output_type == "error" and output.ename == "ValueError":
            refusals.append(output.evalue)

    try:
        executed = run_notebook(notebook, path, on_output=watch)
    except ExportError:
        if refusals:  # the fault is in the user's file, so the notebook's cell would only distract
            raise ValueError(refusals[0]) from None
        raise
    write_pdf(executed, path, output)
