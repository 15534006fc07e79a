"""The files of a project folder: its notebooks, the title page's settings and the back matter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode, v4

from ..export.settings import Settings
from ..export.source import ExportError, Source, read_notebook
from .editions import cells_of, tags_of_others

NOTEBOOKS = Path("notebooks")
SETTINGS = Path("report", "settings.toml")
ABOUT = Path("report", "about.md")

# What the shipped files say of the whole worked solution is untrue of a part of it, or of someone else's work.
OUR_TITLE = "Two Machine-Learning Assignments, Worked in Full"
OUR_SUBTITLE = "HW2 (Fall 2015) and CSC2515 Assignment 1 (2006)"
OUR_STATEMENT = "This is a worked solution, not a student's submission."


def find_notebooks(paths: Sequence[Path]) -> list[Source]:
    paths = paths or _project_notebooks()
    if not paths:
        raise ExportError(
            f"No notebooks in {NOTEBOOKS.resolve()}. Name some, go to the project's folder, "
            "or make one with `mlhw init DIR`."
        )
    return [read_notebook(path) for path in dict.fromkeys(paths)]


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
    """A line that ends in `<!-- a1 -->`, `<!-- hw2 -->` or `<!-- both -->` is treated like a cell with that tag."""
    if not ABOUT.exists():
        return None
    try:
        text = ABOUT.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ExportError(f"{ABOUT} is not in UTF-8. Save it again with that encoding.") from None
    if unless_ours and OUR_STATEMENT in text:
        return None
    for tag in tags_of_others(assignment):
        text = re.sub(rf"(?im)^.*<!-- *{tag} *--> *$\n?", "", text)
    return Source(_as_notebook("".join(cell.source for cell in cells_of(_as_notebook(text), assignment))), ABOUT)


def _as_notebook(text: str) -> NotebookNode:
    return v4.new_notebook(cells=[v4.new_markdown_cell(text)])


def _project_notebooks() -> list[Path]:
    return sorted(path for path in NOTEBOOKS.glob("*.ipynb") if not path.name.startswith("."))
