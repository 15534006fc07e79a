"""Does all the programming of an exercise folder: `python finish.py FOLDER ASSIGNMENT`."""

import ast
import re
import sys
from pathlib import Path

import nbformat

from mlhw.edition.blanks import UNWRITTEN
from mlhw.edition.folder import Course


def row_loops():
    """The source of a right solution to each task, ready to go into a cell."""
    source = Path(__file__).with_name("row_loops.py").read_text(encoding="utf-8")
    functions = (each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef))
    return {each.name: ast.get_source_segment(source, each) for each in functions}


def finish(folder, assignment, functions):
    """The short cells are filled in as the solved notebooks have them."""
    solved = Course(None, assignment, graded=True).notebooks().values()
    short_cells = (cell.source for notebook in solved for cell in notebook.cells if "yours" in cell.metadata.tags)
    for path in sorted(Path(folder).rglob("*.ipynb")):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            if cell.source == UNWRITTEN:
                cell.source = re.sub(r"### .*\n?", "", next(short_cells))
            elif UNWRITTEN in cell.source:
                cell.source = functions[re.search(r"def (\w+)", cell.source)[1]]
        nbformat.write(notebook, path)


if __name__ == "__main__":
    finish(*sys.argv[1:], row_loops())
