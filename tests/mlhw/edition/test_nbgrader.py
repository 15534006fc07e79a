"""The instructor's version, through nbgrader itself."""

import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from mlhw.edition.course import Course
from mlhw.edition.folder import exercise_files

PREDICT = "def linear_predict(W, X):\n    return np.argmax(X @ W, axis=1)"
NOISY = """import logging, sys, warnings
logging.basicConfig()

def linear_predict(W, X):
    logging.warning("called")
    warnings.warn("called")
    return np.argmax(X @ W, axis=1)"""
MARGIN = "def margin(w):\n    print(w, file=sys.stderr)\n    return 2 * w + linear_predict(np.eye(1), np.eye(1))[0]"


@pytest.mark.parametrize(("assignment", "total"), [("hw2", 100), ("a1", 90)])
def test_our_assignments_have_all_their_points_and_no_scheme(assignment, total):
    cells = [cell for notebook in exercise_files(assignment, nbgrader=True).values() for cell in notebook.cells]
    marks = [cell.metadata.nbgrader for cell in cells if "nbgrader" in cell.metadata]
    assert sum(each.get("points", 0) for each in marks) == pytest.approx(total)
    assert {each.grade_id[6:]: each.points for each in marks if each.grade} == Course(None, assignment).task_points
    assert all(cell.metadata.nbgrader.locked for cell in cells if {"set-up", "parameters"} & {*cell.metadata.tags})
    assert not any(words in cell.source for cell in cells for words in ["Usual mistakes", "MARK SCHEME", "hand_in"])


@pytest.mark.slow
def test_it_awards_the_courses_points_and_its_feedback_gives_nothing_away(teacher, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader calls `alembic` by name
    from nbgrader.api import Gradebook

    def nbgrader(*arguments):
        done = subprocess.run([sys.executable, "-m", "nbgrader", *arguments, "a1"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    def text_in(folder):
        files = (path for path in (teacher.folder / folder).rglob("*") if path.is_file())
        return "".join(path.read_text("utf-8", errors="replace") for path in files)

    teacher.write(
        "01_ours",
        "## Classes (A1-8)\n\n> **Question.** Which?",
        ("|show_source(linear_predict)", "source"),
        ("- **4 points.** `linear_predict` passes its check.", "marking"),
    )
    teacher.write(
        "02_own",
        "## Margins (A1-9)\n\n> **Question.** How wide?",
        ("|def margin(w):\n    return 2 * w  # SECRET", "source"),
        ("|assert margin(1) == 2", "tests"),
        ("|assert margin(7654321) == 15308642, 'SECRET'", "hidden-tests"),
        ("|print(f'Class {linear_predict(np.eye(2), np.eye(2))[1]} is ahead.')", "given"),
        "> **Answer.** SECRET",
        ("* **3 points:** `margin` passes its check.\n* **2 points:** SECRET", "marking"),
    )
    made = teacher.command("exercises", "source/a1", "--from", teacher.copy, "--assignment", "a1", "--nbgrader")
    assert "Keep a1.hidden-tests.json beside" in made.stdout
    nbgrader("generate_assignment")
    submissions = {
        "noisy": ({"linear_predict": NOISY, "margin": f"import sys\n{MARGIN}"}, {"linear_predict": 4, "margin": 3}),
        "lucky": ({"linear_predict": PREDICT, "margin": "def margin(w):\n    return 2"}, {"linear_predict": 4}),
        "untouched": ({}, {}),
    }
    for student, (functions, _) in submissions.items():
        for path in shutil.copytree(
            teacher.folder / "release/a1", teacher.folder / "submitted" / student / "a1"
        ).iterdir():
            notebook = nbformat.read(path, 4)
            for cell in notebook.cells:
                cell.source = functions.get(cell.id.removeprefix("write-"), cell.source)
            nbformat.write(notebook, path)
    assert "has changed" not in nbgrader("autograde", "--Execute.timeout=300")
    nbgrader("generate_feedback")

    with Gradebook(f"sqlite:///{teacher.folder / 'gradebook.db'}") as book:
        assert book.find_assignment("a1").max_score == 9
        for student, (_, points) in submissions.items():
            grades = [grade for each in book.find_submission("a1", student).notebooks for grade in each.grades]
            assert {grade.name.removeprefix("check_"): grade.score for grade in grades if grade.score} == points
            assert {grade.name for grade in grades if grade.needs_manual_grade} >= {"A1-9"}
    assert "Class 1 is ahead." in text_in("feedback/noisy") and "not the further ones" in text_in("feedback/lucky")
    assert not any(secret in text_in(folder) for folder in ["release", "feedback"] for secret in ["SECRET", "7654321"])
