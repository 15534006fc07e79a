"""`mlhw exercises`: the folder that a student works in, or that a teacher gives to nbgrader."""

from pathlib import Path
from string import Template

import nbformat

from helpers.bundled import bundled

from ..export.source import Source, read_notebook
from ..report.editions import ASSIGNMENTS, QUESTION, questions, select, with_settings
from ..report.project import ABOUT, NOTEBOOKS, SETTINGS
from ..scaffold import write_new
from .blanks import Blanks
from .edition import exercise_notebook
from .graded import GradedBlanks
from .progress import PLACEHOLDER
from .tasks import TASKS

TEMPLATES = Path(__file__).with_name("templates")
RULES = {
    "hw2": "HW2 also wants your code, so hand in its notebooks with the PDF, or print the code with `--with-code`.",
    "a1": "A1 forbids handing in code, so hand in its PDF alone. That PDF shows none.",
}


def create_exercises(
    folder: Path, assignment: str | None = None, seed: int | None = None, nbgrader: bool = False
) -> list[Path]:
    """nbgrader wants the notebooks at the top of an assignment's folder, and has no use for the other files."""
    ours = [read_notebook(path) for path in sorted(bundled("notebooks").glob("[0-9]*.ipynb"))]
    sources = sorted(select(ours, assignment, extras=False), key=lambda source: source.path.name)
    files = {} if nbgrader else _other_files(sources, assignment)
    for position, source in enumerate(sources):
        notebook = source.notebook if seed is None else with_settings(source.notebook, seed=seed)
        notebook = exercise_notebook(notebook, GradedBlanks() if nbgrader else Blanks(), _links(sources, position))
        files[(Path() if nbgrader else NOTEBOOKS) / source.path.name] = f"{nbformat.writes(notebook)}\n"
    return write_new({folder / path: text.encode() for path, text in files.items()})


def _links(sources: list[Source], position: int) -> str:
    neighbours = {"Previous": position - 1, "Next": position + 1}
    names = {word: sources[index].path.name for word, index in neighbours.items() if 0 <= index < len(sources)}
    return " · ".join(f"{word}: [{name}]({name})" for word, name in names.items())


def _other_files(sources: list[Source], assignment: str | None) -> dict[Path, str]:
    def filled(name: str, **values: str) -> str:
        return Template((TEMPLATES / name).read_text(encoding="utf-8")).substitute(values, blank=PLACEHOLDER)

    commands = ["mlhw report"] if assignment else [f"mlhw report --assignment {each}" for each in ASSIGNMENTS]
    readme = filled(
        "README.md",
        title=ASSIGNMENTS.get(assignment or "", "Two machine-learning assignments"),
        notebooks="\n".join(map(_table_row, sources)),
        commands="\n".join(commands),
        rules="\n".join(RULES[each] for each in ASSIGNMENTS if assignment in (each, None)),
    )
    return {
        Path("README.md"): readme,
        SETTINGS: filled("settings.toml") + (f'assignment = "{assignment}"\n' if assignment else ""),
        ABOUT: filled("about.md", question="" if assignment == "a1" else _report_question()),
    }


def _table_row(source: Source) -> str:
    asked = questions(source.notebook)
    tasks = [f"`{name}`" for name, task in TASKS.items() if task.question in asked]
    span = f"{asked[0]} to {asked[-1]}" if len(asked) > 2 else ", ".join(asked)
    return f"| `{NOTEBOOKS.as_posix()}/{source.path.name}` | {span} | {', '.join(tasks)} |"


def _report_question() -> str:
    """HW2's question about the report itself stands in our about.md, in the paragraph under its heading."""
    paragraphs = bundled(*ABOUT.parts).read_text(encoding="utf-8").split("\n\n")
    start = next(index for index, text in enumerate(paragraphs) if QUESTION.match(text))
    return "\n\n".join([*paragraphs[start : start + 2], f"> **Answer.** {PLACEHOLDER}", ""])
