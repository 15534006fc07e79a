import ast
from pathlib import Path

import nbformat
import pytest


@pytest.fixture(scope="session")
def loops():
    """The source of each plain-loop solution, ready to go into a cell."""
    source = Path(__file__).with_name("plain_loops.py").read_text(encoding="utf-8")
    functions = (each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef))
    return {each.name: f"import math\n{ast.get_source_segment(source, each)}" for each in functions}


@pytest.fixture(scope="session")
def fill_in():
    """Replaces the cell that defines each of these tasks, in every notebook of a folder."""

    def fill(folder, sources):
        for path in folder.glob("*.ipynb"):
            notebook = nbformat.read(path, 4)
            for cell in notebook.cells:
                cell.source = next((new for task, new in sources.items() if f"def {task}(" in cell.source), cell.source)
            nbformat.write(notebook, path)

    return fill
