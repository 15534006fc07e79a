"""What each release wrote, made by its own code, from its commit."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMITS = {1: "3402ba6", 2: "771ac05", 3: "bc80b69"}
RUN = "import sys; from helpers.cli import app\nfor line in sys.argv[1:]: app(line.split(), standalone_mode=False)"


def write(format, folder, commands):
    """Unpacks the release into `folder`/release, and runs these `mlhw` commands of it in `folder`."""
    archive = subprocess.run(["git", "archive", COMMITS[format]], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "release", filter="data")
    python(folder, "-c", RUN, *commands)


def python(folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(folder / "release"), "MLHW_OFFLINE": "1"}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def released(notebook):
    """What nbgrader hands out, given the instructor's version."""
    from nbgrader import preprocessors as steps

    for step in steps.LockCells, steps.ClearSolutions, steps.ClearMarkScheme, steps.ComputeChecksums:
        notebook, _ = step().preprocess(notebook, {})
    return notebook
