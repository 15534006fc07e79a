"""Knowing each uploaded notebook by its content, whatever it is called."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import v4

from ..course.editions import questions
from ..course.project import ABOUT
from ..course.supplied import Sheet
from ..export.source import ExportError, Source, read_notebook
from .uploads import upload_number

HINT = re.compile(r"<details><summary>Hint.*?</details>", re.DOTALL)


def notebooks_in(folder: Path, problems: list[str]) -> Iterator[Source]:
    """about.md counts as one."""
    for path in sorted([*folder.rglob("*.ipynb"), *folder.rglob(ABOUT.name)]):
        try:
            yield read_notebook(path) if path.suffix == ".ipynb" else _about(path)
        except (ExportError, OSError):
            problems.append(f"{path.relative_to(folder).as_posix()} is damaged, and cannot be read.")


def _about(path: Path) -> Source:
    text = HINT.sub("", path.read_text(encoding="utf-8-sig", errors="replace"))
    return Source(v4.new_notebook(cells=[v4.new_markdown_cell(text)]), path)


def likeness(source: Source, sheet: Sheet) -> tuple[int, int]:
    """How many of the sheet's questions it holds, and how many of its functions."""
    code = "\n".join(cell.source for cell in source.notebook.cells if cell.cell_type == "code")
    defined = set(re.findall(r"(?m)^def (\w+)", code))
    return len({*questions(source.notebook)} & {*sheet.questions}), len(defined & {*sheet.tasks})


def chosen(sources: Sequence[Source], sheets: Sequence[Sheet], folder: Path, problems: list[str]) -> dict[str, Source]:
    """The upload to mark for each sheet, by its name. Of several it is the latest, or else the one with that name."""

    def named(source: Source) -> str:
        return source.path.relative_to(folder).as_posix()

    found = {}
    for sheet in sheets:
        copies = [s for s in sources if any(likeness(s, sheet)) and sheet is max(sheets, key=lambda x: likeness(s, x))]
        copies.sort(key=lambda s: (bool(likeness(s, sheet)[0]), upload_number(named(s)), s.path.name == sheet.name))
        if not copies:
            if not any(f"{sheet.name} is damaged" in each for each in problems):
                problems.append(f"{sheet.name} is missing.")
            continue
        found[sheet.name] = copies.pop()
        if copies:
            others = ", ".join(map(named, copies))
            problems.append(f"{sheet.name} came more than once. {named(found[sheet.name])} was marked, not {others}.")
    return found
