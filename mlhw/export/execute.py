"""Runs notebooks in fresh kernels, side by side."""

import asyncio
import copy
import logging
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from .outputs import settled
from .source import ExportError, LocalError, Source
from .terminal import on_screen

Result = TypeVar("Result")

START_ATTEMPTS = 3
INTERRUPT_SECONDS = 10
RECORDED_PACKAGES = ("mlhw", "numpy", "scipy", "pandas", "matplotlib")
NO_INPUT = "asks for input, which nobody can type during this run. Assign the value in the cell instead."
KERNEL_ENVIRONMENT = {
    # On small matrices a second BLAS thread only slows things down, and the other cores are busy.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "VECLIB_MAXIMUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # The order of sets and the date inside a PDF figure would otherwise differ from run to run.
    "PYTHONHASHSEED": "0",
    "SOURCE_DATE_EPOCH": "0",
    # A cell that calls `mlhw` or `my.hand_in` would otherwise start this run again, without end.
    "MLHW_RUNNING": "1",
}


@dataclass(frozen=True)
class Run:
    """`timeout` limits each cell, in seconds. With `keep_going`, a cell that fails becomes a note and a warning.

    Each kernel runs `first` unseen. `needs(source, cell)` names the earlier notebooks that must end before that cell.
    """

    timeout: int | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    keep_going: bool = False
    skip: Callable[[NotebookNode], bool] = lambda cell: False
    on_cell: Callable[[Path, int], None] = lambda path, done: None
    on_output: Callable[[NotebookNode], None] | None = None
    first: str = ""
    needs: Callable[[Source, NotebookNode], Iterable[Path]] | None = None
    kernels: int = 0  # at one time, or else one a core


Ended = Mapping[Path, asyncio.Event]


class _CellFailed(LocalError):
    def __init__(self, place: str, cause: str, excerpt: str = "", lost_kernel: bool = False) -> None:
        super().__init__(f"{place}: {cause}{excerpt}")
        self.cause, self.lost_kernel = cause, lost_kernel


class _DiedAtStart(ExportError):
    """The kernel ended before any cell ran."""


class _OwnInterpreter(AsyncKernelManager):
    """Starts this Python, whatever kernel the notebook names and whatever is on PATH."""

    @property
    def kernel_spec(self) -> KernelSpec:
        argv = [sys.executable, str(Path(__file__).with_name("kernel.py")), "-f", "{connection_file}"]
        return KernelSpec(argv=[*argv, "--HistoryManager.enabled=False"], language="python")


class _Client(NotebookClient):
    on_output: Callable[[NotebookNode], None] | None = None

    def output(self, *args: Any, **kwargs: Any) -> NotebookNode | None:
        output = super().output(*args, **kwargs)
        if output is not None and self.on_output:
            self.on_output(output)
        return output


def run_notebook(
    notebook: NotebookNode,
    path: Path,
    *,
    env: Mapping[str, str] | None = None,
    timeout: int | None = None,
    on_output: Callable[[NotebookNode], None] | None = None,
) -> NotebookNode:
    """Returns an executed copy of `notebook`, or raises ExportError.

    `path` need not exist: its name appears in messages, and its folder is the kernel's working folder.
    `env` adds environment variables, `timeout` limits each cell in seconds, and `on_output` sees each
    output as it arrives, the error that ends a run included.
    """
    return _complete(_run(Source(notebook, path), Run(timeout, env or {}, on_output=on_output), {})).notebook


def run_side_by_side(sources: Sequence[Source], run: Run) -> list[Source]:
    """Returns executed copies, one kernel a core. The first failure stops the others."""

    async def run_all() -> list[Source]:
        cores = asyncio.Semaphore(run.kernels or core_count())
        ended = {source.path: asyncio.Event() for source in sources}

        async def run_one(source: Source) -> Source:
            async with cores:
                executed = await _run(source, run, ended)
            ended[source.path].set()
            return executed

        # Later chapters do more work, and starting with the slowest keeps every core busy to the end.
        order = sources if run.needs else reversed(sources)
        async with asyncio.TaskGroup() as group:
            tasks = {source: group.create_task(run_one(source)) for source in order}
        return [tasks[source].result() for source in sources]

    try:
        return _complete(run_all())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


def _complete(job: Coroutine[Any, Any, Result]) -> Result:
    # Windows defaults to another kind of event loop, which cannot watch the kernel's sockets.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(job)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


async def _run(source: Source, run: Run, ended: Ended) -> Source:
    fatal: dict[int, str] = {}  # the cells that cost an earlier attempt its kernel, and how
    starts = 0
    while True:
        try:
            if executed := await _run_in_new_kernel(source, run, ended, fatal):
                return executed
        except _DiedAtStart:
            # A kernel's ports are chosen a second before it opens them, and another program may take one meanwhile.
            if (starts := starts + 1) == START_ATTEMPTS:
                raise


async def _run_in_new_kernel(source: Source, run: Run, ended: Ended, fatal: dict[int, str]) -> Source | None:
    """Returns None after adding a cell to `fatal`."""
    notebook = copy.deepcopy(source.notebook)
    manager = _OwnInterpreter(cache_ports=True)
    client = _Client(
        notebook,
        manager,
        timeout=run.timeout,
        record_timing=False,
        # By default nbclient gives up on output that is still arriving after 4 s, and carries on without it.
        iopub_timeout=run.timeout or 600,
        raise_on_iopub_timeout=True,
    )
    client.on_output = run.on_output
    finished = False
    # NotebookClient.execute would take over Ctrl-C for one kernel alone, so the steps are spelled out.
    try:
        await manager.start_kernel(
            cwd=str(source.path.parent),
            env={**os.environ, **KERNEL_ENVIRONMENT, **run.env},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        client.kc = kernel = manager.client()
        kernel.start_channels(hb=False, stdin=False)
        try:
            await kernel.wait_for_ready(timeout=client.startup_timeout)
        except RuntimeError as error:
            failure = ExportError if await manager.is_alive() else _DiedAtStart
            raise failure(f"{source.path.name}: the kernel did not start. {error}") from None
        reply = await kernel.kernel_info(reply=True, timeout=client.startup_timeout)
        notebook.metadata.language_info = reply["content"]["language_info"]
        if run.first:
            await kernel.execute(run.first, silent=True, reply=True, timeout=client.startup_timeout)
        for index in range(len(notebook.cells)):
            for path in run.needs(source, notebook.cells[index]) if run.needs else []:
                await ended[path].wait()
            if index in fatal:
                _note_failure(notebook.cells[index], source.place(index), fatal[index])
            elif not run.skip(notebook.cells[index]):
                try:
                    await _run_cell(client, index, source.place(index), run.keep_going)
                except _CellFailed as failed:
                    if not run.keep_going:
                        raise
                    if failed.lost_kernel:
                        fatal[index] = failed.cause
                        return None
                    _note_failure(notebook.cells[index], source.place(index), failed.cause)
            run.on_cell(source.path, index + 1)
        finished = True
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await _stop(manager, now=not finished)
    client.set_widgets_metadata()
    _settle(notebook)
    return Source(notebook, source.path)


async def _run_cell(client: NotebookClient, index: int, place: str, keep_going: bool) -> None:
    cell = client.nb.cells[index]
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    try:
        await client.async_execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except CellExecutionError as error:
        excerpt = "".join(f"\n    {line}" for line in cell.source.strip().splitlines()[:12])
        cause = NO_INPUT if error.ename == "StdinNotImplementedError" else f"{error.ename}: {on_screen(error.evalue)}"
        cause = re.sub(r"\(\d+\.py, (line \d+)\)$", r"(\1)", cause)  # the kernel's name for the cell
        if error.ename == "SyntaxError" and "def " not in cell.source:
            cause += ". If this is text and not code, make it a Markdown cell."
        raise _CellFailed(place, cause, f"\n{excerpt}") from None
    except CellTimeoutError:
        cause = f"still running after the time limit of {client.timeout} s."
        raise _CellFailed(place, cause, lost_kernel=not (keep_going and await _interrupt(client))) from None
    except DeadKernelError:
        # nbclient reports a cancelled task as a dead kernel too.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None
        raise _CellFailed(place, "the kernel died, perhaps for lack of memory.", lost_kernel=True) from None


async def _interrupt(client: Any) -> bool:
    """Whether the kernel answers again afterwards."""
    await client.km.interrupt_kernel()
    try:
        await client.kc.kernel_info(reply=True, timeout=INTERRUPT_SECONDS)
    except TimeoutError:
        return False
    return True


def _note_failure(cell: NotebookNode, place: str, cause: str) -> None:
    """What the cell showed before it failed is kept, unless it floods. What is not Python may be an answer in words."""
    logging.getLogger(__name__).warning("%s: %s", place, cause)
    kept = [each for each in cell.outputs if each.output_type != "error"] if "time limit" not in cause else []
    typed = f"\n\n{cell.source}" if cause.startswith("SyntaxError") and "def " not in cell.source else ""
    marks = {"mlhw": {"failed": cause}}
    note = v4.new_output("display_data", {"text/markdown": "> **Warning.** A cell failed here."}, metadata=marks)
    cell.outputs = [*kept, note, v4.new_output("stream", name="stderr", text=f"{place}: {cause}{typed}")]


async def _stop(manager: AsyncKernelManager, now: bool) -> None:
    """Ends the kernel even if the task is cancelled meanwhile."""
    stopping = asyncio.ensure_future(manager.shutdown_kernel(now=now))
    try:
        await asyncio.shield(stopping)
    finally:
        await stopping


def _settle(notebook: NotebookNode) -> None:
    """Removes what differs between runs, and records the versions that computed the outputs."""
    versions = {"Python": platform.python_version()} | {name: version(name) for name in RECORDED_PACKAGES}
    notebook.metadata.setdefault("mlhw", {})["versions"] = versions
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = settled(cell.outputs, notebook)
    notebook.metadata.pop("widgets", None)
