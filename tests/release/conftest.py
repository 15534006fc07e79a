import runpy
import shutil
from functools import cache
from pathlib import Path

import pytest

OLD = runpy.run_path(str(Path(__file__).with_name("old.py")))
COMMANDS = {
    1: ["init solved"],
    2: ["init solved", "exercises hw2 --assignment hw2 --seed 7", "exercises graded --assignment hw2 --nbgrader"],
    3: [
        *("init solved", "exercises both", "exercises hw2 --assignment hw2 --seed 7"),
        *("exercises graded --assignment hw2 --nbgrader", "exercises alone --assignment a1 --seed 7 --one-file"),
    ],
}


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The folder in which a release has written one of each kind."""

    @cache
    def written(format):
        OLD["write"](format, folder := tmp_path_factory.mktemp(f"format-{format}"), COMMANDS[format])
        return folder

    return written


@pytest.fixture
def stored(release, tmp_path):
    """A copy of one of them, to work in."""
    return lambda format, kind: shutil.copytree(release(format) / kind, tmp_path / f"old {Path(kind).name}")


@pytest.fixture(scope="session")
def old_python(release):
    """Runs Python on the code of format 3."""
    return lambda *arguments: OLD["python"](release(3), *arguments)


@pytest.fixture(scope="session")
def released():
    return OLD["released"]
