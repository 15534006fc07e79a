"""Parts of the report: one assignment, no extras, or other settings. The notebooks given are never changed."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy

from nbformat import NotebookNode

from ..export.source import Source

ASSIGNMENTS = {"hw2": "Machine Learning, Fall 2015: Homework 2", "a1": "CSC2515, 2006: Assignment 1"}
QUESTION = re.compile(r"^## .*\(((HW2|A1)-[^()\s]+)\)[ \t]*$", re.MULTILINE)
EXTRA_SECTION = "## Going further"
WITHHELD = {"answer", "solution", "summary", "both", "extra", "marking", "hidden-tests"}
FORMAT = 4  # of the exercises
# An editor may strip a notebook's metadata, so the set-up cell tells an exercise too.
SET_UP = re.compile(r"\bmy\.start\(\s*globals\(\)(?P<alone>[^)]*\balone\s*=\s*True)?")
EARLIER_SET_UP = re.compile(r"\bMyFunctions\(\s*globals\(\)(?P<alone>\s*,\s*tasks\b)?")
COMMAND = re.compile(r"\s*[%!]\s*(pip|mlhw)\b")
FENCE_OR_SECTION = re.compile(r"^(`{3,}|~{3,}).*?^\1|^(?P<section>## )", re.MULTILINE | re.DOTALL)


def select(sources: Sequence[Source], assignment: str | None = None, extras: bool = True) -> list[Source]:
    """Copies with only the cells of this edition."""
    return [with_cells(s, cells_of(s.notebook, assignment, extras)) for s in sources_of(sources, assignment)]


def cells_of(notebook: NotebookNode, assignment: str | None, extras: bool = True) -> list[NotebookNode]:
    unwanted = tags_of_others(assignment) | (set() if extras else {"extra"})
    return [cell for cell, marks in _marked_cells(notebook) if unwanted.isdisjoint(marks)]


def tags_of_others(assignment: str | None) -> set[str]:
    """The tags of what an assignment's hand-in leaves out."""
    return {*ASSIGNMENTS, "both"} - {assignment} if assignment else set()


def sources_of(sources: Sequence[Source], assignment: str | None) -> list[Source]:
    """Leaves out each notebook whose questions are all of the other assignment."""

    def is_wanted(source: Source) -> bool:
        owners = {owner_of(question) for question in questions(source.notebook)}
        return not assignment or not owners or assignment in owners

    return list(filter(is_wanted, sources))


def questions(notebook: NotebookNode) -> list[str]:
    """The IDs in the notebook's headings."""
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return [found[1] for text in texts for found in QUESTION.finditer(text)]


def sections(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """The cells from each `## ` heading to the next, after those that come before the first."""
    parts: list[list[NotebookNode]] = []
    for cell in _cut_at_sections(notebook):
        if not parts or _is_heading(cell):
            parts.append([])
        parts[-1].append(cell)
    return parts


def is_exercise(notebook: NotebookNode) -> bool:
    """Of any format."""
    return bool(_marks(notebook).get("exercise") or _set_up(notebook))


def is_outdated(notebook: NotebookNode) -> bool:
    """Whether it is an exercise of an earlier format, which needs `mlhw upgrade`."""
    is_current = _marks(notebook).get("format") == FORMAT or ((found := _set_up(notebook)) and found.re is SET_UP)
    return is_exercise(notebook) and not is_current


def stands_alone(notebook: NotebookNode) -> bool:
    """Whether it is an exercise notebook that holds a whole assignment."""
    return bool(_marks(notebook).get("alone") or ((found := _set_up(notebook)) and found["alone"]))


def is_withheld(cell: NotebookNode) -> bool:
    """Whether a tag keeps the cell from students, wherever it stands and whatever its other tags."""
    return not WITHHELD.isdisjoint(cell.metadata.get("tags", []))


def is_command(cell: NotebookNode) -> bool:
    """Whether the cell only installs a package or calls `mlhw`. A hand-in neither runs nor prints it."""
    lines = [line for line in cell.source.splitlines() if line.partition("#")[0].strip()]
    return cell.cell_type == "code" and bool(lines) and all(map(COMMAND.match, lines))


def _marks(notebook: NotebookNode) -> dict:
    return notebook.metadata.get("mlhw", {})


def _set_up(notebook: NotebookNode) -> re.Match[str] | None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return SET_UP.search(code) or EARLIER_SET_UP.search(code)


def owner_of(question: str) -> str:
    return question.partition("-")[0].lower()


def with_cells(source: Source, cells: list[NotebookNode]) -> Source:
    return Source(NotebookNode(source.notebook, cells=cells), source.path)


def with_settings(notebook: NotebookNode, **values: object) -> NotebookNode:
    """A copy whose `parameters` cell gives these values to those of the names that it assigns."""
    notebook = deepcopy(notebook)
    for cell in _settings_cells(notebook):
        lines = cell.source.encode().splitlines(keepends=True)  # ast counts columns in bytes
        for name, old in reversed(list(_assignments(cell))):
            if name in values:
                first, last = old.lineno - 1, (old.end_lineno or old.lineno) - 1
                new = lines[first][: old.col_offset] + repr(values[name]).encode() + lines[last][old.end_col_offset :]
                lines[first : last + 1] = [new]
        cell.source = b"".join(lines).decode()
    return notebook


def has_setting(notebook: NotebookNode, name: str) -> bool:
    return any(name == assigned for cell in _settings_cells(notebook) for assigned, _ in _assignments(cell))


def seeds_of(sources: Sequence[Source]) -> list[str]:
    """The distinct values that their cells give to `seed`, as typed."""
    texts = (cell.source for source in sources for cell in source.notebook.cells if cell.cell_type == "code")
    return list(dict.fromkeys(seed for text in texts for seed in re.findall(r"(?m)^seed *= *(\d+)", text)))


def _settings_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [c for c in notebook.cells if c.cell_type == "code" and "parameters" in c.metadata.get("tags", [])]


def _assignments(cell: NotebookNode) -> Iterator[tuple[str, ast.expr]]:
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError as error:
        raise ValueError(f"The settings cell must hold plain assignments, but it has {error.text!r}.") from None
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                yield name, value


def _marked_cells(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, set[str]]]:
    """Each cell with its tags and its section's: the heading's tags, its assignment, and whether it is extra.

    In an exercise, a heading that names no assignment is the student's, and goes with the question above it.
    """
    section: set[str] = set()
    is_students = is_exercise(notebook)
    for heading, *others in sections(notebook):
        marks = {*heading.metadata.get("tags", [])} & {*ASSIGNMENTS, "both", "extra"} if _is_heading(heading) else set()
        if found := QUESTION.match(heading.source):
            marks.add(owner_of(found[1]))
        if heading.source.startswith(EXTRA_SECTION) and not is_students:
            marks.add("extra")
        section = marks or (section if is_students else set())
        yield from ((cell, {*cell.metadata.get("tags", []), *section}) for cell in [heading, *others])


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("## ")


def _cut_at_sections(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """Copies of the cells, in which every section starts a cell. Each remembers its place, for messages."""
    for index, cell in enumerate(notebook.cells):
        matches = FENCE_OR_SECTION.finditer(cell.source) if cell.cell_type == "markdown" else ()
        starts = [0, *(found.start() for found in matches if found["section"] and found.start())]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            piece = deepcopy(cell)
            piece.source = cell.source[start:end]
            piece.metadata.setdefault("mlhw", NotebookNode()).setdefault("cell", index)
            yield piece
