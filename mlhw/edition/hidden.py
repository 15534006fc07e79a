"""A teacher's hidden tests under nbgrader, which releases, or shows in its feedback, all that is in an assignment."""

import glob
import json
import os
from pathlib import Path

from IPython import get_ipython

SUFFIX = ".hidden-tests.json"


def file_beside(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.with_name(folder.name + SUFFIX)


def hidden_tests(task: str) -> str:
    """There are none except in `nbgrader autograde`, which runs a notebook in autograded/STUDENT/ASSIGNMENT."""
    if os.environ.get("NBGRADER_EXECUTION") != "autograde":
        return ""
    folder = Path(get_ipython().starting_dir)  # wherever `%cd` has gone since
    course, name = folder.parents[2], folder.name + SUFFIX
    for path in course.glob(f"*/{glob.escape(name)}"):
        return json.loads(path.read_text(encoding="utf-8"))[task]
    raise FileNotFoundError(f"The hidden tests are missing. Put {name} beside the assignment's folder in `source`.")
