"""A check judges the live function. One real kernel gets cells as JupyterLab sends them, with their IDs."""

import os
import random
import re
import runpy
import sys
from pathlib import Path

import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from mlhw.course.supplied import fingerprint
from mlhw.edition.blanks import set_up_cell

pytestmark = pytest.mark.slow
SOLUTIONS = runpy.run_path(str(Path(__file__).parents[2] / "finish.py"))["row_loops"]()


def predict(axis="1", head="def linear_predict(W, X):"):
    return f"{head}\n    return np.argmax(X @ W, axis={axis})"


STUB = "def linear_predict(W, X):\n    raise NotImplementedError"
CHECK = 'from mlhw import check\ncheck(task="linear_predict")'
USE = "from mlhw import my\nprint('Classes', my.linear_predict(np.eye(2), np.eye(2)))"
HELPER = "def scores(W, X):\n    return X @ W"
USES_HELPER = "def linear_predict(W, X):\n    return scores(W, X).argmax(axis=1)"
RIGHT, WRONG, UNWRITTEN = "✓ linear_predict", "✗ linear_predict is not right", "… linear_predict is not written"


class Kernel:
    def __init__(self, folder):
        class OwnInterpreter(KernelManager):
            kernel_spec = KernelSpec(argv=[sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"])

        self.folder, self.manager = folder, OwnInterpreter()
        self.manager.start_kernel(cwd=str(folder), env=os.environ | {"IPYTHONDIR": str(folder / ".ipython")})
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def run(self, *cells, metadata=None):
        """All that the cells show. `stopped` tells whether the last one would have ended a Run All."""
        shown = []
        for code in cells:
            request = self.client.session.msg("execute_request", dict(code=code, silent=False, stop_on_error=False))
            request["metadata"] = metadata or {}
            self.client.shell_channel.send(request)
            while (content := self.client.get_iopub_msg(timeout=120)["content"]).get("execution_state") != "busy":
                pass
            while (content := self.client.get_iopub_msg(timeout=120)["content"]).get("execution_state") != "idle":
                data = content.get("data", {})
                shown.append(data.get("text/markdown") or data.get("text/plain") or content.get("text") or "")
                shown.append(content.get("ename", ""))
            self.stopped = self.client.get_shell_msg(timeout=120)["content"]["status"] != "ok"
        return " ".join(" ".join(shown).split())

    def open(self, tasks=("linear_predict",), earlier=()):
        """As in a notebook of its own, with none of the last one's variables."""
        forget = "[globals().pop(name) for name in list(globals()) if name[0] != '_' and name != 'get_ipython'];"
        self.run(forget, set_up_cell(tasks, dict.fromkeys(earlier, "01_first.ipynb")).source)

    def later(self, *cells, earlier=("linear_predict",)):
        self.open([], earlier)
        return self.run(*cells)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Kernel(tmp_path_factory.mktemp("notebooks")) as kernel:
        yield kernel


@pytest.fixture
def kernel(running):
    for saved in running.folder.rglob("*.pickle"):
        saved.unlink()
    running.open()
    return running


CASES = {
    "stub": ([STUB], [], UNWRITTEN),
    "deleted": ([], [], "is missing"),
    "defined only below": ([], [predict()], "is missing"),
    "wrong under if": ([predict(), "if True:\n    " + predict("0").replace("\n", "\n    ")], [], WRONG),
    "augmented global": (["AX = 1\nAX -= 1", predict("AX")], [], WRONG),
    "global changed at the end": (["axis = 1", predict("axis")], ["axis = 0"], RIGHT),
    "dict": (["cfg = {}\ncfg['ax'] = 1", predict("cfg['ax']")], ["cfg['ax'] = 0"], RIGHT),
    "mended under capture": ([predict("0"), f"%%capture\n{predict()}"], [], RIGHT),
    "mended under time": ([predict("0"), f"\n%%time\n{predict()}"], [], RIGHT),
    "syntax error elsewhere": ([predict(), "def linear_predict_v2(W, X)\n    pass"], [], RIGHT),
    "comprehension": (["ax = 1", predict("ax")], ["kept = [ax for ax in (0, 0) if 1 / ax]"], RIGHT),
    "helper broken later": ([HELPER, USES_HELPER], ["def scores(W, X):\n    return -X @ W"], RIGHT),
    "helper in a module": (
        [f"%%writefile own.py\n{HELPER}", "from own import scores", USES_HELPER],
        ["!rm own.py"],
        RIGHT,
    ),
    "cached helper": (["from functools import cache\n@cache\ndef one():\n    return 1", predict("one()")], [], RIGHT),
    "commands": ([f"!echo a\nfiles = !echo b\n{predict()}", "%%sh\nexit 1"], [], RIGHT),
    "variable of a cell that waits": (["ax = 1\nraise NotImplementedError", predict("ax")], [], RIGHT),
    "broken below its check": ([predict()], [predict("0")], RIGHT),
    "mended below its check": ([predict("0")], [predict()], WRONG),
    "syntax error": ([predict(head="def linear_predict(W, X)")], [], "has a syntax error. Mend the cell with `def"),
}


@pytest.mark.parametrize(("above", "below", "verdict"), CASES.values(), ids=CASES)
def test_what_the_check_saw_counts_here_and_in_later_notebooks(kernel, above, below, verdict):
    here, later = kernel.run(*above, CHECK, *below, USE), kernel.later(USE)
    assert verdict in here and not kernel.stopped
    assert ["Classes [0 1]" in here, "Classes [0 1]" in later] == [verdict == RIGHT] * 2
    assert verdict == RIGHT or "Run all the cells of 01_first.ipynb" in later
    assert ("the one that the check saw counts" in here) == any("def linear_predict" in cell for cell in below)


def shape(task, rng):
    """Cells in which a global, changed in many ways before and after the check, decides whether the task is right."""
    flag, box, helper = f"{task}_on", f"{task}_box", f"{task}_helper"
    read = rng.choice([flag, f"{box}['on']", f"{helper}()"])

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

    inner = SOLUTIONS[task].replace(f"def {task}(", f"def {task}_inner(")
    first = f"{inner}\n{flag}, {box}, {helper} = True, {{'on': True}}, lambda: True"
    middle = [define(read), *(step() for _ in range(rng.randint(1, 5)))]
    rng.shuffle(middle)
    cells = [first, *middle, f"print('truth {task}', bool({read}))\ncheck({task})", *(step() for _ in range(3))]
    return [*cells, define(rng.random() < 0.5), step()] if rng.random() < 0.25 else cells


@pytest.mark.parametrize("seed", range(6))
def test_generated_notebooks_get_the_verdicts_that_python_gives(kernel, seed):
    tasks = ["linear_predict", "gnb_estimate", "gnb_predict", "bernoulli_estimate", "extremes", "score_posteriors"]
    tasks += ["perceptron_loss", "chance_of_no_error", "bayes_error_uniform", "gnb_mle"]
    survey = f"""from mlhw.tasks import TASKS
for name in {tasks}:
    try:
        print('usable', name, getattr(my, name)(**TASKS[name].cases[0]) is not None)
    except NotImplementedError:
        print('usable', name, False)"""
    rng = random.Random(seed)
    kernel.open(tasks)
    here = kernel.run(*(cell for task in tasks for cell in shape(task, rng)), survey)
    truth = dict(re.findall(r"truth (\w+) (\w+)", here))
    assert list(truth) == tasks
    assert {name: str(mark == "✓") for mark, name in re.findall(r"([✓✗]) (\w+)", here)} == truth
    for shown in here, kernel.later(survey, earlier=tasks):
        assert dict(re.findall(r"usable (\w+) (\w+)", shown)) == truth


@pytest.mark.parametrize("sent", [{"cellId": "a"}, {"colab": {"cell_id": "a"}}], ids=["Jupyter", "Colab"])
@pytest.mark.parametrize("broken", [predict("0"), predict(head="def linear_predict(W, X)")], ids=["wrong", "syntax"])
def test_a_passed_function_that_is_broken_in_its_own_cell_loses_its_tick(kernel, sent, broken):
    kernel.run(predict(), metadata=sent)
    assert RIGHT in kernel.run(CHECK)
    assert "Defined again" not in kernel.run(broken, metadata=sent)
    assert "✗ linear_predict" in kernel.run(CHECK) and "Classes" not in kernel.run(USE)
    kernel.run(predict(), metadata=sent)
    assert "Classes [0 1]" in kernel.run(USE), "an edited function is checked again when it is needed"


def test_cells_wait_for_a_right_function_and_then_call_it_on_copies(kernel):
    kernel.open(["gnb_estimate"], ["linear_predict"])
    vandal = SOLUTIONS["gnb_estimate"].replace("def gnb_estimate", "def plain") + (
        "\ndef gnb_estimate(X, y, alpha):\n    result = plain(X, y, alpha)\n"
        "    X[:] = 0\n    print('hi')\n    return result"
    )
    train = "X = np.eye(2)\nmeans = my.gnb_estimate(X, np.arange(2), 0)[1]"
    steps = [
        ("def gnb_estimate(X, y, alpha):\n    raise NotImplementedError", ""),
        (train, "Write `gnb_estimate` above"),
        ("def later():\n    return means", ""),
        ("print(later())", "Write `gnb_estimate` above"),
        ("print('independent')", "independent"),
        ("linear_predict(np.eye(2), np.eye(2))", "Run all the cells of 01_first.ipynb"),
        ("def gnb_estimate(X, y, alpha):\n    return [1], X", ""),
        (train, "`gnb_estimate` does not pass its check"),
        (vandal, ""),
        (f"{train}\nprint(means.tolist(), X.sum())", "[[1.0, 0.0], [0.0, 1.0]] 2.0"),
        ("my.extremes(np.arange(3), 1)[0].item()", "2"),  # no notebook sets it, so it is ours
    ]
    for code, expected in steps:
        shown = kernel.run(code, metadata={"cellId": "stub" if "def gnb_estimate" in code else code})
        assert expected in shown and bool(expected) == bool(shown) and not kernel.stopped, code
        assert not shown.startswith("hi")


def test_a_cell_that_waits_keeps_what_it_imports(kernel):
    assert "Write `linear_predict`" in kernel.run(STUB, f"from math import pi\n{USE}")
    assert "Borrowed" in kernel.run("my.borrow('linear_predict')") and "3.14" in kernel.run("pi")


def test_a_short_cell_that_is_edited_is_checked_again_before_our_cells_use_it(kernel):
    kernel.run("lams = [1, 10]", metadata={"cellId": "a"})
    assert "✓" in kernel.run('check(cell="HW2-T3:lams")')
    assert "Tried [2, 1]" in kernel.run("lams = [2, 1]\nprint('Tried', lams)", metadata={"cellId": "their own"})
    assert "not rising" in kernel.run("lams = [10, 1]", metadata={"cellId": "a"})
    assert "Tried" not in kernel.run("print('Tried', lams)")


def test_a_verdict_names_the_cells_that_made_what_it_judged(kernel):
    mended = "from numpy import argmax\ndef linear_predict(W, X):\n    return argmax(scores(W, X), axis=1)"
    kernel.run(HELPER, mended.replace("1", "0"), set_up_cell(["linear_predict"], {}).source, mended)
    assert kernel.run('check(task="linear_predict").cells') == str(sorted(map(fingerprint, [HELPER, mended])))


def test_nothing_in_helpers_is_replaced(kernel):
    assert "True" in kernel.run(STUB, CHECK, "import helpers\nlen(helpers.make_separable().y_train) == 100")


def test_a_right_loop_passes_over_a_wrong_function_but_runs_only_on_a_right_one(kernel):
    kernel.open(["gnb_estimate", "gnb_predict", "gnb_accuracies"])
    use = "print('Scores', my.gnb_accuracies(np.eye(2), np.arange(2), np.eye(2), np.arange(2), [1], [1])[0])"
    kernel.run(SOLUTIONS["gnb_estimate"], SOLUTIONS["gnb_accuracies"], "def gnb_predict(prior, means, sigma, X): 1")
    assert "✓ gnb_accuracies" in kernel.run("check(gnb_accuracies)")
    assert "`gnb_predict` does not pass" in kernel.run(use)
    assert "Scores [[1.]]" in kernel.run(SOLUTIONS["gnb_predict"], "check(gnb_predict)", use)


@pytest.mark.parametrize(
    "cells",
    [
        [predict("0"), CHECK, 'my.borrow("linear_predict")'],
        ['my.borrow("linear_predict")', STUB, CHECK],
        ["import helpers", "def linear_predict(W, X):\n    return helpers.linear_predict(W, X)", CHECK],
        [STUB, "from helpers import *", CHECK],
    ],
)
def test_a_borrowed_function_lets_later_work_go_on(kernel, cells):
    here = kernel.run(*cells, USE)
    assert "orrowed" in here and RIGHT not in here and "Classes [0 1]" in here and "Classes" in kernel.later(USE)


def test_a_function_that_passes_is_not_borrowed(kernel):
    assert "Not borrowed" in kernel.run(predict(), CHECK, 'my.borrow("linear_predict")')
    assert "Not borrowed" in kernel.later('my.borrow("linear_predict")')


def test_a_saved_function_that_will_not_load_is_only_a_cache(kernel):
    kernel.run(predict(), CHECK)
    next(kernel.folder.rglob("*.pickle")).write_bytes(b"half a file")
    assert "Run all the cells of 01_first.ipynb" in kernel.later(USE)


def test_a_function_that_cannot_be_saved_still_passes_and_runs_here(kernel):
    here = kernel.run("import threading\nlock = threading.Lock()", predict("1 + lock.locked()"), CHECK, USE)
    assert RIGHT in here and "cannot be saved for later notebooks" in here and "Classes [0 1]" in here


def test_our_cells_wait_until_a_short_cell_passes(kernel):
    check, ours = 'check(cell="HW2-T3:lams")', "print('Tried', lams)"
    shown = kernel.run("lams = [10^0, 10^1, 10^2, 10^3]", check, ours)
    assert "not rising" in shown and "Tried" not in shown and "your cell that sets `lams`" in shown
    assert "not rising" in kernel.run(check), "the check may be run again"
    assert "Tried [1, 10]" in kernel.run("lams = [1, 10]", check, ours)


def test_a_name_that_replaces_one_of_ours_is_pointed_out(kernel):
    assert "function named `table`" in kernel.run("from helpers.notebook import table", "table = [1]")


def test_after_a_restart_a_cell_says_to_run_all_cells(tmp_path):
    with Kernel(tmp_path) as kernel:
        for cell in CHECK, USE, "my.linear_predict([[1]], [[1]])", "my.borrow('linear_predict')":
            assert re.search("started or restarted.*Run All Cells", kernel.run(cell))
