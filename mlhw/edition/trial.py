"""Trying a teacher's own functions on their tests, among the cells that a student gets."""

from functools import cache
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from ..export.cells import tags
from ..export.execute import run_notebook
from .blanks import filled_in
from .code import IMPORT_MY
from .exercise import Exercise

# There is no student here, so `my.f` is the teacher's function, or else ours.
SET_UP = """
import numpy as np
from mlhw.checker.asserts import run_tests
from mlhw.tasks import OURS

class Mine:
    def __getattr__(self, name):
        return globals()[name]

globals().update(OURS, my=Mine())
"""
TEST = "_verdict = run_tests({!r}, globals(), {!r})\nassert _verdict.passed, _verdict.message"


def try_own_functions(exercise: Exercise) -> None:
    """Raises ValueError if one fails, or if it or its tests need a cell that stays behind."""
    code, needed = [SET_UP], 0
    for cell in (cell for cell in exercise.cells if cell.cell_type == "code"):
        stub = exercise.stubs.get(task := cell.metadata.mlhw.get("task"))
        if "check" not in tags(cell):
            text = filled_in(cell.source, exercise.answers[cell.id]) if cell.id in exercise.answers else cell.source
            code.append(text.replace(IMPORT_MY, ""))
        elif stub and stub.tests:
            code.append(TEST.format(task, f"{stub.tests}\n{stub.hidden}"))
            needed = len(code)
    if needed and (fault := _first_fault(tuple(code[:needed]), exercise.source.path.absolute())):
        raise ValueError(
            f"Your own solution fails in {exercise.source.path.name}. It was run with only the cells that students "
            f"get, so tag any other that it needs `given`.\n{fault}"
        )


@cache
def _first_fault(code: tuple[str, ...], path: Path) -> str:
    cells = [new_code_cell(each, metadata={"tags": ["raises-exception"]}) for each in code]
    for cell in run_notebook(new_notebook(cells=cells), path).cells:
        for output in cell.outputs:
            if output.output_type == "error" and cell.source.startswith("_verdict"):
                return output.evalue
            if output.output_type == "error":
                return f"{output.ename}: {output.evalue}, in this cell:\n{cell.source.strip()}"
    return ""
