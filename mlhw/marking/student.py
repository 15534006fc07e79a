"""Marking one submission in a folder of its own. Whatever comes back from there is untrusted data."""

import json
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from time import monotonic

from ..course.project import NOTEBOOKS
from . import worker
from .answers import answers_pdf, split
from .sandbox import start_python
from .uploads import Submission
from .worker import ANSWERS, RESULTS, Job

START_SECONDS, CELL_LIMITS = 60, 10  # a run may last this long, and this many times a cell's time limit
HURRIED_SECONDS = 10
MOST_BYTES = 100 * 10**6
UNPRINTED = "The answers could not be printed, so read them in the upload."


@dataclass
class Result:
    """The student is told the `problems`. The `failures` of cells are for the marker, as they may quote anything."""

    problems: list[str]
    failures: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    messages: dict[str, str] = field(default_factory=dict)
    pages: dict[str, bytes] = field(default_factory=dict)  # by question


def mark_student(submission: Submission, job: Job, supplies: Path, sandbox: bool, stop: Event) -> Result:
    """A run that fails as a whole is tried again with less time for each cell, so that its other tasks still count."""
    job, causes = replace(job, student=submission.name + f" ({submission.id})" * bool(submission.id)), []
    limit = START_SECONDS + CELL_LIMITS * job.timeout
    for seconds in job.timeout, min(job.timeout, HURRIED_SECONDS):
        folder = Path(mkdtemp(prefix="mlhw-")).resolve()
        try:
            shutil.copytree(supplies, folder, dirs_exist_ok=True)
            result = Result(["It was late."] * submission.is_late + submission.unpack(folder / NOTEBOOKS))
            cause = _run(replace(job, timeout=seconds), folder, sandbox, limit, stop)
            has_verdicts = _collect(folder, job, result)
            causes += [] if result.pages else [f"With {seconds} s for each cell, the run {cause}"]
            if has_verdicts:
                break
        finally:
            shutil.rmtree(folder, ignore_errors=True)  # unlike TemporaryDirectory, it never acts through a link
    else:
        result.problems.append("It could not be run, so no check has passed.")
    result.failures += causes
    if not result.pages:
        result.failures.append(UNPRINTED)
        pdf = answers_pdf(job.student, dict.fromkeys(job.checked, UNPRINTED), {}, job.paper)
        result.pages = split(pdf, list(job.checked))
    return result


def _run(job: Job, folder: Path, sandbox: bool, limit: int, stop: Event) -> str:
    """Returns how it ended."""
    env = {"MLHW_DATA": str(folder / "data"), "MPLCONFIGDIR": str(folder / "matplotlib")}
    env |= {"MLHW_OFFLINE": "1", "MLHW_PRINT_ONLY": "1", "OPENBLAS_NUM_THREADS": "1"}
    deadline = monotonic() + limit
    with start_python(["-m", worker.__name__], folder, env, sandbox) as process:
        assert process.stdin
        with suppress(OSError), process.stdin:
            process.stdin.write(json.dumps(vars(job)).encode())
        while process.poll() is None and monotonic() < deadline and not stop.wait(0.1):
            pass
        if process.poll() is not None:
            return "stopped: " + "".join(_read(folder / "log").decode(errors="replace").strip().splitlines()[-1:])
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(HURRIED_SECONDS)
        process.kill()
    if stop.is_set():
        raise InterruptedError
    return f"was stopped after {limit} s."


def _collect(folder: Path, job: Job, result: Result) -> bool:
    """Adds what the run has left to `result`, and returns whether that held verdicts."""
    try:
        found = json.loads(_read(folder / RESULTS))
        problems, failures, passed = (list(map(str, found[key])) for key in ("problems", "failures", "passed"))
        messages = {name: str(message) for name, message in found["messages"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    result.problems += problems
    result.failures, result.passed, result.messages = failures, passed, messages
    with suppress(Exception):  # a damaged PDF fails in many ways
        result.pages = split(_read(folder / ANSWERS), list(job.checked))
    return True


def _read(path: Path) -> bytes:
    """Nothing, unless it is an ordinary file: a link could lead to one of the teacher's."""
    with suppress(OSError):
        if not path.is_symlink() and path.is_file() and path.stat().st_size <= MOST_BYTES:
            return path.read_bytes()
    return b""
