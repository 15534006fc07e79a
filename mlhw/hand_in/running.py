"""Runs a student's notebooks from top to bottom in real kernels. `mlhw check`, the hand-in and marking all do this."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode, v4

from ..checker.verdict import Verdict, wrap
from ..course.editions import SET_UP, is_command
from ..course.project import project_of
from ..export.execute import Run, run_side_by_side
from ..export.outputs import failure_of
from ..export.source import Source
from ..tasks import TASKS
from .homework import Homework
from .places import with_places
from .scratch import scratch_copy
from .verdicts import record

UNATTENDED = "__import__('importlib').import_module('mlhw.kernel.unattended')"
FINAL = "__import__('importlib').import_module('mlhw.kernel.checks').show_final_verdict({!r}, {})"
OnCell = Callable[[Path, int], None]


def run_in_scratch(
    sources: Sequence[Source], timeout: int, on_cell: OnCell, env: Mapping[str, str] | None = None
) -> list[Source]:
    """Runs these notebooks of one folder in a copy of it, after any others whose functions they may need."""
    homework = Homework.of(sources)
    if any(source.path.absolute().parent != homework.folder for source in sources):
        raise ValueError(f"A student's notebooks must all lie in one folder. Move them into {homework.folder}.")
    everything = [*homework.needed_by(sources), *sources]
    if data := os.environ.get("MLHW_DATA"):  # a relative path may lead out of the project
        env = {"MLHW_DATA": str(project_of(homework.folder) / Path(data).expanduser()), **(env or {})}
    with scratch_copy(homework.folder) as folder:
        originals = {folder / source.path.name: source.path for source in everything}
        copies = [Source(source.notebook, folder / source.path.name) for source in everything]
        executed = run_homework(copies, timeout, lambda path, done: on_cell(originals[path], done), env)
    return [Source(source.notebook, originals[source.path]) for source in executed[-len(sources) :]]


def run_homework(
    sources: Sequence[Source],
    timeout: int,
    on_cell: OnCell = lambda path, done: None,
    env: Mapping[str, str] | None = None,
    kernels: int = 0,
) -> list[Source]:
    """Executed copies, each with one more cell, empty but for the final verdicts. They run where they lie.

    A cell that crashes, or takes more than `timeout` seconds, becomes a marked gap, and the rest go on.
    """
    homework = Homework(sources[0].path.parent, sources)
    sheets = {source.path: homework.sheet_of(source) for source in sources}
    prepared = [_with_final_checks(with_places(source), homework) for source in homework.in_order(sources)]
    needed = {source.path: homework.needs(source) for source in sources}
    names = {"my", *(task for sheet in homework.sheets for task in sheet.tasks)}

    def needs(source: Source, cell: NotebookNode) -> list[Path]:
        """A notebook may start at once, and waits for the earlier ones only where it first names a task."""
        if cell.cell_type != "code" or SET_UP.search(cell.source) or names.isdisjoint(re.findall(r"\w+", cell.source)):
            return []
        return [path for path, sheet in sheets.items() if sheet in needed[source.path]]

    with TemporaryDirectory(prefix="mlhw-") as functions:
        env = {**(env or {}), "MLHW_FUNCTIONS": functions}
        run = Run(timeout, env, True, is_command, on_cell, first=UNATTENDED, needs=needs, kernels=kernels)
        executed = {source.path: source for source in run_side_by_side(prepared, run)}
    return [_with_final_verdicts(executed[source.path]) for source in sources]


def _with_final_checks(source: Source, homework: Homework) -> Source:
    """Each has a cell of its own, since a function may bring its kernel down. Outside a homework, all are tried."""
    notebook, sheet = deepcopy(source.notebook), homework.sheet_of(source)
    for cell in filter(is_command, notebook.cells):
        cell.outputs = []
    asked = [*sheet.tasks, *sheet.cells] if sheet else []
    for name in asked if homework.sheets else TASKS:
        marks = {"mlhw": {"final": name, "place": f"the check of {name}"}}
        notebook.cells.append(v4.new_code_cell(FINAL.format(name, not sheet), metadata=marks))
    return Source(notebook, source.path)


def _with_final_verdicts(source: Source) -> Source:
    cells, outputs = [], []
    for cell in source.notebook.cells:
        if not (name := cell.metadata.get("mlhw", {}).get("final")):
            cells.append(cell)
        elif cause := failure_of(cell):
            verdict = Verdict(False, wrap(f"✗ {name} could not be checked: {cause}"))
            outputs.append(v4.new_output("display_data", {}, metadata=record(name, verdict)))
        else:
            outputs += [output for output in cell.outputs if "mlhw" in output.get("metadata", {})]
    source.notebook.cells = [*cells, v4.new_code_cell(outputs=outputs)]
    return source
