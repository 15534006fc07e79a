"""Both assignments whole, in real kernels: untouched, finished, as one file, and through nbgrader."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from helpers.bundled import bundled
from mlhw.course.editions import with_settings
from mlhw.edition.folder import create_exercises
from mlhw.export.execute import run_notebook
from mlhw.tasks import TASKS

pytestmark = pytest.mark.slow
each_assignment = pytest.mark.parametrize("assignment", ["hw2", "a1"])


def tasks_of(assignment):
    return [name for name, task in TASKS.items() if task.question.lower().startswith(assignment)]


@each_assignment
def test_an_untouched_folder_runs_and_lists_all_that_is_to_do(begin, assignment):
    result = begin(assignment).hand_in()
    listed = re.search(r"not written yet: (.*?)\.", result.said)[1].split(", ")
    assert sorted(listed) == sorted(tasks_of(assignment)) and "waiting for your code" in result.said
    assert "Missing." in result.pdf and "Not answered." in result.pdf
    assert not any(words in result.pdf for words in ["def ", "Your turn", "Hint 1", "Run All", "worked solution"])


@pytest.mark.parametrize(("assignment", "one_file"), [("hw2", False), ("a1", True)])
def test_a_finished_assignment_has_no_gap(begin, right, assignment, one_file):
    student = begin(assignment, one_file=one_file)
    student.finish(right, assignment)
    result = student.hand_in(*[f"{assignment}.ipynb"] * one_file)
    assert "Every function passes its check." in result.pdf and "Missing." not in result.pdf
    assert re.findall(r"Warning: (\w+ \w+)", result.said) == ["The title", "Still to"]


def test_a_students_numbers_are_those_of_the_key_with_that_seed_and_come_from_their_code(begin, right):
    student = begin("hw2", seed=3)
    spy = """
plain_{0} = {0}
def {0}(*values):
    with open('{0}.ran', 'a') as file:
        file.write('.' * (len(values[{1}]) == 100))
    return plain_{0}(*values)"""
    spied = {"gnb_predict": 3, "logreg_nll": 1, "perceptron_curves": 0}
    student.finish(right | {name: right[name] + spy.format(name, at) for name, at in spied.items()}, "hw2")
    student.command("check")
    checks = {name: (student.folder / f"notebooks/{name}.ran").stat().st_size for name in spied}
    theirs = student.run("05")
    for name, by_checks in checks.items():
        assert (student.folder / f"notebooks/{name}.ran").stat().st_size > 2 * by_checks

    path = bundled("notebooks", "05_compare.ipynb")
    ours = nbformat.read(path, 4)
    stored = student.shown(*ours.cells)
    del ours.cells[next(at for at, cell in enumerate(ours.cells) if cell.source.startswith("## Going further")) :]
    key = student.shown(*run_notebook(with_settings(ours, seed=3), path).cells)
    mine, keys, seed_0 = (
        re.search(r"\*\*Table 5\.1\.\*\*.*?\|(?! *[^ *>])", text)[0] for text in (theirs, key, stored)
    )
    assert mine == keys != seed_0 and "%" in mine


@each_assignment
def test_nbgrader_marks_a_good_a_partial_and_a_crashing_submission(
    tmp_path, right, student_in, monkeypatch, assignment
):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader calls `alembic` by name
    from nbgrader.api import Gradebook

    def nbgrader(*arguments):
        done = subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    create_exercises(tmp_path / "source" / assignment, assignment, nbgrader=True)
    nbgrader("generate_assignment", assignment)
    release = student_in(tmp_path / "release" / assignment)
    cells = [cell for path in sorted(release.folder.iterdir()) for cell in nbformat.read(path, 4).cells]
    text = "\n".join(cell.source for cell in cells)
    assert "people I discussed the work with" in text and "Run All Cells" in text
    assert not re.search("Usual mistakes|SOLUTION|MARK SCHEME|logsumexp\\(", text)
    fixed = [cell for cell in cells if "MyFunctions(" in cell.source or cell.source.startswith("seed =")]
    assert fixed and not any(cell.metadata.editable for cell in fixed)

    first, _, third, *_ = tasks = tasks_of(assignment)
    noisy = re.sub(r":\n", ":\n    import sys; print('hello', file=sys.stderr)\n", right[first], count=1)
    submissions = {
        "good": right | {first: noisy},
        "partial": {name: right[name] for name in tasks[:2]} | {third: f"def {TASKS[third].signature}:\n    return 0"},
        "crash": dict.fromkeys(tasks[:2], "1 / 0") | {third: f"def {third}(:"},
    }
    for name, functions in submissions.items():
        student = student_in(shutil.copytree(release.folder, tmp_path / "submitted" / name / assignment))
        student.write(functions)
        student.edit(
            "08", lambda notebook: next(c for c in notebook.cells[9:] if not c.source).update(source="A proof.")
        )
    nbgrader("autograde", assignment, "--Execute.timeout=600")

    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        assert book.find_assignment(assignment).max_score == pytest.approx({"hw2": 100, "a1": 90}[assignment])
        for name, passing in {"good": tasks, "partial": tasks[:2], "crash": []}.items():
            grades = [grade for each in book.find_submission(assignment, name).notebooks for grade in each.grades]
            checks = [grade for grade in grades if grade.name.startswith("check_")]
            assert {grade.name[6:] for grade in checks if grade.score == grade.max_score} == set(passing)
            assert all(grade.needs_manual_grade for grade in grades if grade not in checks)
    assert "A proof." in (tmp_path / "autograded/good" / assignment / "08_derivations.ipynb").read_text("utf-8")


def test_the_instructors_version_holds_solutions_that_pass(tmp_path, student_in):
    create_exercises(tmp_path, nbgrader=True)
    assert f"{len(TASKS)} of {len(TASKS)} passed." in student_in(tmp_path).command("check", tmp_path).said
