import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["MLHW_OFFLINE"] = "1"
os.environ["MPLBACKEND"] = "agg"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def course_file():
    """Finds a course file by name, or skips the test."""

    def find(name):
        folders = [os.environ.get("MLHW_DATA"), Path(__file__).parents[1] / "data"]
        for folder in filter(None, folders):
            if (path := Path(folder, name)).is_file():
                return path
        pytest.skip(f"needs the course file {name} in data/ or in the folder named by MLHW_DATA")

    return find
