"""Today's edition of the same kind, assignment and seed as some old exercises."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from ..course.editions import FORMAT, is_outdated, owner_of, questions, stands_alone
from ..course.supplied import fingerprint, stamp
from ..edition.course import Course
from ..edition.folder import Files, files_of, hidden_test_file
from .carry import SOLUTION
from .releases import SEED, digest, originals

REGION = re.compile(rf"^([ \t]*){SOLUTION}$[\s\S]*?### END SOLUTION$", re.MULTILINE)


def todays_exercises(notebooks: Sequence[NotebookNode], solved: Path | None, folder: Path) -> tuple[Files, Files]:
    """The files, and those that belong beside `folder`. `solved` is the teacher's copy, if there is one."""
    marks: dict = next((each.metadata.mlhw for each in notebooks if "sheets" in each.metadata.get("mlhw", {})), {})
    cells = [cell for notebook in notebooks for cell in notebook.cells]
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    listed = [question for sheet in marks.get("sheets", []) for question in sheet["questions"]]
    asked = {*listed, *(question for notebook in notebooks for question in questions(notebook))}
    owners, seeds = {*map(owner_of, asked)}, [*map(int, SEED.findall(code))] or [0]
    assignment = marks.get("assignment", owners.pop() if len(owners) == 1 else None)
    ((seed, _),) = Counter(seeds).most_common(1)
    course = Course(solved, assignment, marks.get("seed", seed if seed or solved else None))
    if not solved and marks.get("own_copy", _differ_from_ours(notebooks, asked, listed, course)):
        raise ValueError(
            "These exercises were made from a teacher's own copy, whose questions would be lost. "
            "Name that copy with --from, or ask your teacher to upgrade them."
        )
    checks = code.count("assert verdict.passed")
    for_nbgrader = any("nbgrader" in cell.metadata for cell in cells) or checks > code.count("check(") / 2
    is_instructors = for_nbgrader and code.count(SOLUTION) > checks / 2 and not _were_released(cells)
    calls_solution = bool(re.search(r"(?m)^solution\(", code)) and not (solved or for_nbgrader)
    one_file, with_solutions = any(map(stands_alone, notebooks)), marks.get("with_solutions", calls_solution)
    files = files_of(course, for_nbgrader, one_file, with_solutions)
    if is_instructors:
        return files, hidden_test_file(folder, course)
    for cell in (cell for each in files.values() if isinstance(each, NotebookNode) for cell in each.cells):
        cell.source = REGION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", cell.source)  # as nbgrader does
    return files, {}


def _were_released(cells: Sequence[NotebookNode]) -> bool:
    return any("checksum" in cell.metadata.get("nbgrader", {}) for cell in cells)


def _differ_from_ours(notebooks: Sequence[NotebookNode], asked: set[str], listed: list[str], ours: Course) -> bool:
    """Format 3 does not say where it came from, but its list of questions and its stamps tell."""
    our_questions = {question for sheet in ours.sheets for question in sheet.questions}
    if asked - ours.schemes.keys() or (listed and our_questions - {*listed}):
        return True
    texts = {cell.text for original in originals(True) if original.format < FORMAT for cell in original.cells}
    for cell in (cell for notebook in notebooks if is_outdated(notebook) for cell in notebook.cells):
        if (mark := stamp(cell)) and mark[:8] not in texts and digest(cell.source) not in texts:
            varies = SEED.search(cell.source) or "%pip" in cell.source  # so its stamp is not on our list
            if mark == fingerprint(cell.source) or not varies:
                return True
    return False
