"""Putting a PDF on disk without harming what is there."""

from collections.abc import Iterable
from pathlib import Path

from nbformat import NotebookNode

from .document import notebook_pdf
from .files import check_writable, write_atomically
from .source import ExportError, Source


def write_pdf(
    notebook: NotebookNode,
    path: Path,
    output: Path,
    *,
    with_code: bool = False,
    keep_going: bool = False,
    paper: str = "letter",
) -> None:
    """Typesets an executed notebook with no title page or contents. `output` changes only on success.

    `path` need not exist: its name appears in messages, and images are looked for in its folder.
    """
    check_output(output, [path])
    write_atomically({output: notebook_pdf(Source(notebook, path), with_code, keep_going=keep_going, paper=paper)})


def check_output(output: Path, inputs: Iterable[Path] = ()) -> None:
    """A slip of the hand must not replace a notebook or a data file by a PDF. Call this before a long run."""
    if output.suffix.lower() != ".pdf" or output.is_dir():
        raise ExportError(f"The output must be a file whose name ends in .pdf, not {output}.")
    for path in inputs:
        if output.exists() and path.exists() and output.samefile(path):
            raise ExportError(f"The output {output} would replace the input {path}. Choose another name.")
    if output.resolve().suffix.lower() != ".pdf":
        raise ExportError(f"The output {output} is a link to {output.resolve()}, which is not a PDF.")
    check_writable([output])
