"""`mlhw check`: each task of a file, in a process that can be stopped if it never returns."""

import multiprocessing
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from .checker import Verdict, check
from .definitions import read_definitions
from .tasks import TASKS

Job = tuple[Path, str]


def check_files(paths: Sequence[Path], seconds: float) -> Iterator[Verdict]:
    """A folder stands for its notebooks. After a task that hangs or crashes, a new process takes the rest."""
    files = [file for path in paths for file in (sorted(path.glob("*.ipynb")) if path.is_dir() else [path])]
    jobs = [(file, task) for file in files for task in read_definitions(file).tasks]
    if not jobs:
        names = ", ".join(map(str, paths))
        raise ValueError(f"No task is defined in {names}. Give each function its task's name: {', '.join(TASKS)}.")
    while jobs:
        for verdict in _check_until_stuck(jobs, seconds):
            jobs = jobs[1:]
            yield verdict


def _check_until_stuck(jobs: list[Job], seconds: float) -> Iterator[Verdict]:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(jobs, sender))
    worker.start()
    sender.close()
    try:
        receiver.recv()  # starting Python does not count against the time limit
        for _, task in jobs:
            if not receiver.poll(seconds):
                yield Verdict(False, f"✗ {task} did not finish in {seconds:g} s. Look for a loop that never ends.")
                return
            try:
                yield receiver.recv()
            except EOFError:
                yield Verdict(False, f"✗ {task} made Python stop before the check was done.")
                return
    finally:
        worker.kill()
        worker.join()
        receiver.close()


def _work(jobs: list[Job], results: Connection) -> None:
    results.send("ready")
    for path, task in jobs:
        try:
            function = read_definitions(path).load(task)
        except ValueError as error:
            results.send(Verdict(False, f"✗ {task} could not be read. {error}"))
        else:
            results.send(check(function, task))
