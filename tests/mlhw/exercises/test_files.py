"""`mlhw check` reads only the definitions that a task needs, and survives what they do."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from typer.testing import CliRunner

from mlhw import check
from mlhw.cli import app
from mlhw.exercises.definitions import read_definitions

PREDICT = "def linear_predict(W, X):\n    return np.argmax(X @ W, axis=ROWS)"
UPDATE = """def perceptron_update(W, x, label):
    (guess,) = linear_predict(W, x[None])
    W[:, label] += x
    W[:, guess] -= x
    return W"""


def notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return path


def test_experiments_are_not_run(tmp_path):
    experiments = ["X = 1 / 0", "%matplotlib inline\n!exit 1\nprint(1 / 0)", "import absent", "not python at all!"]
    path = notebook(tmp_path / "work.ipynb", "import numpy as np\nROWS = 1", *experiments, PREDICT)
    assert check(read_definitions(path).load("linear_predict"))


def test_a_task_may_call_one_from_another_notebook(tmp_path):
    def unwrapped_message():
        return " ".join(check(second.load("perceptron_update")).message.split())

    second = read_definitions(notebook(tmp_path / "02_perceptron.ipynb", UPDATE))
    assert "01_synthetic_data.ipynb, but that file is not in" in unwrapped_message()
    notebook(tmp_path / "01_synthetic_data.ipynb", "def linear_predict(W, X):\n    raise NotImplementedError")
    assert "Write linear_predict in 01_synthetic_data.ipynb" in unwrapped_message()
    notebook(tmp_path / "01_synthetic_data.ipynb", "import numpy as np", "ROWS = 1", PREDICT)
    assert check(second.load("perceptron_update"))


def test_importing_our_solution_is_not_a_solution(tmp_path):
    assert read_definitions(notebook(tmp_path / "work.ipynb", "from helpers import logreg_nll")).tasks == []


def test_a_syntax_error_names_its_cell_and_line(tmp_path):
    path = notebook(tmp_path / "work.ipynb", "a = 1", "def gnb_estimate(X, y, alpha):\n    for c in y\n        pass")
    with pytest.raises(ValueError, match=r"work.ipynb, cell 2, line 2: expected ':'\n +for c in y"):
        read_definitions(path).load("gnb_estimate")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("a.py", "x = 1", "No task is defined"), ("a.py", "def f(:", "a.py, line 1"), ("a.m", "", "neither a .py")],
)
def test_a_file_without_tasks_is_an_error(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    result = CliRunner().invoke(app, ["check", str(tmp_path / name)])
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.slow
def test_right_solutions_give_status_0():
    result = CliRunner().invoke(app, ["check", str(Path(__file__).with_name("plain_loops.py"))])
    assert result.exit_code == 0
    assert "11 of 11 passed." in result.stdout


@pytest.mark.slow
def test_an_endless_loop_or_a_crash_costs_only_its_own_task(tmp_path):
    path = notebook(
        tmp_path / "work.ipynb",
        "def linear_predict(W, X):\n    while True:\n        pass",
        "import os\ndef gnb_estimate(X, y, alpha):\n    os._exit(3)",
        "def bayes_error_uniform(l0, u0, l1, u1):\n    return (u0 - l1) / max(u0 - l0, u1 - l1) / 2",
    )
    result = CliRunner().invoke(app, ["check", str(path), "--timeout", "2"])
    assert result.exit_code == 1
    for line in "linear_predict did not finish in 2 s", "gnb_estimate made Python stop", "1 of 3 passed.":
        assert line in result.stdout
