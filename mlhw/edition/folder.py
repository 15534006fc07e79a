"""`mlhw exercises`: the folder that a student works in, one notebook that stands alone, or nbgrader's source."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ..course.editions import FORMAT, QUESTION
from ..course.project import ABOUT, NOTEBOOKS, SETTINGS, SOLUTIONS
from ..course.supplied import Sheet, fingerprint
from ..export.cells import tags
from ..scaffold import write_new
from . import hidden, papers, worked
from .blanks import set_up_cell, text_cell
from .course import Course
from .graded import for_nbgrader
from .trial import try_own_functions

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
START = "00_start_here.ipynb"
LOCAL_LINK = re.compile(r"\[([^\]]*)\]\((?:[\w-]+\.ipynb|(?=#))(?:#(?:[^()]|\([^()]*\))*)?\)")
Files = dict[Path, NotebookNode | str | bytes]


def exercise_files(
    assignment: str | None = None,
    seed: int | None = None,
    nbgrader: bool = False,
    *,
    solved: Path | None = None,
    one_file: bool = False,
    with_solutions: bool = False,
    hidden_tests: bool = False,
) -> Files:
    """An edition in memory, by relative path. `solved` is a teacher's copy of the project."""
    return files_of(Course(solved, assignment, seed, hidden_tests), nbgrader, one_file, with_solutions)


def create_exercises(
    folder: Path,
    assignment: str | None = None,
    seed: int | None = None,
    nbgrader: bool = False,
    *,
    solved: Path | None = None,
    one_file: bool = False,
    with_solutions: bool = False,
) -> list[Path]:
    return write_exercises(folder, Course(solved, assignment, seed), nbgrader, one_file, with_solutions)


def write_exercises(folder: Path, course: Course, nbgrader: bool, one_file: bool, with_solutions: bool) -> list[Path]:
    files = {folder / path: each for path, each in files_of(course, nbgrader, one_file, with_solutions).items()}
    if nbgrader:
        files |= hidden_test_file(folder, course)
    return write_new({path: as_bytes(contents) for path, contents in files.items()})


def hidden_test_file(folder: Path, course: Course) -> Files:
    """What nbgrader's version in `folder` needs beside it."""
    tests = {
        name: stub.hidden for each in course.exercises.values() for name, stub in each.stubs.items() if stub.hidden
    }
    return {hidden.file_beside(folder): json.dumps(tests, indent=1)} if tests else {}


def as_bytes(contents: NotebookNode | str | bytes) -> bytes:
    if isinstance(contents, NotebookNode):
        return f"{nbformat.writes(contents)}\n".encode()
    return contents.encode() if isinstance(contents, str) else contents


def files_of(course: Course, nbgrader: bool = False, one_file: bool = False, with_solutions: bool = False) -> Files:
    if one_file and (nbgrader or not course.assignment):
        raise ValueError("--one-file needs --assignment hw2 or --assignment a1, and cannot go with --nbgrader.")
    if nbgrader and with_solutions:
        raise ValueError("--with-solutions cannot go with --nbgrader, whose exercises are for credit.")
    for exercise in course.exercises.values():
        try_own_functions(exercise)
    sheets, texts = course.sheets, Files()
    if one_file:
        sheets = [_merged(f"{course.assignment}.ipynb", sheets)]
        notebooks = {Path(sheets[0].name): _one_file(course, sheets[0], with_solutions)}
    elif nbgrader:  # it wants the notebooks at the top of the folder
        chapters = {START: papers.start_for_nbgrader(course), **_chapters(course)}
        notebooks = {Path(name): for_nbgrader(cells, course, name) for name, cells in chapters.items()}
    else:
        notebooks = {NOTEBOOKS / name: cells for name, cells in _chapters(course, f"../{START}").items()}
        notebooks[Path(START)] = papers.start(course, with_solutions)
        texts[Path("README.md")] = papers.readme(course, with_solutions)
        texts[SETTINGS] = papers.settings(course)
        texts[ABOUT] = "\n\n".join(cell.source for cell in papers.about(course)) + "\n"
        if with_solutions:
            texts[NOTEBOOKS / SOLUTIONS] = worked.as_json(course)
    marks = {
        "exercise": True,
        "format": FORMAT,
        "assignment": course.assignment,
        "seed": course.seed,
        "alone": one_file,
        "own_copy": course.is_own_copy,
        "with_solutions": with_solutions,
        "title": course.title,
        "sheets": list(map(asdict, sheets)),
    }
    return {**{path: _notebook(cells, marks) for path, cells in notebooks.items()}, **texts}


def _chapters(course: Course, start: str = START) -> dict[str, list[NotebookNode]]:
    """Their links replace ours, since notebooks and questions may have come or gone."""
    chapters, names, earlier = {}, list(course.exercises), dict[str, str]()
    for at, (name, exercise) in enumerate(course.exercises.items()):
        neighbours = {"Previous": names[:at][-1:], "Next": names[at + 1 : at + 2]}
        links = [f"{word}: {papers.link(file, file)}" for word, files in neighbours.items() for file in files]
        onwards = " · ".join([papers.link("Steps, progress and hand-in", start), *links])
        headings = {found[1]: cell.id for cell in exercise.cells if (found := QUESTION.match(cell.source))}
        asked = " · ".join(papers.unbroken(papers.link(text, name, cell)) for text, cell in headings.items())
        contents = f"{onwards}\n\nQuestions: {asked}" if len(headings) > 1 else onwards
        cells = [*exercise.cells, text_cell("onwards", onwards, "notebook-only")]
        cells.insert(cells[0].source.startswith("# "), text_cell("contents", contents, "notebook-only"))
        chapters[name] = _with_set_up(cells, set_up_cell(exercise.tasks, earlier))
        earlier |= dict.fromkeys(exercise.tasks, name)
    return chapters


def _one_file(course: Course, sheet: Sheet, with_solutions: bool) -> list[NotebookNode]:
    """It has no links to other notebooks, nor to headings, which Colab cannot follow."""
    cells = [
        NotebookNode(cell, source=LOCAL_LINK.sub(r"\1", cell.source)) if cell.cell_type == "markdown" else cell
        for exercise in course.exercises.values()
        for cell in exercise.cells
    ]
    opening = [*papers.opening(course, with_solutions), *([worked.as_cell(course)] if with_solutions else [])]
    return [
        *opening,
        *_with_set_up(cells, set_up_cell(sheet.tasks, None)),
        *papers.about(course),
        *papers.closing(course),
    ]


def _with_set_up(cells: list[NotebookNode], set_up: NotebookNode) -> list[NotebookNode]:
    """It follows the settings, and precedes all other code and every question."""
    at = next(at for at, cell in enumerate([*cells, set_up]) if cell.cell_type == "code" or "question" in tags(cell))
    at += any("parameters" in tags(cell) for cell in cells[at : at + 1])
    return [*cells[:at], set_up, *cells[at:]]


def _merged(name: str, sheets: Sequence[Sheet]) -> Sheet:
    return Sheet(
        name,
        [question for sheet in sheets for question in sheet.questions],
        [task for sheet in sheets for task in sheet.tasks],
        [cell for sheet in sheets for cell in sheet.cells],
        {stamp: exhibit for sheet in sheets for stamp, exhibit in sheet.exhibits.items()},
    )


def _notebook(cells: Sequence[NotebookNode], marks: dict) -> NotebookNode:
    stamped, taken = [], list[str]()
    for cell in cells:
        name = f"{cell.id}--{taken.count(cell.id) + 1}" if cell.id in taken else cell.id
        taken.append(cell.id)
        task = {key: value for key, value in cell.metadata.get("mlhw", {}).items() if key == "task"}
        metadata = {**cell.metadata, "mlhw": {"supplied": fingerprint(cell.source), **task}}
        stamped.append(NotebookNode(cell, id=name, metadata=metadata))
    return nbformat.from_dict(new_notebook(cells=stamped, metadata={"kernelspec": KERNEL, "mlhw": marks}))
