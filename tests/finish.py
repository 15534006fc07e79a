"""Does all the programming of an exercise folder, or of a one-file notebook: `python finish.py PATH`."""

import ast
import sys
from pathlib import Path

import nbformat

from mlhw.edition.blanks import UNWRITTEN, filled_in
from mlhw.edition.course import Course


def row_loops():
    """The source of a right solution to each task, ready to go into a cell."""
    source = next(Path(__file__).parent.rglob("row_loops.py")).read_text(encoding="utf-8")
    functions = (each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef))
    return {each.name: ast.get_source_segment(source, each) for each in functions}


def finish(path, functions=None, solved=None, words=None):
    """`functions` gives cells by task. Other blanks are filled in from `solved`, and Answer boxes with `words`."""
    functions = row_loops() if functions is None else functions
    answers = {name: code for each in Course(solved, None).exercises.values() for name, code in each.answers.items()}
    for file in [Path(path)] if Path(path).is_file() else sorted(Path(path).rglob("*.ipynb")):
        notebook = nbformat.read(file, 4)
        for cell in notebook.cells:
            if cell.source.endswith(UNWRITTEN):
                task = cell.metadata.mlhw.get("task")
                cell.source = functions.get(task) or filled_in(cell.source, answers[cell.id])
            elif words and "answer" in cell.metadata.get("tags", []):
                cell.source = f"> **Answer.** {words}"
        nbformat.write(notebook, file)


if __name__ == "__main__":
    finish(sys.argv[1])
