"""The verdict on a short cell, by the variables that it has set."""

import io
from typing import Any

from ..tasks.cells import SHORT_CELLS
from .quiet import quietly
from .verdict import Verdict, wrap


def check_cell(name: str, namespace: dict[str, Any]) -> Verdict:
    if name not in SHORT_CELLS:
        raise ValueError(f"There is no short cell {name!r}. They are {', '.join(SHORT_CELLS)}.")
    cell = SHORT_CELLS[name]
    subject = f"The cell that sets {', '.join(cell.sets)} in {cell.question}"
    if unset := [each for each in cell.sets if each not in namespace]:
        advice = f"Nothing has set {', '.join(unset)}. Write the cell, run it, and check again."
        return Verdict(False, wrap(f"… {subject} is not finished. {advice}"), written=False)
    if unset := [each for each in cell.needs if each not in namespace]:
        advice = f"Finish and run the cells above, which set {', '.join(unset)}."
        return Verdict(False, wrap(f"… {subject} cannot be checked yet. {advice}"), written=False)
    with quietly(io.StringIO()):
        flaw = next(cell.flaws(**{each: namespace[each] for each in (*cell.sets, *cell.needs)}), "")
    if flaw:
        return Verdict(False, f"{wrap(f'✗ {subject} is not right yet.')}\n{wrap(flaw)}", (flaw,))
    return Verdict(True, wrap(f"✓ {subject} is right."))
