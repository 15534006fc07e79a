"""The files of a project folder: its notebooks, the title page's settings and the back matter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode, v4

from ..export.cells import tags
from ..export.settings import Settings
from ..export.source import ExportError, Source, read_notebook
from .editions import cells_of, tags_of_others
from .schemes import FOLDED

NOTEBOOKS = Path("notebooks")
SETTINGS = Path("report", "settings.toml")
ABOUT = Path("report", "about.md")
SOLUTIONS = "solutions.json"  # beside the notebooks of exercises that were made with them

# What the shipped files say of the whole worked solution is untrue of a part of it, or of someone else's work.
OUR_TITLE = "Two Machine-Learning Assignments, Worked in Full"
OUR_SUBTITLE = "HW2 (Fall 2015) and CSC2515 Assignment 1 (2006)"
OUR_STATEMENT = "This is a worked solution, not a student's submission."


@dataclass(frozen=True)
class Parts:
    """What a PDF is made of. A student's hand-in adds a `note` for the title page, and `reminders` for the screen."""

    sources: list[Source]
    settings: Settings
    about: Source | None
    note: str = ""
    reminders: Sequence[str] = ()
    has_crashed: bool = False


def find_notebooks(paths: Sequence[Path]) -> list[Source]:
    paths = paths or _project_notebooks()
    if not paths and any(Path("..", NOTEBOOKS).glob("*.ipynb")):
        raise ExportError(
            f"This is the folder {Path.cwd().name}. Type `cd ..` to go up to the project's, and try again."
        )
    if not paths:
        raise ExportError(
            f"No notebooks in {NOTEBOOKS.resolve()}. Name some, go to the project's folder, "
            "or make one with `mlhw init DIR`."
        )
    return [read_notebook(path) for path in dict.fromkeys(paths)]


def project_of(notebooks: Path) -> Path:
    """The folder that holds `notebooks` and `report`. Notebooks that lie anywhere else are a project by themselves."""
    return notebooks.parent if notebooks.name == NOTEBOOKS.name else notebooks


def is_whole_project(sources: Sequence[Source]) -> bool:
    return {source.path.resolve() for source in sources} == {path.resolve() for path in _project_notebooks()}


def retitled(settings: Settings, title: str) -> Settings:
    """Replaces our title and subtitle, and keeps any that the user has written."""
    return replace(
        settings,
        title=title if settings.title in (OUR_TITLE, Settings().title) else settings.title,
        subtitle="" if settings.subtitle == OUR_SUBTITLE else settings.subtitle,
    )


def read_about(assignment: str | None, unless_ours: bool) -> Source | None:
    """As one cell, so that its links and footnotes find their definitions."""
    cells = about_cells(ABOUT, assignment) if ABOUT.exists() else []
    if not cells or (unless_ours and any(OUR_STATEMENT in cell.source for cell in cells)):
        return None
    return Source(_as_notebook("".join(cell.source for cell in cells if not tags(cell))), ABOUT)


def without_stand_ins(about: Source) -> Source:
    """A line with `<!-- stand-in -->` credits data that only the offline edition uses."""
    return Source(_as_notebook(re.sub(r"(?m)^.*<!-- *stand-in *-->.*\n?", "", about.notebook.cells[0].source)), ABOUT)


def about_notebook(path: Path, assignment: str | None) -> NotebookNode:
    return NotebookNode(v4.new_notebook(), cells=about_cells(path, assignment))


def about_cells(path: Path, assignment: str | None) -> list[NotebookNode]:
    """A line that ends in `<!-- a1 -->`, `<!-- hw2 -->` or `<!-- both -->` is treated like a cell with that tag.

    A marking scheme, and hints that no student has changed, become cells with those tags.
    """
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ExportError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    for tag in tags_of_others(assignment):
        text = re.sub(rf"(?im)^.*<!-- *{tag} *--> *$\n?", "", text)
    cells = [v4.new_markdown_cell(part) for part in re.split(r"(<details>[\s\S]*?</details>)", text)]
    for cell in cells:
        if FOLDED.match(cell.source):
            cell.metadata["tags"] = ["marking"]
        elif cell.source.startswith("<details><summary>Hint") and (OUR_STATEMENT in text or _is_ours(cell.source)):
            cell.metadata["tags"] = ["hints"]
    return cells_of(v4.new_notebook(cells=cells), assignment)


def _is_ours(text: str) -> bool:
    from helpers.bundled import bundled  # loading `helpers` would hold up the solved report by a second

    return text in bundled(*ABOUT.parts).read_text(encoding="utf-8")


def _as_notebook(text: str) -> NotebookNode:
    return v4.new_notebook(cells=[v4.new_markdown_cell(text)])


def _project_notebooks() -> list[Path]:
    return sorted(path for path in NOTEBOOKS.glob("*.ipynb") if not path.name.startswith("."))
