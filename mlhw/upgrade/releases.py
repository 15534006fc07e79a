"""What each release supplied, so that a user's work can be told from it. tests/release/derive.py writes the list."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from ..course.editions import FORMAT, is_exercise, is_outdated
from ..course.supplied import fingerprint, stamp
from ..course.teaching import TEACHING
from ..export.source import Source, read_notebook

SEED = re.compile(r"(?m)^seed *= *(\d+)")
ADDRESS = re.compile(r'(?<=%pip install --quiet )"git\+https\S+@\w{40}"')
ADVICE = "These notebooks come from an earlier release. `mlhw upgrade OLD NEW` carries your work over to today's."


class Supplied(NamedTuple):
    """A cell as we wrote it. `place` names the cell that stands for it today, if there is one."""

    text: str
    id: str
    place: str
    marks: str


@dataclass(frozen=True)
class Original:
    """One solved notebook of a release, or all of its exercises."""

    format: int
    cells: list[Supplied]

    @classmethod
    def today(cls, cells: Iterable[NotebookNode]) -> "Original":
        return cls(FORMAT, [Supplied(digest(cell.source), cell.id, cell.id, marks(cell)) for cell in cells])

    def of(self, cell: NotebookNode) -> list[Supplied]:
        """What the cell may have come as: by its ID, which Colab keeps in the metadata, its stamp or its text."""
        by_id = [each for each in self.cells if each.id and each.id in (cell.get("id"), cell.metadata.get("id"))]
        texts = [(stamp(cell) or "")[:8], digest(cell.source)]
        return by_id or [each for text in texts for each in self.cells if each.text == text]


def digest(text: str) -> str:
    """It is the same for every seed, and for every address from which the package was installed."""
    return fingerprint(ADDRESS.sub('"git+URL"', SEED.sub("seed = 0", text)))[:8]


def marks(cell: NotebookNode) -> str:
    """A digest of what a teacher may change in a cell, other than its text."""
    prompt = [cell.metadata.get("mlhw", {}).get(key) for key in ("prompt", "sets")]
    points = cell.metadata.get("nbgrader", {}).get("points", 0)
    return fingerprint(json.dumps([cell.cell_type, sorted(cell.metadata.get("tags", [])), prompt, f"{points:g}"]))[:4]


@cache
def stored() -> dict:
    return json.loads(Path(__file__).with_name("releases.json").read_bytes())


@cache
def originals(are_exercises: bool) -> list[Original]:
    return [
        Original(int(name[0]), [Supplied(*cell.split(":")) for cell in cells.split()])
        for name, cells in stored()["exercises" if are_exercises else "solved"].items()
    ]


def original_of(cells: Iterable[NotebookNode], today: Iterable[NotebookNode], are_exercises: bool) -> Original:
    """The one that has most of these cells. Today's wins a tie."""
    texts = {digest(cell.source) for cell in cells}
    candidates = [Original.today(today), *originals(are_exercises)]
    return max(candidates, key=lambda original: len(texts.intersection(each.text for each in original.cells)))


def advice(sources: Sequence[Source]) -> str | None:
    """What to tell a user whose notebooks are too old to run."""
    return ADVICE if any(map(_is_old, sources)) else None


def _is_old(source: Source) -> bool:
    if is_exercise(source.notebook):
        return is_outdated(source.notebook)
    if (source.path.parent / TEACHING).is_dir() or original_of(source.notebook.cells, [], False).format == FORMAT:
        return False
    from helpers.bundled import bundled  # loading `helpers` takes a second

    today = [cell for path in bundled("notebooks").rglob("*.ipynb") for cell in read_notebook(path).notebook.cells]
    code = [cell for cell in source.notebook.cells if cell.cell_type == "code"]
    return original_of(code, today, False).format < FORMAT
