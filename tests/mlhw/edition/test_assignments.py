"""Both assignments whole, in real kernels, with the worked code in every blank."""

import re
import runpy
from pathlib import Path

import pytest

from helpers.bundled import bundled
from mlhw.course.editions import select, with_settings
from mlhw.course.supplied import stamp
from mlhw.edition.course import Course
from mlhw.edition.folder import START, create_exercises
from mlhw.export.execute import run_notebook
from mlhw.export.outputs import failure_of
from mlhw.export.source import read_notebook
from mlhw.hand_in.printing import waiting_for
from mlhw.hand_in.running import run_homework
from mlhw.hand_in.verdicts import verdicts_in

pytestmark = pytest.mark.slow
finish = runpy.run_path(str(Path(__file__).parents[2] / "finish.py"))["finish"]


def shown(*cells):
    return "\n".join(out.get("data", {}).get("text/markdown", "") for cell in cells for out in cell.get("outputs", []))


def run_finished(folder, assignment, one_file):
    """The cells after a run in which every check passes, no cell lacks anything, and every exhibit is drawn."""
    paths = create_exercises(folder, assignment, seed=3, one_file=one_file)
    finish(folder, functions={})
    sources = [read_notebook(path) for path in paths if path.suffix == ".ipynb" and path.name != START]
    cells = [cell for source in run_homework(sources, timeout=600) for cell in source.notebook.cells]
    assert [(cell.source, failure_of(cell)) for cell in cells if failure_of(cell) or [*waiting_for(cell)]] == []
    sheets = Course(None, assignment, seed=3).sheets
    passed = {name for name, verdict in verdicts_in(cells).items() if verdict.passed}
    assert passed == {name for sheet in sheets for name in [*sheet.tasks, *sheet.cells]}
    drawn = {stamp(cell): re.findall(r"\*\*((?:Figure|Table) [\d.]+)\.\*\*", shown(cell)) for cell in cells}
    assert all(" and ".join(drawn[mark]) == name for sheet in sheets for mark, name in sheet.exhibits.items())
    return cells


def test_a1_runs_as_one_file(tmp_path):
    run_finished(tmp_path, "a1", one_file=True)


def test_hw2_runs_as_a_folder_and_gives_the_numbers_of_the_key_with_that_seed(tmp_path):
    theirs = run_finished(tmp_path, "hw2", one_file=False)
    (solved,) = select([read_notebook(bundled("notebooks", "05_compare.ipynb"))], extras=False)
    key = run_notebook(with_settings(solved.notebook, seed=3), solved.path).cells
    mine, keys, seed_0 = (
        next(text for text in map(shown, cells) if "**Table 5.1.**" in text)
        for cells in (theirs, key, solved.notebook.cells)
    )
    assert mine == keys != seed_0 and "%" in mine
