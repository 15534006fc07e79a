"""Today's edition of the same kind, assignment and seed as a user's notebooks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.editions import is_exercise, is_outdated, owner_of, questions, stands_alone
from ..course.project import NOTEBOOKS
from ..course.supplied import fingerprint, stamp
from ..edition.course import Course
from ..edition.folder import Files, as_bytes, files_of, hidden_test_file
from ..export.source import Source, read_notebook
from ..scaffold import PATTERNS
from .carry import SOLUTION
from .releases import SEED, advice, digest, originals

REGION = re.compile(rf"^([ \t]*){SOLUTION}$[\s\S]*?### END SOLUTION$", re.MULTILINE)
STUB = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"  # what nbgrader puts in its place
GRADED = "assert verdict.passed"


@dataclass
class Edition:
    notebooks: dict[Path, NotebookNode]
    others: dict[Path, bytes]
    beside: Files  # outside the folder

    @classmethod
    def of(cls, files: Files) -> "Edition":
        notebooks = {path: each for path, each in files.items() if isinstance(each, NotebookNode)}
        return cls(notebooks, {path: as_bytes(each) for path, each in files.items() if path not in notebooks}, {})

    @classmethod
    def read(cls, root: Path, paths: Iterable[Path]) -> "Edition":
        files = {path: read_notebook(path).notebook if path.suffix == ".ipynb" else path.read_bytes() for path in paths}
        return cls.of({path.relative_to(root): contents for path, contents in files.items()})


def notebooks_in(path: Path) -> list[Source]:
    found = sorted(path.glob(f"{NOTEBOOKS}/[!.]*.ipynb")) or sorted(path.glob("[!.]*.ipynb"))
    if path.is_dir() and not found:
        raise ValueError(f"{path} holds no notebooks.")
    return [read_notebook(each) for each in found or [path]]


def todays_project() -> Edition:
    return Edition.read(bundled(), (path for pattern in PATTERNS for path in sorted(bundled().glob(pattern))))


def todays_exercises(sources: Sequence[Source], teachers: Path | None, new: Path) -> Edition:
    """`teachers` is a solved copy, or the exercises that were made from one."""
    notebooks, theirs = [source.notebook for source in sources], notebooks_in(teachers) if teachers else []
    if advice(theirs):
        raise ValueError(f"{teachers} comes from an earlier release too. Upgrade it first, and name the new copy.")
    if teachers and any(is_exercise(source.notebook) for source in theirs):
        if _kind([source.notebook for source in theirs]) != _kind(notebooks):
            raise ValueError(f"{teachers} is not {_kind(notebooks)}, as your exercises are.")
        today = Edition.read(teachers if teachers.is_dir() else teachers.parent, _visible(teachers))
    else:
        today = _made_afresh(notebooks, teachers, new)
    if not _are_instructors(notebooks):
        today.beside = {}
        for cell in (cell for notebook in today.notebooks.values() for cell in notebook.cells):
            cell.source = REGION.sub(STUB, cell.source)
    if stands_alone(notebooks[0]):
        today.notebooks = {Path(sources[0].path.name): next(filter(stands_alone, today.notebooks.values()))}
    return today


def _visible(path: Path) -> list[Path]:
    return [file for each in sorted(path.glob("[!._]*")) for file in _visible(each)] if path.is_dir() else [path]


def _made_afresh(notebooks: Sequence[NotebookNode], solved: Path | None, new: Path) -> Edition:
    """Format 4 says in its metadata what it is. Otherwise the questions and the code tell."""
    marks: dict = next((each.metadata.mlhw for each in notebooks if "sheets" in each.metadata.get("mlhw", {})), {})
    listed = {question for sheet in marks.get("sheets", []) for question in sheet["questions"]}
    asked, code = listed | {question for each in notebooks for question in questions(each)}, _code(notebooks)
    owners, [(seed, _)] = {*map(owner_of, asked)}, Counter(map(int, SEED.findall(code) or [0])).most_common(1)
    assignment = marks.get("assignment", owners.pop() if len(owners) == 1 else None)
    course = Course(solved, assignment, marks.get("seed", seed if seed or solved else None))
    ours = {question for sheet in course.sheets for question in sheet.questions}
    has_other_questions = bool(asked - course.schemes.keys() or (listed and ours - listed))
    if not solved and marks.get("own_copy", has_other_questions or any(map(_has_other_stamps, notebooks))):
        raise ValueError(
            "These exercises were made from a teacher's own copy, whose questions would be lost. "
            "Ask your teacher for today's version of them, and name it with --from."
        )
    for_nbgrader = _kind(notebooks) == "a folder for nbgrader"
    calls_solution = bool(re.search(r"(?m)^solution\(", code)) and not (solved or for_nbgrader)
    with_solutions = marks.get("with_solutions", calls_solution)
    today = Edition.of(files_of(course, for_nbgrader, stands_alone(notebooks[0]), with_solutions))
    today.beside = hidden_test_file(new, course)
    return today


def _kind(notebooks: Sequence[NotebookNode]) -> str:
    if any(map(stands_alone, notebooks)):
        return "a one-file notebook"
    is_graded = _code(notebooks).count(GRADED) > _code(notebooks).count("check(") / 2
    return "a folder for nbgrader" if is_graded or _nbgrader_marks(notebooks) else "a folder of exercises"


def _are_instructors(notebooks: Sequence[NotebookNode]) -> bool:
    """Whether they are nbgrader's source, in which every function has its solution. A release has checksums."""
    code = _code(notebooks)
    return code.count(SOLUTION) > code.count(GRADED) / 2 > 0 and "checksum" not in _nbgrader_marks(notebooks)


def _has_other_stamps(notebook: NotebookNode) -> bool:
    """Format 3 does not say that it came from a teacher's copy, but it stamped cells that we never supplied."""
    texts = {cell.text for original in originals(True) for cell in original.cells}
    for cell in notebook.cells if is_outdated(notebook) else []:
        if (mark := stamp(cell)) and mark[:8] not in texts and digest(cell.source) not in texts:
            varies = SEED.search(cell.source) or "%pip" in cell.source  # so its stamp need not be on our list
            if mark == fingerprint(cell.source) or not varies:
                return True
    return False


def _code(notebooks: Sequence[NotebookNode]) -> str:
    return "\n".join(cell.source for notebook in notebooks for cell in notebook.cells if cell.cell_type == "code")


def _nbgrader_marks(notebooks: Sequence[NotebookNode]) -> set[str]:
    return {key for notebook in notebooks for cell in notebook.cells for key in cell.metadata.get("nbgrader", {})}
