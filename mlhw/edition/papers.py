"""The instructions and forms that come with the exercises, filled in from `templates/`."""

import json
import re
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from ..course.editions import ASSIGNMENTS
from ..course.project import NOTEBOOKS
from ..course.supplied import Sheet
from .blanks import PLACEHOLDER, code_cell, text_cell

TEMPLATES = Path(__file__).with_name("templates")
NO_ADDRESS = "git+URL"
RULES = {
    "hw2": "HW2 also wants your code, so hand in its notebooks with the PDF, or print the code with `--with-code`.",
    "a1": "A1 forbids handing in code, so hand in its PDF alone. That PDF shows none.",
}
EXAMPLES = {
    "hw2": {"call": "linear_predict(W, X)", "task": "logreg_nll", "question": "HW2-W2a"},
    "a1": {"call": "bernoulli_estimate(X, y)", "task": "l1_log_likelihood", "question": "A1-1a"},
}


def readme(sheets: Sequence[Sheet], assignment: str | None) -> str:
    commands = ["mlhw report"] if assignment else [f"mlhw report --assignment {each}" for each in ASSIGNMENTS]
    return _filled("README.md", assignment, notebooks="\n".join(map(_table_row, sheets)), commands="\n".join(commands))


def settings(assignment: str | None) -> str:
    return _filled("settings.toml") + (f'assignment = "{assignment}"\n' if assignment else "")


def about() -> list[NotebookNode]:
    return [text_cell(section.strip()) for section in re.split(r"(?m)^(?=## )", _filled("about.md"))]


def instructions(assignment: str | None) -> NotebookNode:
    return text_cell(_filled("nbgrader.md", assignment), "notebook-only")


def opening(assignment: str) -> list[NotebookNode]:
    """The first cells of a notebook that stands alone."""
    install = f'# Run this once. Leave it out if mlhw is installed already.\n%pip install --quiet "{address()}"'
    text, form = _filled("opening.md", assignment).split("\n---\n")
    return [code_cell(install, "notebook-only"), text_cell(text.strip(), "notebook-only"), text_cell(form.strip())]


def closing(assignment: str) -> NotebookNode:
    return text_cell(_filled("closing.md", assignment, file=f"{assignment}.ipynb"), "notebook-only")


def address() -> str:
    """Where pip got this very version from, if that is a repository that others can reach too."""
    origin = json.loads(distribution("mlhw").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and re.fullmatch(r"https://[\w./~-]+", origin["url"]):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return NO_ADDRESS


def _filled(name: str, assignment: str | None = None, **values: str) -> str:
    def text(name: str) -> str:
        return (TEMPLATES / name).read_text(encoding="utf-8")

    return Template(text(name)).substitute(
        values,
        blank=PLACEHOLDER,
        steps=Template(text("steps.md")).substitute(EXAMPLES[assignment or "hw2"]).strip(),
        title=ASSIGNMENTS.get(assignment or "", "Two machine-learning assignments"),
        rules="\n".join(RULES[each] for each in ASSIGNMENTS if assignment in (each, None)),
    )


def _table_row(sheet: Sheet) -> str:
    asked = sheet.questions
    span = f"{asked[0]} to {asked[-1]}" if len(asked) > 2 else ", ".join(asked)
    link = f"[{sheet.name}]({NOTEBOOKS.as_posix()}/{sheet.name})"
    return f"| {link} | {span} | {', '.join(f'`{name}`' for name in sheet.tasks)} |"
