"""What is done and what is left in a student's work, read from the notebooks' words and outputs. Nothing is run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from pathlib import Path

from nbformat import NotebookNode

from ..checker.verdict import Verdict, wrap
from ..course.editions import SET_UP, owner_of, questions
from ..course.supplied import Sheet, fingerprint, stamp
from ..edition.blanks import UNWRITTEN
from ..export.cells import tags
from ..export.outputs import failure_of
from ..export.source import Source
from ..report.numbering import definitions
from ..tasks import TASKS
from .about import sections_written
from .homework import Homework
from .printing import as_handed_in, waiting_for
from .verdicts import outdated_in, verdicts_in

BRING_BACK = (
    "To get back what is lost, type `mlhw upgrade OLD NEW` in a terminal, where OLD is your folder or one-file "
    "notebook and NEW is a new name. Your work is carried over."
)
LOST = "✗ This notebook is not in {}. Put it back. " + BRING_BACK
UNCHECKED = "… {} has not been checked as it now stands. Restart, run all cells and save."


class Kind(StrEnum):
    FUNCTION = "function"
    CELL = "short cell"
    ANSWER = "answer"
    DELETED = "deleted cell"
    NOTEBOOK = "missing notebook"


class State(StrEnum):
    DONE = "done"
    FAILING = "failing"
    BORROWED = "borrowed"
    UNCHECKED = "unchecked: restart, run all cells and save"
    TO_DO = "still to do"


@dataclass(frozen=True)
class Item:
    """`cell` is the ID of the cell in `file` where the work goes. Only what has a check has a `verdict`."""

    kind: Kind
    name: str
    state: State
    file: Path
    cell: str = ""
    verdict: Verdict | None = None


def survey(homework: Homework, sources: Sequence[Source], whole: bool, assignment: str | None = None) -> list[Item]:
    """Everything that these notebooks ask for, in their order. With `whole`, also what missing notebooks ask for."""
    homes = [(homework.sheet_of(source), source) for source in homework.in_order(sources)]
    lost = [sheet for sheet in homework.sheets if whole and all(sheet != found for found, _ in homes)]
    shown = [verdicts_in(source.notebook.cells) for source in sources]
    borrowed = {name for verdicts in shown for name, verdict in verdicts.items() if verdict.borrowed}
    homes = [(sheet, source) for sheet, source in homes if sheet or not homework.sheets]  # a draft does not count
    items = [item for sheet, source in homes for item in _in_notebook(sheet, source, assignment)]
    items += [item for sheet in lost for item in _in_lost_notebook(sheet, homework.folder, assignment)]
    # A later notebook may borrow what an earlier one sets.
    return [replace(i, state=State.BORROWED) if i.name in borrowed and i.state != State.DONE else i for i in items]


def survey_about(about: Source) -> list[Item]:
    written = sections_written(about)
    return [Item(Kind.ANSWER, name, _done_if(is_written), about.path) for name, is_written in written.items()]


def _in_notebook(sheet: Sheet | None, source: Source, assignment: str | None) -> Iterator[Item]:
    cells, verdicts = source.notebook.cells, verdicts_in(source.notebook.cells)
    if not sheet:  # the student's own file, which is judged on what it defines
        yield from (_checked(name, verdict, source.path) for name, verdict in verdicts.items())
        return
    found: list[tuple[int, Item]] = []
    outdated = outdated_in(cells)
    for name in [*sheet.tasks, *sheet.cells]:
        at = _where_set(cells, name)
        if not _is_asked(TASKS[name].question if name in TASKS else _question_at(cells, at), assignment):
            continue
        if name in verdicts and name not in outdated:
            found.append((at, _checked(name, verdicts[name], source.path)))
        else:
            item = _checked(name, Verdict(False, wrap(UNCHECKED.format(_in_words(name))), written=False), source.path)
            found.append((at, item if UNWRITTEN in cells[at].source else replace(item, state=State.UNCHECKED)))
    printed, answered = as_handed_in(source, with_code=False)
    for question in sheet.questions:
        if _is_asked(question, assignment):
            at = next((at for at, cell in enumerate(cells) if question in questions(NotebookNode(cells=[cell]))), -1)
            at = next((i for i in range(at, len(cells)) if at >= 0 and "**Answer.**" in cells[i].source), at)
            lacks = answered.get(question, question)
            found.append((at, Item(Kind.ANSWER, lacks or question, _done_if(not lacks), source.path)))
    for at, cell in enumerate(cells):
        is_free = "yours" in tags(cell) and not any("check(cell=" in each.source for each in cells[at + 1 : at + 2])
        if is_free and cell.cell_type == "code" and _is_asked(question := _question_at(cells, at), assignment):
            found.append((at, Item(Kind.CELL, f"the cell of {question}", _state_of_free(cell), source.path)))
    found += [
        (-1, Item(Kind.DELETED, name, State.TO_DO, source.path)) for name in _deleted_cells(sheet, source, printed)
    ]
    for at, item in sorted(found, key=lambda pair: pair[0]):
        yield replace(item, cell=cells[at].get("id", "") if at >= 0 else "")


def _in_lost_notebook(sheet: Sheet, folder: Path, assignment: str | None) -> Iterator[Item]:
    path = folder / sheet.name
    if asked := [question for question in sheet.questions if _is_asked(question, assignment)]:
        yield Item(Kind.NOTEBOOK, sheet.name, State.TO_DO, path, verdict=Verdict(False, wrap(LOST.format(folder))))
        for name in sheet.tasks:
            if name not in TASKS or _is_asked(TASKS[name].question, assignment):
                yield _checked(name, Verdict(False, f"✗ {name} is missing."), path)
        yield from (Item(Kind.ANSWER, question, State.TO_DO, path) for question in asked)


def _checked(name: str, verdict: Verdict, file: Path) -> Item:
    state = State.DONE if verdict.passed else State.FAILING if verdict.written else State.TO_DO
    return Item(Kind.CELL if ":" in name else Kind.FUNCTION, _in_words(name), state, file, verdict=verdict)


def _in_words(name: str) -> str:
    """A short cell's name is like "HW2-T5:best"."""
    question, _, variable = name.partition(":")
    return f"{variable} in {question}" if variable else name


def _state_of_free(cell: NotebookNode) -> State:
    """A short cell that has no check is done once it holds some code, and runs to its end."""
    has_run = bool(cell.execution_count) and not [*waiting_for(cell)]
    has_code = bool(re.search(r"(?m)^\s*(?!from |import )[^#\s]", cell.source))
    return State.FAILING if failure_of(cell) else _done_if(has_run and has_code)


def _deleted_cells(sheet: Sheet, source: Source, printed: Source) -> Iterator[str]:
    """What our cells were for, where the student would not notice their loss, or not understand its effect."""
    cells = source.notebook.cells
    if not any(SET_UP.search(cell.source) for cell in cells if cell.cell_type == "code"):
        yield f"the set-up of {source.path.name}"
    yield from (f"the question {each}" for each in sheet.questions if each not in questions(source.notebook))
    present = {mark for cell in cells for mark in (stamp(cell), fingerprint(cell.source))}
    drawn = {" ".join(name) for _, name in definitions(printed)}
    yield from (name for mark, name in sheet.exhibits.items() if mark not in present and name not in drawn)


def _where_set(cells: Sequence[NotebookNode], name: str) -> int:
    """The index of the cell that defines the function, or else of the one above its check, or else −1."""
    code = [(at, cell.source) for at, cell in enumerate(cells) if cell.cell_type == "code"]
    defined = (at for at, source in code if f"def {name}(" in source)
    return next(chain(defined, (at - 1 for at, source in code if f'="{name}"' in source)), -1)


def _question_at(cells: Sequence[NotebookNode], index: int) -> str:
    above = questions(NotebookNode(cells=cells[: index + 1]))
    return above[-1] if above else ""


def _is_asked(question: str, assignment: str | None) -> bool:
    return not question or assignment in (None, owner_of(question))


def _done_if(is_done: bool) -> State:
    return State.DONE if is_done else State.TO_DO
