"""What our own exercises hold, for notebooks from which an editor has stripped the metadata."""

from functools import cache

from nbformat import NotebookNode

from ..course.editions import ASSIGNMENTS
from ..course.supplied import Sheet, fingerprint
from .folder import exercise_files


@cache
def known_sheets(assignment: str | None, one_file: bool = False) -> list[Sheet]:
    return [Sheet(**sheet) for sheet in _notebooks(assignment, one_file)[0].metadata.mlhw.sheets]


@cache
def known_tags() -> dict[str, list[str]]:
    """The tags of each cell that we supply, by fingerprint, as `supplied_tags` takes them."""
    forms = [(None, False), *((assignment, one_file) for assignment in ASSIGNMENTS for one_file in (False, True))]
    cells = (cell for form in forms for notebook in _notebooks(*form) for cell in notebook.cells)
    return {fingerprint(cell.source): cell.metadata.tags for cell in cells}


def _notebooks(assignment: str | None, one_file: bool) -> list[NotebookNode]:
    return [each for each in exercise_files(assignment, one_file=one_file).values() if isinstance(each, NotebookNode)]
