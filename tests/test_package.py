import subprocess
import sys

import helpers


def modules_after(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_the_api_loads_nothing_heavy():
    loaded = modules_after("from helpers import *; knn_predict")
    assert not {"mlhw", "sympy", "matplotlib", "nbconvert", "pooch", "sklearn"} & loaded


def test_the_command_does_not_load_the_api():
    assert "numpy" not in modules_after("import mlhw.cli")


def test_the_report_starts_its_kernels_without_loading_the_api():
    assert "helpers" not in modules_after("import mlhw.report.build, mlhw.export.execute")


def test_the_api_can_be_listed():
    assert "read_table" in dir(helpers) and not hasattr(helpers, "nonsense")
    assert all(callable(getattr(helpers, name)) for name in helpers.__all__)


def test_showing_text_does_not_restyle_matplotlib():
    assert "helpers.plots.style" not in modules_after("from helpers.notebook import say")
