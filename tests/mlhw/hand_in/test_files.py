"""`mlhw check` gives a true account of a folder or a file, and survives what the code in it does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

pytestmark = pytest.mark.slow
PREDICT = "def linear_predict(W, X):\n    return np.argmax(X @ W, axis=ROWS)"


def notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return path


@pytest.fixture
def check(tmp_path, student_in):
    return lambda *arguments: student_in(tmp_path).command("check", *arguments)


def test_a_script_is_checked_in_spite_of_its_slow_or_crashing_experiments(tmp_path, check):
    lines = ["import os, time", "import numpy as np", "X = 1 / 0", "time.sleep(1000)", "ROWS = 1", "os._exit(1)"]
    lines += ["input()", "raise SystemExit", "exit()", PREDICT, "if __name__ == '__main__':\n    ROWS = 0"]
    (tmp_path / "work.py").write_text("\n".join([*lines, "open('made', 'w')"]))
    result = check(tmp_path / "work.py", "--timeout", "10")
    assert "work.py ✓ linear_predict" in result.said and "work.py, line 3: ZeroDivisionError" in result.said
    assert result.exit_code == 0 and not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.py", "from helpers import logreg_nll", "No task is defined"),
        ("a.py", "def f(:", "a.py, line 1"),
        ("a.m", "", "neither a .py"),
    ],
)
def test_a_file_without_tasks_is_an_error(tmp_path, check, name, text, message):
    (tmp_path / name).write_text(text)
    assert (result := check(tmp_path / name)).exit_code == 1 and message in result.stderr


def test_an_endless_loop_or_a_crash_costs_only_its_own_task(tmp_path, check, right):
    path = notebook(
        tmp_path / "work.ipynb",
        "def linear_predict(W, X):\n    while True:\n        pass",
        "import os\ndef gnb_estimate(X, y, alpha):\n    os._exit(3)",
        right["chance_of_no_error"],
    )
    result = check(path, "--timeout", "6")
    for line in "✗ linear_predict", "gnb_estimate could not be checked: the kernel died", "1 of 3 passed.":
        assert line in result.said and result.exit_code == 1


def test_the_notebooks_run_as_in_jupyter_and_no_file_changes(student):
    student.type_over(
        "01",
        "def linear_predict",
        "%%writefile own.py\ndef scores(W, X):\n    return X @ W",
        "import time\naxis = 0\naxis = time.sleep(6) or 1",
        "import own\ndef linear_predict(W, X):\n    return own.scores(W, X).argmax(axis=axis)",
    )
    student.append("01", "import pickle\nwith open('sweeps.pkl', 'wb') as f: pickle.dump(2, f)", "!echo > ../note")
    student.type_over("04", 'check(task="gnb_predict"')
    Path("notebooks/sweeps.pkl").write_bytes(b"saved earlier")
    before = student.files()
    result = student.command("check")
    assert result.exit_code == 0 and "Short cells: 1 of 1 passed. Functions: 4 of 4 passed." in result.said
    assert student.files() == before


def test_a_later_notebook_runs_on_what_passed_and_mlhw_check_ignores_that(student):
    student.append("01", "open('saved.txt', 'w').write('mine')")
    assert "Run all the cells of 01_synthetic_data.ipynb" in student.run("04")
    student.run("01")
    Path("notebooks/saved.txt").write_text("edited")
    student.type_over("01", "def linear_predict", "def linear_predict(W, X):\n    return 0")
    assert "Class 1 wins." in student.run("04") and Path("notebooks/saved.txt").read_text() == "edited"
    result = student.hand_in(student.path("04"))
    assert "Class 1 wins." not in result.pdf and "Results are missing under HW2-T4" in result.said


def to_markdown(notebook):
    for cell in notebook.cells:
        if "def gnb_predict" in cell.source:
            cell.cell_type = "markdown"
            del cell["outputs"], cell["execution_count"]


def test_a_task_that_is_gone_is_missing(student):
    student.type_over("04", "def gnb_estimate")
    student.edit("04", to_markdown)
    student.path("01").unlink()
    student.type_over("08", "my.start(", "import numpy as np")
    result = student.command("check", "notebooks")
    assert result.exit_code == 1 and "1 of 4 passed." in result.said and "08_derivations.ipynb ✓" in result.said
    assert all(f"✗ {name} is missing" in result.said for name in ["linear_predict", "gnb_estimate", "gnb_predict"])
    assert "01_synthetic_data.ipynb ✗ This notebook is not in" in result.said
    assert "were deleted: the set-up of 08_derivations.ipynb. To get back" in result.said


def test_a_renamed_notebook_still_counts_a_spare_one_does_not_and_a_doubled_one_must_go(student):
    shutil.copy(student.path("01"), "spare.ipynb")
    student.type_over("spare", "def linear_predict")
    notebook(Path("notebooks/Untitled.ipynb"), "def linear_predict(W, X):\n    return 0")
    renamed = student.path("01").rename("notebooks/mine.ipynb")
    command = [sys.executable, "-m", "mlhw", "check"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert done.returncode == 0 and b"Rename 'mine.ipynb' to 01_synthetic_data.ipynb" in done.stderr
    assert b"linear_predict is right" in done.stdout and b"spare" not in done.stdout
    pdf = student.hand_in("--assignment", "hw2").pdf
    assert "Every function passes" in pdf
    assert pdf.count("Class 1 wins.") == 2 and pdf.rindex("(HW2-T1a)") < pdf.rindex("(HW2-T4)")
    shutil.copy(renamed, "notebooks/01_synthetic_data (1).ipynb")
    for result in student.command("check"), student.command("report"):
        assert result.exit_code == 1 and "are copies of one notebook. Move all but the one with your" in result.said
