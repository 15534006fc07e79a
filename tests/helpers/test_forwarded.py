import subprocess
import sys
from importlib import import_module

import pytest

from helpers.forwarded import MOVED

ROWS = [(package + old.rstrip("."), new, names) for package, rows in MOVED.items() for old, new, names in rows]


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(("old", "new", "names"), ROWS)
def test_the_old_module_gives_the_moved_code_and_nothing_else(old, new, names):
    starred = {}
    exec(f"from {old} import *", starred)
    for name in names.split():
        assert getattr(import_module(old), name) is starred[name] is getattr(import_module(new), name)
    with pytest.raises(AttributeError, match=f"'{old}' has no attribute 'nonsense'"):
        _ = import_module(old).nonsense


def test_a_star_import_still_gives_the_names_that_stayed():
    starred = {}
    exec("from helpers.statistics import *; from helpers.experiments import *", starred)
    assert {"Rate", "tune"} <= starred.keys()


def test_a_module_with_no_file_can_be_the_first_import():
    code = "import helpers.experiments.shift; print(helpers.experiments.shift.recalls.__module__)"
    assert run(code) == ["mlhw.released.scores"]


def test_no_package_loads_the_moved_code_by_itself():
    assert "mlhw" not in run(f"import sys, {', '.join(MOVED)}; print(*sys.modules)")
