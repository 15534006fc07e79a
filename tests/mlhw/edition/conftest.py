from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from typer.testing import CliRunner

from mlhw.cli import app


class Teacher:
    """Works in a small solved project. A cell is a text or a tuple of a text and its tags, and code starts with `|`."""

    ASKED = "## Margins (HW2-T7)\n\n> **Question.** How wide?"

    def __init__(self, folder):
        self.folder, self.copy, self.runs = folder, folder / "copy", 0

    @staticmethod
    def cell(content):
        if isinstance(content, dict):
            return content
        text, *tags = content if isinstance(content, tuple) else (content,)
        new = new_code_cell if text.startswith("|") else new_markdown_cell
        return new(text.removeprefix("|"), metadata={"tags": tags})

    def write(self, name, *cells):
        (path := self.copy / "notebooks" / f"{name}.ipynb").parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=list(map(self.cell, cells))), path)

    def ask(self, *cells, heading=ASKED):
        """The one chapter gets a question with these cells below it, of which the first is cell 4."""
        self.write("01_own", "# 1. Own", ("|seed = 0", "parameters"), heading, *cells)

    def command(self, *arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    def hand_out(self, *options, assignment="hw2"):
        """The command's result, with its `folder`, all the `text` of the files there, and the notebooks' `cells`."""
        self.runs += 1
        folder = self.folder / f"set-{self.runs}"
        result = self.command("exercises", folder, "--from", self.copy, "--assignment", assignment, *options)
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        result.folder, result.text = folder, "\n".join(path.read_text("utf-8") for path in files)
        notebooks = [nbformat.read(path, 4) for path in files if path.suffix == ".ipynb"]
        result.cells = {cell.id: cell for notebook in notebooks for cell in notebook.cells}
        result.sources = "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)
        return result

    def refusal(self, *options):
        result = self.hand_out(*options)
        assert result.exit_code == 1 and not result.folder.exists(), result.output
        return result.stderr


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Teacher(Path(tmp_path))
