import os
from pathlib import Path

import numpy as np
import pooch
import pytest
from hypothesis import settings

from helpers import load_cardio, load_spam, make_nonseparable, make_separable

os.environ["MLHW_OFFLINE"] = "1"
os.environ["MPLBACKEND"] = "agg"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

EXERCISES = [Path(__file__).parent / "mlhw" / name for name in ("tasks", "checker", "edition", "kernel", "hand_in")]


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    """Marks the tests that .ci/run gives a turn of their own."""
    for item in items:
        split = item.callspec.params.get("split") if hasattr(item, "callspec") else None
        if "course_file" in item.fixturenames or str(split) in ("cardio", "spam"):
            item.add_marker("course")
        if item.path.parent in EXERCISES and "nbgrader" not in item.nodeid:
            item.add_marker("exercises")


@pytest.fixture(scope="session")
def course_file():
    """Finds a course file by name, or skips the test."""

    def find(name):
        folders = [os.environ.get("MLHW_DATA"), Path(__file__).parents[1] / "data", pooch.os_cache("mlhw")]
        for folder in filter(None, folders):
            if (path := Path(folder, name)).is_file():
                return path
        pytest.skip(f"needs the course file {name} in data/ or in the folder named by MLHW_DATA")

    return find


@pytest.fixture(scope="session")
def cardio(course_file):
    course_file("processedCardio.mat")
    return load_cardio()


@pytest.fixture(scope="session")
def spam(course_file):
    course_file("a1spam.mat")
    return load_spam()


@pytest.fixture(params=["separable", "non-separable", "cardio", "spam"])
def split(request):
    """Each data set that the assignments use."""
    synthetic = {"separable": make_separable, "non-separable": make_nonseparable}
    return synthetic[request.param]() if request.param in synthetic else request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def blobs():
    """Makes overlapping Gaussian classes, each of which occurs."""

    def make(seed, n=60, d=3, classes=3):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.arange(n) % classes)
        return rng.normal(size=(classes, d))[y] + rng.normal(size=(n, d)), y

    return make
