"""Notebooks on disk: reading them, naming a place in them, and replacing a file safely."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

ANSI = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
# Data in the wrong encoding are full of these, and a browser shows none of them.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class ExportError(ValueError):
    """A notebook could not be read, run or typeset. The message names the cell and the cause."""


@dataclass(frozen=True, eq=False)
class Source:
    """A notebook with the path that names it in messages and anchors its relative links."""

    notebook: NotebookNode
    path: Path

    def place(self, index: int) -> str:
        """Cells are counted from 1, Markdown cells included, as in JupyterLab's status bar.

        A cell of an edition, which drops others, remembers its index in the whole notebook.
        """
        index = self.notebook.cells[index].metadata.get("mlhw", {}).get("cell", index)
        return f"{self.path.name}, cell {index + 1}"


def read_notebook(path: Path) -> Source:
    contents = path.read_bytes()
    invalid: dict[str, nbformat.ValidationError] = {}
    try:
        notebook = nbformat.reads(contents.decode("utf-8-sig"), 4, capture_validation_error=invalid)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise ExportError(f"{path} is not a Jupyter notebook: {str(error).splitlines()[0]}") from None
    # Other editors add keys of their own, which do no harm.
    if (fault := invalid.get("ValidationError")) and fault.validator != "additionalProperties":
        raise ExportError(f"{path} is not a valid notebook: {fault.message[:200]}")
    return Source(notebook, path)


def write_atomically(contents: dict[Path, bytes]) -> None:
    """Writes every file beside its target first, so that a failure to write one changes none."""
    targets = {path.resolve(): data for path, data in contents.items()}
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in targets}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(targets[path])
            if path.exists():
                shutil.copymode(path, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()
