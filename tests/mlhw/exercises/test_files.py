"""`mlhw check` gives a true account of a folder or a file, and survives what the code in it does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from mlhw.tasks import TASKS

pytestmark = pytest.mark.slow
PREDICT = "def linear_predict(W, X):\n    return np.argmax(X @ W, axis=ROWS)"


def notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return path


@pytest.fixture
def check(tmp_path, student_in):
    return lambda *arguments: student_in(tmp_path).command("check", *arguments)


def test_right_solutions_give_status_0(check):
    result = check(Path(__file__).with_name("row_loops.py"))
    assert result.exit_code == 0 and f"{len(TASKS)} of {len(TASKS)} passed." in result.said


def test_a_script_is_checked_in_spite_of_its_slow_or_crashing_experiments(tmp_path, check):
    lines = ["import os, time", "import numpy as np", "X = 1 / 0", "time.sleep(1000)", "ROWS = 1", "os._exit(1)"]
    lines += ["input()", "raise SystemExit", PREDICT, "if __name__ == '__main__':\n    ROWS = 0"]
    (tmp_path / "work.py").write_text("\n".join(lines))
    assert "work.py ✓ linear_predict" in check(tmp_path / "work.py", "--timeout", "3").said


def test_shell_commands_are_not_run(tmp_path, check):
    commands = ["!echo > a", "%%writefile b\nx", "%%bash\necho > c", "%%script sh\necho > d", "%sx echo > e"]
    path = notebook(tmp_path / "work.ipynb", "import numpy as np\nROWS = 1", *commands, "not python!", PREDICT)
    assert check(path).exit_code == 0 and list(tmp_path.iterdir()) == [path]


def test_a_task_may_call_one_from_another_notebook(tmp_path, check):
    update = "def perceptron_update(W, x, label):\n    (guess,) = linear_predict(W, x[None])\n"
    second = notebook(
        tmp_path / "02_perceptron.ipynb", f"{update}    W[:, label] += x\n    W[:, guess] -= x\n    return W"
    )
    assert "01_synthetic_data.ipynb is not in" in check(second).said
    notebook(tmp_path / "01_synthetic_data.ipynb", "def linear_predict(W, X):\n    raise NotImplementedError")
    assert "Write `linear_predict` in 01_synthetic_data.ipynb" in check(second).said
    notebook(tmp_path / "01_synthetic_data.ipynb", "import numpy as np", "ROWS = 1", PREDICT, "print(ROWS)", "ROWS")
    assert (result := check(second)).exit_code == 0 and "print" not in result.said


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


def test_an_endless_loop_or_a_crash_costs_only_its_own_task(tmp_path, check):
    path = notebook(
        tmp_path / "work.ipynb",
        "def linear_predict(W, X):\n    while True:\n        pass",
        "import os\ndef gnb_estimate(X, y, alpha):\n    os._exit(3)",
        "def bayes_error_uniform(l0, u0, l1, u1):\n    return (u0 - l1) / max(u0 - l0, u1 - l1) / 2",
    )
    result = check(path, "--timeout", "3")
    for line in "linear_predict did not finish in 3 s", "gnb_estimate made Python stop", "1 of 3 passed.":
        assert line in result.said and result.exit_code == 1


def to_markdown(notebook):
    for cell in notebook.cells:
        if "def linear_predict" in cell.source:
            cell.cell_type = "markdown"
            del cell["outputs"], cell["execution_count"]


@pytest.mark.parametrize(
    "accident",
    [
        lambda student: student.type_over("01", "def linear_predict"),
        lambda student: student.edit("01", to_markdown),
        lambda student: student.path("01").unlink(),
    ],
    ids=["cell deleted", "made Markdown", "notebook deleted"],
)
def test_a_task_that_is_gone_is_missing(student, right, accident):
    student.write(right)
    accident(student)
    result = student.command("check", "notebooks")
    assert result.exit_code == 1 and "3 of 4 passed." in result.said
    assert "01_synthetic_data.ipynb ✗ linear_predict is missing" in result.said and "04_gnb.ipynb ✓" in result.said


def test_a_renamed_notebook_still_counts_and_a_doubled_one_must_go(student, right):
    student.write(right)
    renamed = student.path("01").rename("notebooks/mine.ipynb")
    result = student.command("check")
    assert result.exit_code == 0 and "Rename 'mine.ipynb' to 01_synthetic_data.ipynb" in result.said
    pdf = student.hand_in("--assignment", "hw2").pdf
    assert pdf.count("Class 1 wins.") == 2 and pdf.rindex("(HW2-T1a)") < pdf.rindex("(HW2-T4)")
    shutil.copy(renamed, "notebooks/01_synthetic_data (1).ipynb")
    for result in student.command("check"), student.command("report"):
        assert (
            result.exit_code == 1 and "are copies of one notebook. Move all but the one with your work" in result.said
        )


def test_a_spare_copy_beside_the_folder_of_notebooks_changes_no_verdict(student, right):
    blank = student.path("01").read_bytes()
    student.write(right)
    Path("spare.ipynb").write_bytes(blank)
    result = student.command("check")
    assert result.exit_code == 0 and "4 of 4 passed." in result.said and "spare" not in result.said


def test_the_verdicts_are_readable_in_a_legacy_encoding(student, right):
    student.write({"linear_predict": right["linear_predict"]})
    command = [sys.executable, "-c", "from mlhw.cli import app; app()", "check"]
    said = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True).stdout
    assert b"linear_predict is right" in said and b"\\u" not in said
