"""One assignment as it is set: the exercises that a solved project gives, with their title and points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.editions import ASSIGNMENTS, QUESTION, is_exercise, questions, sections, select, with_cells, with_settings
from ..course.project import ABOUT, NOTEBOOKS, SETTINGS, about_notebook, retitled
from ..course.schemes import Scheme
from ..course.supplied import Sheet, fingerprint
from ..course.teaching import Teaching, is_merged
from ..export.cells import tags
from ..export.settings import read_settings
from ..export.source import Source, read_notebook
from ..tasks import TASKS
from .code import exhibits_in
from .exercise import Exercise


class Course:
    """`project` is a teacher's copy, or None for ours. Only what markers run may have the `hidden_tests`."""

    def __init__(
        self, project: Path | None, assignment: str | None, seed: int | None = None, hidden_tests: bool = False
    ) -> None:
        self.assignment, self.seed, self.is_own_copy = assignment, seed, project is not None
        self.solved = select(solved_notebooks(project) if project else _shipped(), assignment, extras=False)
        if not any(questions(source.notebook) for source in self.solved):
            raise ValueError(f"No heading in {project} names a question of {(assignment or 'HW2 or A1').upper()}.")
        seeded = [Source(with_settings(s.notebook, seed=seed), s.path) if seed is not None else s for s in self.solved]
        self.exercises = {source.path.name: Exercise(source, hidden_tests) for source in seeded}
        self.sheets = [_sheet(name, exercise) for name, exercise in self.exercises.items()]
        home = self.solved[0].path.resolve().parent
        root = home.parent if home.name == NOTEBOOKS.name else home
        self.about = Exercise(_asked_in_about(root if (root / ABOUT).exists() else bundled(), assignment))
        self.settings = retitled(read_settings(root / SETTINGS), "")  # with no title, unless the teacher gave one
        self.title = self.settings.title or ASSIGNMENTS.get(assignment or "", "Two machine-learning assignments")

        self.parts = [*self.exercises.values(), self.about]
        schemes = [Scheme.of(each) for part in self.parts for each in part.asked.values()]
        _refuse_doubles([*(each.question for each in schemes), *(name for part in self.parts for name in part.stubs)])
        self.schemes = {scheme.question: scheme for scheme in schemes}
        self.task_points = {task: 0.0 for sheet in self.sheets for task in sheet.tasks}  # what a check awards
        self.marked_points = {scheme.question: self._share_out(scheme) for scheme in schemes}  # what a person awards

    def _share_out(self, scheme: Scheme) -> float:
        """The points that are left for a marker. They include those of a task of ours that is no longer set."""
        left = scheme.points
        for name, points in scheme.task_points.items():
            if name in self.task_points:
                self.task_points[name] += points
                left -= points
            elif name not in TASKS:
                raise ValueError(
                    f"The marking scheme of {scheme.question} gives points if `{name}` passes its check, but it has "
                    "none. Put a cell tagged `tests` below its `source` cell, or reword the criterion for a marker."
                )
        return abs(round(left, 9))  # thirds of a point must not leave a negative crumb

    def doubts(self) -> Iterator[str]:
        """What is allowed, but is more often a slip."""
        for question, scheme in self.schemes.items():
            if not scheme.text:
                yield f"{question} has no marking scheme, so it is worth 1 point."
            for name in sorted(scheme.task_points.keys() - self.task_points.keys()):
                yield f"`{name}` has no `source` cell, so a person must mark its points in {question}."
        for name in (name for name, points in self.task_points.items() if not points):
            yield f"No criterion says that `{name}` passes its check, so its check earns no points."

    def own_cells(self, handed_out: bool) -> Iterator[str]:
        """The teacher's cells that stay behind, or else those that are handed out for being under no question."""
        shipped = [*_shipped(), _asked_in_about(bundled(), self.assignment)]
        ours = {cell.source.strip() for source in shipped for cell in source.notebook.cells}
        for part in self.parts:
            for at in part.outside if handed_out else part.left_out:
                cell = part.source.notebook.cells[at]
                if cell.source.strip() not in {"", *ours} and not is_merged(cell) and "parameters" not in tags(cell):
                    what = "all but the question box" if QUESTION.match(cell.source) else cell.source.strip()
                    what = "(run in marking) " * (cell.cell_type == "code" and "hidden-tests" in tags(cell)) + what
                    yield f"{part.source.place(at)}: {what.splitlines()[0][:50]}"


def is_edited_copy(project: Path) -> bool:
    """Whether the folder holds solved notebooks that are not ours."""

    def texts(sources: Sequence[Source]) -> list[str]:
        return [cell.source for source in sources for cell in source.notebook.cells]

    try:
        return texts(solved_notebooks(project)) != texts(_shipped())
    except ValueError:
        return False


def solved_notebooks(project: Path) -> list[Source]:
    """The notebooks of a project, or of its folder of notebooks, with their hints and marking schemes."""
    folder = project / NOTEBOOKS if (project / NOTEBOOKS).is_dir() else project
    sources = [read_notebook(path) for path in sorted(folder.glob("[!.]*.ipynb"))]
    if not sources or any(is_exercise(source.notebook) for source in sources):
        raise ValueError(f"{folder} holds no solved notebooks. `mlhw init DIR` makes a copy that you can edit.")
    if _predates_given(sources):
        raise ValueError(
            f"{project.resolve()} is from an earlier release. Use the copy that `mlhw upgrade` makes of it."
        )
    return list(map(Teaching(folder).merged, sources))


@cache
def _shipped() -> list[Source]:
    return solved_notebooks(bundled())


def _predates_given(sources: Sequence[Source]) -> bool:
    """Whether it has our chapters, or cells that we tag `given`, and yet no such tag. It would lose our experiments."""
    cells = [cell for source in sources for cell in source.notebook.cells]
    if any("given" in tags(cell) for cell in cells):
        return False
    given = {cell.id for source in _shipped() for cell in source.notebook.cells if "given" in tags(cell)}
    has_all_chapters = {source.path.name for source in _shipped()} <= {source.path.name for source in sources}
    return has_all_chapters or any(cell.get("id") in given for cell in cells)


def _asked_in_about(project: Path, assignment: str | None) -> Source:
    """HW2's question about the report itself stands in the solved about.md."""
    about = Source(about_notebook(project / ABOUT, assignment), ABOUT)
    cells = [cell for section in sections(about.notebook) if QUESTION.match(section[0].source) for cell in section]
    return with_cells(about, [NotebookNode(cell, id=f"about-{at}") for at, cell in enumerate(cells)])


def _sheet(name: str, exercise: Exercise) -> Sheet:
    drawn = {cell.source: exhibits_in(cell.source) for cell in exercise.cells if "experiment" in tags(cell)}
    exhibits = {fingerprint(code): " and ".join(names) for code, names in drawn.items() if names}
    return Sheet(name, questions(exercise.source.notebook), exercise.tasks, exercise.short_cells, exhibits)


def _refuse_doubles(names: Sequence[str]) -> None:
    if doubled := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{doubled[0]} is set twice. Each question needs its own ID, and each function its own name.")
