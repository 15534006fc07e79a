"""Our own two assignments, whole, in real kernels."""

import re

import nbformat
import pytest

from helpers.bundled import bundled
from mlhw.course.editions import select, with_settings
from mlhw.course.supplied import stamp
from mlhw.export.execute import run_notebook
from mlhw.export.source import read_notebook
from mlhw.tasks import TASKS

pytestmark = pytest.mark.slow


def lose_metadata(notebook):
    notebook.metadata = {}
    for cell in notebook.cells:
        cell.metadata = {}


@pytest.mark.parametrize("assignment", ["hw2", "a1"])
def test_an_untouched_folder_runs_and_lists_all_that_is_to_do(begin, assignment):
    student = begin(assignment)
    if assignment == "a1":  # as some editors do
        for name in "07", "08":
            student.edit(name, lose_metadata)
    result = student.hand_in()
    listed = re.search(r"not written yet: (.*?)\.", result.said)[1].split(", ")
    assert sorted(listed) == sorted(
        name for name, task in TASKS.items() if task.question.lower().startswith(assignment)
    )
    assert "Results are missing" in result.said and "Missing." in result.pdf and "Not answered." in result.pdf
    assert not any(words in result.pdf for words in ["def ", "Your turn", "Hint 1", "Run All", "Algorithm "])


def handed_in_whole(student, *options):
    """The hand-in, in which every check passes, no cell lacks anything, and every exhibit is drawn by its own cell."""
    result = student.hand_in(*options, "--save")
    assert "Every function passes its check." in result.pdf and "Missing." not in result.pdf
    assert re.findall(r"Warning: (\w+ \w+)", result.said) == ["The title", "Still to"]
    notebooks = [nbformat.read(path, 4) for path in student.folder.rglob("*.ipynb")]
    shown = {stamp(cell): student.shown(cell) for notebook in notebooks for cell in notebook.cells}
    for sheet in notebooks[0].metadata.mlhw.sheets:
        for mark, name in sheet.exhibits.items():
            assert " and ".join(re.findall(r"\*\*((?:Figure|Table) [\d.]+)\.\*\*", shown[mark])) == name
    return result


def test_a1_in_one_file_with_the_worked_code_has_no_gap(begin):
    student = begin("a1", one_file=True)
    student.finish(functions={})
    handed_in_whole(student, "a1.ipynb")


def test_hw2_finished_has_no_gap_and_the_keys_numbers_for_that_seed_from_the_students_code(begin, right):
    student = begin("hw2", seed=3)
    spy = """
import sys
plain_{0} = {0}
def {0}(*values):
    vars(sys.modules['__main__']).get('ran', set()).add({0!r})
    return plain_{0}(*values)"""
    spied = ["gnb_predict", "logreg_nll", "perceptron_update"]
    student.finish(right | {name: right[name] + spy.format(name) for name in spied})
    student.edit("05", lambda notebook: notebook.cells.insert(1, nbformat.v4.new_code_cell("ran = set()")))
    student.append("05", "print('Ran', *sorted(ran))")
    assert f"Ran {' '.join(spied)}" in handed_in_whole(student).pdf

    (solved,) = select([read_notebook(bundled("notebooks", "05_compare.ipynb"))], extras=False)
    key = run_notebook(with_settings(solved.notebook, seed=3), solved.path)
    mine, keys, seed_0 = (
        next(text for text in map(student.shown, notebook.cells) if "**Table 5.1.**" in text)
        for notebook in (nbformat.read(student.path("05"), 4), key, solved.notebook)
    )
    assert mine == keys != seed_0 and "%" in mine
