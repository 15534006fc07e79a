"""A student's way through the exercise folder, in real kernels."""

import os
import subprocess
import sys
import sysconfig

import nbformat
import pdfplumber
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app
from mlhw.exercises.blanks import SET_UP
from mlhw.exercises.folder import create_exercises
from mlhw.export.execute import run_notebook
from mlhw.export.source import read_notebook
from mlhw.report.editions import with_settings

pytestmark = pytest.mark.slow


def run(path):
    return run_notebook(read_notebook(path).notebook, path)


def shown(cell):
    return "".join(output.get("text") or output.data.get("text/markdown", "") for output in cell.get("outputs", []))


def test_cells_wait_for_a_right_function_and_then_call_it(tmp_path, loops):
    create_exercises(tmp_path, "hw2")
    stub = "def gnb_estimate(X, y, alpha):\n    raise NotImplementedError"
    spy = "def gnb_estimate(X, y, alpha):\n    calls.append(len(X))\n    return right(X, y, alpha)"
    train = "rows = []\nrows.append(helpers.gnb_train([[0], [1], [5]], [0, 0, 1], 0, 1).means.tolist())"
    steps = [
        (f"{SET_UP}\nimport helpers", ""),
        (stub, ""),
        (train, "Write `gnb_estimate` above"),
        ("def later():\n    return rows", ""),
        ("print(later())", "Write `gnb_estimate` above"),
        ("print('independent')", "independent"),
        ("helpers.make_separable()", "Write `linear_predict` in 01_synthetic_data.ipynb"),
        ("def gnb_estimate(X, y, alpha):\n    return [1], X", ""),
        (train, "`gnb_estimate` does not pass its check"),
        (f"{loops['gnb_estimate']}\nright, calls = gnb_estimate, []\n{spy}\n{SET_UP}", ""),
        (f"{train}\ncalls.clear()\n{train}\nprint(rows, calls)", "[[[0.5], [5.0]]] [3]"),
    ]
    notebook = new_notebook(cells=[new_code_cell(code) for code, _ in steps])
    cells = run_notebook(notebook, tmp_path / "notebooks/mine.ipynb").cells
    for cell, (code, expected) in zip(cells, steps, strict=True):
        assert expected in shown(cell) and bool(expected) == bool(shown(cell)), code


def test_a_students_numbers_are_those_of_the_key_with_that_seed(tmp_path, loops, fill_in):
    create_exercises(tmp_path, "hw2", seed=3)
    fill_in(tmp_path / "notebooks", loops)
    ours = read_notebook(bundled("notebooks", "05_compare.ipynb"))
    cells = ours.notebook.cells
    del cells[next(index for index, cell in enumerate(cells) if '"5.2", caption' in cell.source) :]
    key = run_notebook(with_settings(ours.notebook, seed=3), ours.path)
    theirs = run(tmp_path / "notebooks/05_compare.ipynb")
    tables = [[shown(cell) for cell in each.cells if "**Table 5.1.**" in shown(cell)] for each in (key, theirs)]
    assert tables[0] == tables[1]
    assert "%" in tables[0][0]


def test_an_unfinished_hand_in_is_printed_with_reminders_and_no_code(tmp_path, loops, fill_in, monkeypatch):
    create_exercises(tmp_path, "a1")
    fill_in(tmp_path / "notebooks", {"bayes_error_uniform": loops["bayes_error_uniform"]})
    path = tmp_path / "notebooks/08_derivations.ipynb"
    path.write_text(path.read_text("utf-8").replace("*Write your answer here.*", "The narrower class.", 1), "utf-8")
    settings = tmp_path / "report/settings.toml"
    settings.write_text(settings.read_text().replace('author = ""', 'author = "A. Student"'))
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["report", "-o", "mine.pdf"])
    assert result.exit_code == 0, result.output
    assert "pass their checks: bayes_error_gaussian, knn_classify" in result.stderr
    assert "Still to be written: A1-1b, " in result.stderr
    with pdfplumber.open("mine.pdf") as pdf:
        text = "\n".join(page.extract_text() for page in pdf.pages)
    assert all(words in text for words in ["A. Student", "The narrower class.", "Uniform classes", "Not run yet"])
    assert not any(words in text for words in ["def ", "Your turn", "HW2", "is right on all", "worked solution"])


def test_nbgrader_marks_a_right_a_half_right_and_a_crashing_submission(tmp_path, loops, fill_in, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader calls `alembic` by name

    def nbgrader(*arguments):
        done = subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    create_exercises(tmp_path / "source/a1", "a1", nbgrader=True)
    (tmp_path / "source/a1/07_spam_knn_nb_lr.ipynb").unlink()  # one notebook is enough
    nbgrader("generate_assignment", "a1")
    released = (tmp_path / "release/a1/08_derivations.ipynb").read_text("utf-8")
    assert "YOUR CODE HERE" in released and "YOUR ANSWER HERE" in released
    assert "ndtr" not in released and "sample variance" not in released

    doubled = "def bayes_error_uniform(l0, u0, l1, u1):\n    return (u0 - l1) / max(u0 - l0, u1 - l1)"
    crashing = {"bayes_error_uniform": "def bayes_error_uniform(:", "bayes_error_gaussian": "1 / 0"}
    for student, sources in {
        "right": loops,
        "half": loops | {"bayes_error_uniform": doubled},
        "crash": crashing,
    }.items():
        folder = tmp_path / "submitted" / student / "a1"
        folder.mkdir(parents=True)
        (folder / "08_derivations.ipynb").write_text(released, "utf-8")
        fill_in(folder, sources)
    nbgrader("autograde", "a1")
    nbgrader("export")
    header, *rows = (line.split(",") for line in (tmp_path / "grades.csv").read_text().splitlines())
    scores = {row[header.index("student_id")]: float(row[header.index("score")]) for row in rows}
    assert scores == {"right": 4, "half": 2, "crash": 0}
    feedback = nbformat.read(tmp_path / "autograded/half/a1/08_derivations.ipynb", 4)
    assert any("twice too large" in str(cell.get("outputs")) for cell in feedback.cells)
