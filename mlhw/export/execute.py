"""Runs notebooks in fresh kernels, side by side."""

import asyncio
import copy
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from .outputs import settled
from .source import ExportError, Source
from .terminal import on_screen

Result = TypeVar("Result")

START_ATTEMPTS = 3
RECORDED_PACKAGES = ("mlhw", "numpy", "scipy", "pandas", "matplotlib", "sympy")
NO_INPUT = "asks for input, which nobody can type during this run. Assign the value in the cell instead."
KERNEL_ENVIRONMENT = {
    # On small matrices a second BLAS thread only slows things down, and the other cores are busy.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "VECLIB_MAXIMUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # The order of sets and the date inside a PDF figure would otherwise differ from run to run.
    "PYTHONHASHSEED": "0",
    "SOURCE_DATE_EPOCH": "0",
}


class _DiedAtStart(ExportError):
    """The kernel ended before any cell ran."""


class _OwnInterpreter(AsyncKernelManager):
    """Starts this Python, whatever kernel the notebook names and whatever is on PATH."""

    @property
    def kernel_spec(self) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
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
    running = _run(Source(notebook, path), timeout, lambda _: None, env, on_output)
    return _complete(running).notebook


def run_side_by_side(
    sources: Sequence[Source],
    timeout: int | None,
    on_cell: Callable[[Path], None],
    env: Mapping[str, str] | None = None,
) -> list[Source]:
    """Returns executed copies, one kernel a core. The first failure stops the others."""

    async def run_all() -> list[Source]:
        cores = asyncio.Semaphore(_core_count())

        async def run_one(source: Source) -> Source:
            async with cores:
                return await _run(source, timeout, on_cell, env)

        # Later chapters do more work, and starting with the slowest keeps every core busy to the end.
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(run_one(source)) for source in reversed(sources)]
        return [task.result() for task in reversed(tasks)]

    try:
        return _complete(run_all())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


def _complete(job: Coroutine[Any, Any, Result]) -> Result:
    # Windows defaults to another kind of event loop, which cannot watch the kernel's sockets.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(job)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


async def _run(
    source: Source,
    timeout: int | None,
    on_cell: Callable[[Path], None],
    env: Mapping[str, str] | None = None,
    on_output: Callable[[NotebookNode], None] | None = None,
) -> Source:
    # A kernel's ports are chosen a second before it opens them, and it dies if another program takes one meanwhile.
    for _ in range(START_ATTEMPTS - 1):
        with suppress(_DiedAtStart):
            return await _run_in_new_kernel(source, timeout, on_cell, env, on_output)
    return await _run_in_new_kernel(source, timeout, on_cell, env, on_output)


async def _run_in_new_kernel(
    source: Source,
    timeout: int | None,
    on_cell: Callable[[Path], None],
    env: Mapping[str, str] | None,
    on_output: Callable[[NotebookNode], None] | None,
) -> Source:
    notebook = copy.deepcopy(source.notebook)
    manager = _OwnInterpreter(cache_ports=True)
    client = _Client(
        notebook,
        manager,
        timeout=timeout,
        record_timing=False,
        # By default nbclient gives up on output that is still arriving after 4 s, and carries on without it.
        iopub_timeout=timeout or 600,
        raise_on_iopub_timeout=True,
    )
    client.on_output = on_output
    finished = False
    # NotebookClient.execute would take over Ctrl-C for one kernel alone, so the steps are spelled out.
    try:
        await manager.start_kernel(
            cwd=str(source.path.parent),
            env={**os.environ, **KERNEL_ENVIRONMENT, **(env or {})},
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
        for index in range(len(notebook.cells)):
            await _run_cell(client, index, source.place(index))
            on_cell(source.path)
        finished = True
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await _stop(manager, now=not finished)
    client.set_widgets_metadata()
    _settle(notebook)
    return Source(notebook, source.path)


async def _run_cell(client: NotebookClient, index: int, place: str) -> None:
    cell = client.nb.cells[index]
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    try:
        await client.async_execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except CellExecutionError as error:
        excerpt = "".join(f"\n    {line}" for line in cell.source.strip().splitlines()[:12])
        cause = NO_INPUT if error.ename == "StdinNotImplementedError" else f"{error.ename}: {on_screen(error.evalue)}"
        raise ExportError(f"{place}: {cause}\n{excerpt}") from None
    except CellTimeoutError:
        raise ExportError(f"{place}: still running after the time limit of {client.timeout} s.") from None
    except DeadKernelError:
        # nbclient reports a cancelled task as a dead kernel too.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None
        raise ExportError(f"{place}: the kernel died, perhaps for lack of memory.") from None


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
