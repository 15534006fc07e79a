import subprocess
import sys


def test_importing_helpers_loads_nothing_heavy():
    code = "import sys, helpers; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "helpers.models.knn" in loaded
    assert not {"helpers.export", "sympy", "matplotlib", "nbconvert", "pooch", "sklearn"} & set(loaded)
