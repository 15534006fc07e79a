"""Reads saved work in another process, which is replaced if the student's code hangs it or brings it down."""

import multiprocessing
import os
from collections.abc import Hashable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

TASK_SECONDS = 60
Stuck = dict[Hashable, str]  # the steps that ended an earlier process, and how


class Reader:
    """`ask(method, ...)` calls that method of `replay.SavedWork`. `seconds` is the time limit of a check."""

    def __init__(self, seconds: float = TASK_SECONDS) -> None:
        self._seconds = seconds
        self._stuck: Stuck = {}
        self._worker: tuple[BaseProcess, Connection] | None = None

    def ask(self, method: str, *arguments: Any) -> Any:
        try:
            while not (answer := self._attempt(method, arguments)):
                self.close()
        except BaseException:
            self.close()
            raise
        if isinstance(answer[0], Exception):
            raise answer[0]
        return answer[0]

    def close(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.kill()
            process.join()
            pipe.close()

    def _attempt(self, method: str, arguments: tuple[Any, ...]) -> list[Any]:
        """The worker announces each step with its time limit, and at last sends a list that holds the answer."""
        if not self._worker:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._seconds, self._stuck), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        pipe, step, limit = self._worker[1], None, None
        try:
            pipe.send((method, arguments))
            while pipe.poll(limit):
                if isinstance(message := pipe.recv(), list):
                    return message
                step, limit = message
            self._stuck[step] = f"did not finish in {limit:g} s. Look for a loop that never ends"
        except (EOFError, OSError):
            if None in self._stuck and step is None:
                raise OSError("The process that reads saved notebooks could not be started.") from None
            self._stuck[step] = "made Python stop before the check was done"
        return []


def _serve(pipe: Connection, seconds: float, stuck: Stuck) -> None:
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    os.environ["MPLBACKEND"] = "agg"
    from .replay import SavedWork, Steps

    saved = SavedWork(Steps(pipe.send, seconds, stuck))
    with suppress(EOFError):
        while True:
            method, arguments = pipe.recv()
            try:
                pipe.send([getattr(saved, method)(*arguments)])
            except (ValueError, OSError) as error:
                pipe.send([error])
