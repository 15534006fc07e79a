"""`mlhw exercises`: the folder that a student works in, one notebook that stands alone, or nbgrader's source."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from helpers.bundled import bundled

from ..course.editions import ASSIGNMENTS, QUESTION, is_exercise, questions, sections, select, with_settings
from ..course.homework import merged
from ..course.project import ABOUT, NOTEBOOKS, SETTINGS, about_notebook
from ..course.schemes import Scheme
from ..course.supplied import Sheet, fingerprint
from ..course.teaching import Teaching
from ..export.cells import tags
from ..export.source import Source, read_notebook
from ..scaffold import write_new
from . import papers
from .blanks import Blanks, code_cell, set_up, text_cell
from .code import functions_in, shown_by
from .exercise import Exercise
from .graded import GradedBlanks

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
START = "00_start_here.ipynb"


def create_exercises(
    folder: Path,
    assignment: str | None = None,
    seed: int | None = None,
    nbgrader: bool = False,
    *,
    solved: Path | None = None,
    one_file: bool = False,
) -> list[Path]:
    """`solved` is a teacher's copy of the project. nbgrader wants the notebooks at the top of the folder."""
    if one_file and (nbgrader or not assignment):
        raise ValueError("--one-file needs --assignment hw2 or --assignment a1, and cannot go with --nbgrader.")
    course = Course(solved, assignment, seed, nbgrader)
    texts: dict[Path, str] = {}
    if one_file:
        notebooks = {Path(f"{assignment}.ipynb"): course.one_file()}
    elif nbgrader:
        notebooks = {Path(name): each for name, each in (course.start() | course.notebooks()).items()}
    else:
        notebooks = {NOTEBOOKS / name: notebook for name, notebook in course.notebooks().items()}
        texts = {
            Path("README.md"): papers.readme(course.sheets, assignment),
            SETTINGS: papers.settings(assignment),
            ABOUT: "\n\n".join(cell.source for cell in course.about()) + "\n",
        }
    texts |= {path: f"{nbformat.writes(notebook)}\n" for path, notebook in notebooks.items()}
    return write_new({folder / path: text.encode() for path, text in texts.items()})


def every_notebook() -> list[NotebookNode]:
    """In every form, beginning with those of both assignments."""
    courses = [Course(None, assignment) for assignment in (None, *ASSIGNMENTS)]
    return [*(each for course in courses for each in course.notebooks().values()), *(c.one_file() for c in courses[1:])]


def is_edited_copy(project: Path) -> bool:
    """Whether the folder holds solved notebooks that are not ours."""

    def texts(sources: Sequence[Source]) -> list[str]:
        return [cell.source for source in sources for cell in source.notebook.cells]

    try:
        return texts(_solved(project)) != texts(_solved(bundled()))
    except ValueError:
        return False


class Course:
    def __init__(self, project: Path | None, assignment: str | None, seed: int | None = None, graded: bool = False):
        shipped = _solved(bundled())
        sources = sorted(select(_solved(project) if project else shipped, assignment, False), key=lambda s: s.path.name)
        if not any(questions(source.notebook) for source in sources):
            raise ValueError(f"No heading in {project} names a question of {(assignment or 'HW2 or A1').upper()}.")
        code = [cell.source for source in shipped for cell in source.notebook.cells if cell.cell_type == "code"]
        ours = {name for each in code for name in functions_in(each)}
        self._assignment, self._project = assignment, project if project and (project / ABOUT).exists() else bundled()
        self._blanks = GradedBlanks(_task_points(sources)) if graded else Blanks()
        self._cells: dict[str, list[NotebookNode]] = {}
        self.sheets = []
        for source in sources:
            notebook = source.notebook if seed is None else with_settings(source.notebook, seed=seed)
            exercise = Exercise(notebook, self._blanks, ours)
            self._cells[source.path.name] = exercise.cells
            self.sheets.append(Sheet(source.path.name, questions(notebook), exercise.tasks))

    def notebooks(self) -> dict[str, NotebookNode]:
        """Their links replace ours, since not all of a notebook's neighbours may come along."""
        notebooks, names = {}, list(self._cells)
        for at, (name, (title, *cells)) in enumerate(self._cells.items()):
            neighbours = {"Previous": names[max(at - 1, 0) : at], "Next": names[at + 1 : at + 2]}
            links = " · ".join(f"{word}: [{file}]({file})" for word, files in neighbours.items() for file in files)
            cells = self._with_set_up([title, text_cell(links, "notebook-only"), *cells], set_up())
            notebooks[name] = _notebook([*cells, text_cell(links, "notebook-only")], self.sheets)
        return notebooks

    def one_file(self) -> NotebookNode:
        assert self._assignment
        sheet = merged(f"{self._assignment}.ipynb", self.sheets)
        install, *opening = papers.opening(self._assignment)
        cells = self._with_set_up([cell for cells in self._cells.values() for cell in cells], set_up(sheet.tasks))
        for cell in cells:
            cell.source = re.sub(r"\[([^\]]*)\]\([^()]*\.ipynb\)", r"\1", cell.source)
        return _notebook([install, *opening, *cells, *self.about(), papers.closing(self._assignment)], [sheet])

    def start(self) -> dict[str, NotebookNode]:
        """What the README and about.md say, for nbgrader, which marks notebooks only."""
        cells = [papers.instructions(self._assignment), *self.about()[1:]]
        notebook = _notebook(cells, [])
        del notebook.metadata["mlhw"]
        return {START: notebook}

    def about(self) -> list[NotebookNode]:
        """HW2's question about the report itself stands in the solved about.md."""
        parts = sections(about_notebook(self._project / ABOUT, self._assignment))
        asked = [cell for section in parts if QUESTION.match(section[0].source) for cell in section]
        cells = Exercise(NotebookNode(cells=asked), self._blanks, ()).cells
        question = [cell for cell in cells if cell.source and "notebook-only" not in tags(cell)]
        title, *statement = papers.about()
        return [title, *question, *statement]

    def _with_set_up(self, cells: list[NotebookNode], code: str) -> list[NotebookNode]:
        """It follows the settings, and precedes all other code."""
        at = next((at for at, cell in enumerate(cells) if cell.cell_type == "code"), len(cells) - 1)
        at += cells[at].cell_type != "code" or "parameters" in tags(cells[at])
        return [*cells[:at], self._blanks.fixed(code_cell(code, "notebook-only"), "set_up"), *cells[at:]]


def _solved(project: Path) -> list[Source]:
    """The notebooks of a project, or of its folder of notebooks, without their outputs."""
    folder = project / NOTEBOOKS if (project / NOTEBOOKS).is_dir() else project
    sources = [read_notebook(path) for path in sorted(folder.glob("*.ipynb")) if not path.name.startswith(".")]
    if not sources or any(is_exercise(source.notebook) for source in sources):
        raise ValueError(f"{folder} holds no solved notebooks. `mlhw init DIR` makes a copy that you can edit.")
    sources = list(map(Teaching(folder).merged, sources))
    for cell in (cell for source in sources for cell in source.notebook.cells if cell.cell_type == "code"):
        cell.outputs = []
    return sources


def _task_points(sources: Sequence[Source]) -> dict[str, float]:
    """A task whose cell has been removed gives its points to the question's marker."""
    cells = [cell for source in sources for cell in source.notebook.cells if cell.cell_type == "code"]
    present = {name for cell in cells for name in [*shown_by(cell.source), *functions_in(cell.source)]}
    schemes = [Scheme.of(section) for source in sources for section in sections(source.notebook)]
    return {name: points for scheme in schemes for name, points in scheme.task_points.items() if name in present}


def _notebook(cells: Sequence[NotebookNode], sheets: Sequence[Sheet]) -> NotebookNode:
    stamped = [
        NotebookNode(cell, id=f"cell-{at}", metadata={**cell.metadata, "mlhw": {"supplied": fingerprint(cell.source)}})
        for at, cell in enumerate(cells)
    ]
    marks = {"exercise": True, "sheets": list(map(asdict, sheets))}
    return nbformat.from_dict(new_notebook(cells=stamped, metadata={"kernelspec": KERNEL, "mlhw": marks}))
