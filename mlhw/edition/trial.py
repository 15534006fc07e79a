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

def _unwritten(*values, **named):
    raise NotImplementedError

globals().update(OURS, my=Mine())
"""
TEST = """_verdict = run_tests({name!r}, globals(), {tests!r} + "\\n" + {hidden!r})
assert _verdict.passed, _verdict.message
for _idle in _unwritten, lambda *values, **named: object():
    assert not run_tests({name!r}, globals() | {{{name!r}: _idle}}, {tests!r}).passed, {idle!r}
"""
IDLE = "`{}` passes its `tests` even if it is not written, or returns nonsense. Make them assert what it returns."
ADVICE = (
    "Your own solution fails in {}. It was run with only the cells that students get. Move whatever a hidden test "
    "needs into its `hidden-tests` cell, and tag another cell `given` only if students may read it.\n{}"
)


def try_own_functions(exercise: Exercise) -> None:
    """Raises ValueError if one fails, if it or its tests need a cell that stays behind, or if they pass anything."""
    code, needed = [SET_UP], 0
    for cell in (cell for cell in exercise.cells if cell.cell_type == "code"):
        stub = exercise.stubs.get(task := cell.metadata.mlhw.get("task"))
        if "check" not in tags(cell):
            text = filled_in(cell.source, exercise.answers[cell.id]) if cell.id in exercise.answers else cell.source
            code.append(text.replace(IMPORT_MY, ""))
        elif stub and stub.tests:
            code.append(TEST.format(name=task, tests=stub.tests, hidden=stub.hidden, idle=IDLE.format(task)))
            needed = len(code)
    if needed and (fault := _first_fault(tuple(code[:needed]), exercise.source.path.absolute())):
        is_idle = fault in map(IDLE.format, exercise.tasks)
        raise ValueError(fault if is_idle else ADVICE.format(exercise.source.path.name, fault))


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
