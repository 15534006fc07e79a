"""Ending a call that does not stop by itself."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread, get_ident
from time import process_time


class Overrun(BaseException):
    """The call has used up its time or its steps. A student's `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Counts processor time, so that a busy machine or a pause in a debugger changes no verdict."""
    caller, deadline, done = get_ident(), process_time() + seconds, Event()

    def watch() -> None:
        while not done.wait(0.05):
            if process_time() > deadline:  # Windows has no alarm signal, so the exception is sent to the thread
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(caller), ctypes.py_object(Overrun))
                return

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
