"""A function is what Python made of it when its check ran: in its notebook, in later ones and in `mlhw check`."""

import random
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from mlhw.edition.blanks import set_up
from mlhw.export.execute import run_notebook

pytestmark = pytest.mark.slow


def predict(axis="1", head="def linear_predict(W, X):"):
    return f"{head}\n    return np.argmax(X @ W, axis={axis})"


STUB = "def linear_predict(W, X):\n    raise NotImplementedError"
CHECK = 'check(task="linear_predict")'
HELPER = "def scores(W, X):\n    return X @ W"
USES_HELPER = "def linear_predict(W, X):\n    return scores(W, X).argmax(axis=1)"
CALLS_OURS = "def linear_predict(W, X):\n    return helpers.linear_predict(W, X)"
RIGHT, WRONG, UNWRITTEN = "✓ linear_predict", "✗ linear_predict is not right", "… linear_predict is not written"
CASES = {
    "imports ours": ([STUB, "from helpers import *"], [], UNWRITTEN),
    "wrong under if": ([predict(), "if True:\n    " + predict("0").replace("\n", "\n    ")], [], WRONG),
    "augmented global": (["AX = 1\nAX -= 1", predict("AX")], [], WRONG),
    "global changed at the end": (["axis = 1", predict("axis")], ["axis = 0"], RIGHT),
    "dict": (["cfg = {}\ncfg['ax'] = 1", predict("cfg['ax']")], ["cfg['ax'] = 0"], RIGHT),
    "mended under capture": ([predict("0"), f"%%capture\n{predict()}"], [], RIGHT),
    "mended under time": ([predict("0"), f"\n%%time\n{predict()}"], [], RIGHT),
    "helper with the name of our variable": ([HELPER, USES_HELPER], [CHECK], RIGHT),
    "syntax error elsewhere": ([predict(), "def linear_predict_v2(W, X)\n    pass"], [], RIGHT),
    "comprehension": (["ax = 1", predict("ax")], ["kept = [ax for ax in (0, 0) if 1 / ax]"], RIGHT),
    "helper broken later": ([HELPER, USES_HELPER], ["def scores(W, X):\n    return -X @ W"], RIGHT),
    "calls ours": (["import helpers", CALLS_OURS], [], "means itself"),
    "reads our variable": (["one = len(sizes) - 1", predict("one")], [], RIGHT),
    "cached helper": (["from functools import cache\n@cache\ndef one():\n    return 1", predict("one()")], [], RIGHT),
    "commands": ([f"%matplotlib inline\n!echo a\nfiles = !echo b\n{predict()}", "%%sh\nexit 1"], [], RIGHT),
    "syntax error": ([predict(head="def linear_predict(W, X)")], [], "has a syntax error. Mend the cell with `def"),
}


@pytest.mark.parametrize(("above", "below", "verdict"), CASES.values(), ids=CASES)
def test_one_verdict_everywhere(student, above, below, verdict):
    student.type_over("01", "def linear_predict", *above)
    student.append("01", *below, "print('Again:', my.linear_predict(np.eye(2), np.eye(2)))")
    here, later, checked = (
        student.run("01", allow_errors=True),
        student.run("04"),
        student.command("check", student.path("01")),
    )
    assert verdict in here and verdict in checked.said
    passed = verdict == RIGHT
    assert ["Class 1 wins." in here, "Again: [0 1]" in here, "Class 1 wins." in later] == [passed] * 3
    assert checked.exit_code == (not passed) and (passed or "in 01_synthetic_data.ipynb, and save" in later)


def shape(task, source, rng):
    """Cells in which a global, changed in many ways before and after the check, decides whether the task is right."""
    flag, box, helper = f"{task}_on", f"{task}_box", f"{task}_helper"
    read = rng.choice([flag, f"{box}['on']", f"{helper}()"])
    inner = source.replace(f"def {task}(", f"def {task}_inner(")

    def define(value):
        return f"def {task}(*values):\n    return {task}_inner(*values) if {value} else None"

    def step():
        value = rng.random() < 0.6
        statement = rng.choice([
            f"{flag} = {value}",
            f"{flag} ^= True",
            f"for {flag} in [not {value}, {value}]:\n    pass",
            f"[{flag} for {flag} in [{value}]]",
            f"[({flag} := each) for each in [{value}]]",
            f"globals()['{flag}'] = {value}",
            f"{box}['on'] = {value}",
            f"{box}.update(on={value})",
            f"def {helper}():\n    return {value}",
            f"{helper} = lambda: {value}",
        ])  # fmt: skip
        block = statement.replace("\n", "\n    ")
        forms = ["{0}", "{0}", "%%capture\n{0}", "if True:\n    {1}", "if False:\n    {1}", "1 / 0\n{0}", "{0}\n1 / 0"]
        return rng.choice([*forms, "{0}\n)", "try:\n    {1}\nfinally:\n    pass"]).format(statement, block)

    first = f"{inner}\n{flag}, {box}, {helper} = True, {{'on': True}}, lambda: True"
    middle = [define(read), *(step() for _ in range(rng.randint(1, 5)))]
    rng.shuffle(middle)
    cells = [first, *middle, f"truth['{task}'] = bool({read})\ncheck({task})", *(step() for _ in range(3))]
    if rng.random() < 0.25:
        cells += [f"{define(value := rng.random() < 0.5)}\ntruth['{task}'] = {value}", step()]
    return cells


@pytest.mark.parametrize("seed", range(6))
def test_generated_notebooks_get_the_verdicts_of_a_real_kernel(tmp_path, right, student_in, seed):
    tasks = ["linear_predict", "gnb_estimate", "gnb_predict", "bernoulli_estimate", "extremes", "score_posteriors"]
    tasks += ["perceptron_loss", "chance_of_no_error", "bayes_error_uniform", "gnb_mle"]
    rng, student = random.Random(seed), student_in(tmp_path)
    survey = f"""from mlhw.kernel.work import Work
for name in {tasks}:
    try:
        print('usable', name, bool(Work.active.require(name)))
    except NotImplementedError:
        print('usable', name, False)"""
    first = [set_up(), "truth = {}", *(cell for task in tasks for cell in shape(task, right[task], rng))]
    sheets = [{"name": "a.ipynb", "questions": [], "tasks": tasks}]
    for name, cells in {"a": [*first, survey, "print('truth', truth)"], "b": [set_up(), survey]}.items():
        notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata={"mlhw": {"sheets": sheets}})
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    here, later = student.run("a", allow_errors=True), student.run("b")
    truth = eval(here.rpartition("truth ")[2])
    for shown in here, later:
        assert {name: word == "True" for name, word in re.findall(r"usable (\w+) (\w+)", shown)} == truth
    said = student.command("check", tmp_path / "a.ipynb").said
    assert {name: mark == "✓" for mark, name in re.findall(r"([✓✗]) (\w+)", said)} == truth
    assert len(truth) == len(tasks)


def test_cells_wait_for_a_right_function_and_then_call_it_on_copies(student, right):
    stub = "def gnb_estimate(X, y, alpha):\n    raise NotImplementedError"
    vandal = right["gnb_estimate"].replace("def gnb_estimate", "def plain") + (
        "\ndef gnb_estimate(X, y, alpha):\n    result = plain(X, y, alpha)\n"
        "    X[:] = 0\n    print('hi')\n    return result"
    )
    train = "rows = []\nrows.append(helpers.gnb_train([[0], [1], [5]], [0, 0, 1], 0, 1).means.tolist())"
    steps = [
        (f"{set_up()}\nimport helpers", ""),
        (stub, ""),
        ("means = my.gnb_estimate(np.eye(2), np.arange(2), 0)", "Write `gnb_estimate` above"),
        ("def later():\n    return means", ""),
        ("print(later())", "Write `gnb_estimate` above"),
        ("print('independent')", "independent"),
        ("helpers.make_separable()", "Write `linear_predict` in 01_synthetic_data.ipynb"),
        ("def gnb_estimate(X, y, alpha):\n    return [1], X", ""),
        (train, "`gnb_estimate` does not pass its check"),
        (f"{vandal}\n{set_up()}", ""),
        (f"{train}\nX = np.eye(2)\nmy.gnb_estimate(X, np.arange(2), 0)\nprint(rows, X.sum())", "[[[0.5], [5.0]]] 2.0"),
        ("helpers.extremes(np.arange(3), 1)[0].item()", "2"),
    ]
    notebook = new_notebook(cells=[new_code_cell(code) for code, _ in steps])
    cells = run_notebook(notebook, student.folder / "notebooks/mine.ipynb").cells
    for cell, (code, expected) in zip(cells, steps, strict=True):
        assert expected in student.shown(cell) and bool(expected) == bool(student.shown(cell)), code
    assert "hi" not in student.shown(cells[-2])


@pytest.mark.parametrize(("cell", "name"), [("def say():\n    pass", "say"), ("mx, my = 0, 1", "my")])
def test_a_name_that_replaces_one_of_ours_is_pointed_out(student, cell, name):
    student.type_over("01", "def linear_predict", predict(), cell)
    assert f"One of your cells has given a new meaning to `{name}`" in student.run("01")


def test_a_wrong_version_below_the_check_is_the_one_to_mend(student):
    student.type_over("01", "def linear_predict", predict())
    student.append("01", predict("0"))
    assert "that stands below its check does not pass. Mend or delete it in 01_" in student.run("04")


def test_a_definition_below_the_check_counts_and_is_pointed_out(student):
    student.type_over("01", "def linear_predict", predict("0"))
    student.append("01", predict())
    assert "last defined below its check" in (result := student.command("check", student.path("01"))).said
    assert result.exit_code == 0


def test_a_second_cell_that_defines_a_task_says_so_but_a_cell_that_is_run_again_does_not(student):
    runs = [("a", set_up()), ("b", STUB), ("b", predict()), ("c", CHECK), ("d", predict("0")), ("b", predict())]
    cells = [f"get_ipython().run_cell({source!r}, cell_id={cell!r});" for cell, source in runs]
    notebook = run_notebook(new_notebook(cells=list(map(new_code_cell, cells))), student.path("01"))
    notes = ["Another cell has defined `linear_predict`" in student.shown(cell) for cell in notebook.cells]
    assert notes == [False, False, False, False, True, False]


def test_a_function_that_waits_for_another_is_not_called_unwritten(student):
    student.type_over("04", "def gnb_estimate", "def gnb_estimate(X, y, alpha):\n    return linear_predict(X.T, X)")
    shown = student.run("04")
    assert "`gnb_estimate` is waiting for something else" in shown and "Write `gnb_estimate`" not in shown
    result = student.hand_in("--assignment", "hw2")
    assert all("call one that is missing or wrong: gnb_estimate." in text for text in (result.pdf, result.said))
    assert "do not pass their checks: linear_predict, gnb_predict." in result.pdf


def test_a_check_after_a_restart_says_to_run_all_cells(student):
    student.edit("01", lambda notebook: notebook.update(cells=[c for c in notebook.cells if CHECK in c.source]))
    assert "started or restarted. Choose Run, then Run All Cells" in student.run("01")


def test_an_endless_function_does_not_hang_its_notebook(student):
    student.type_over("01", "def linear_predict", "def linear_predict(W, X):\n    while len(X): W = W + 1")
    for shown in student.run("01"), student.command("check").said:
        assert "It was stopped after 10 seconds" in shown and "while len(X): W" in shown


def test_borrowing_lets_later_work_go_on_and_is_stated_everywhere(student):
    student.type_over("01", "def linear_predict", predict("0"), 'my.borrow("linear_predict")')
    assert "Borrowed." in (here := student.run("01")) and WRONG in here and "Class 1 wins." in here
    assert "Class 1 wins." in student.run("04")
    assert "It is borrowed" in (checked := student.command("check")).said and checked.exit_code == 1
    result = student.hand_in("--assignment", "hw2")
    assert "borrowed from the worked solution: linear_predict." in result.pdf and "are borrowed" in result.said
    student.type_over("01", "def linear_predict", predict())
    assert "borrowed" not in student.command("check").said
