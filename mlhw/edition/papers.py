"""The instructions and forms that come with the exercises, filled in from `templates/`."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from urllib.parse import quote

from nbformat import NotebookNode

from helpers.notebook.text import printable

from ..course.editions import ASSIGNMENTS
from ..course.project import NOTEBOOKS, SOLUTIONS
from ..export.cells import tags
from ..tasks import TASKS
from .blanks import PLACEHOLDER, code_cell, text_cell
from .code import IMPORT_MY
from .course import Course

TEMPLATES = Path(__file__).with_name("templates")
NO_ADDRESS = "git+URL"
RULES = {
    "hw2": "HW2 also wants your code, so hand in its notebooks too, or use `my.hand_in(with_code=True)`.",
    "a1": "A1 forbids handing in code, so its PDF shows none.",
}
HOW_TO_SEE = (
    '- `solution("{}")`, in a new cell, shows the worked answer and how it is marked. It takes the ID in a '
    "question's heading, or a function's name. What it shows is never printed."
)
PROGRESS = f"{IMPORT_MY}\n\nmy.progress()"
HAND_IN = f"{IMPORT_MY}\n\nmy.hand_in()"


def start(course: Course, with_solutions: bool) -> list[NotebookNode]:
    steps, progress, hand_in = _texts("start", course, with_solutions, notebooks=_contents(course, NOTEBOOKS))
    return [steps, progress, _command("progress", PROGRESS), hand_in, _command("hand-in", HAND_IN)]


def start_for_nbgrader(course: Course) -> list[NotebookNode]:
    """It also holds what about.md asks, since nbgrader marks notebooks only."""
    steps, progress, form = _texts("nbgrader", course, notebooks=_contents(course, Path()))
    return [steps, progress, _command("progress", PROGRESS), text_cell("names", form.source), *about(course)[1:]]


def opening(course: Course, with_solutions: bool) -> list[NotebookNode]:
    """The first cells of a notebook that stands alone."""
    install = f'# Run this once. Leave it out if mlhw is installed already.\n%pip install --quiet "{address()}"'
    steps, form = _texts("opening", course, with_solutions)
    return [_command("install", install), steps, text_cell("names", form.source)]


def closing(course: Course) -> list[NotebookNode]:
    """Its last call is a comment, or every Run All would build a PDF."""
    progress, hand_in = _texts("closing", course)
    last = HAND_IN.replace(
        "my.hand_in", "# When you have saved your work, delete the # below and run this cell.\n# my.hand_in"
    )
    return [progress, _command("progress", PROGRESS), hand_in, _command("hand-in", last)]


def readme(course: Course, with_solutions: bool) -> str:
    holds = {sheet.name: ", ".join(sheet.questions) for sheet in course.sheets}
    holds |= {SOLUTIONS: "The worked answers that `solution` shows"} if with_solutions else {}
    rows = (f"| `{NOTEBOOKS.as_posix()}/{name}` | {contents} |" for name, contents in holds.items())
    return _filled("README.md", course, notebooks="\n".join(rows))


def settings(course: Course) -> str:
    values = {"title": course.settings.title, "subtitle": course.settings.subtitle, "assignment": course.assignment}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items() if value)
    return _filled("settings.toml", course, paper=course.settings.paper) + "".join(lines)


def about(course: Course) -> list[NotebookNode]:
    parts = re.split(r"(?m)^(?=## )", _filled("about.md", course))
    title, *statement = (text_cell(f"statement-{at}", part.strip()) for at, part in enumerate(parts))
    return [title, *(cell for cell in course.about.cells if cell.source and "prompt" not in tags(cell)), *statement]


def address() -> str:
    """Where pip got this very version from, if that is a repository that others can reach too."""
    origin = json.loads(distribution("mlhw").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and re.fullmatch(r"https://[\w./~-]+", origin["url"]):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return NO_ADDRESS


def link(text: str, file: str, cell: str = "") -> str:
    return f"[{text}]({quote(file)}{cell and '#cell-id='}{cell})"


def unbroken(text: str) -> str:
    """A narrow window would break a question's ID at its hyphen."""
    return f'<span style="white-space: nowrap">{text}</span>'


def _command(name: str, code: str) -> NotebookNode:
    return code_cell(name, code, "notebook-only")


def _contents(course: Course, folder: Path) -> str:
    asked = {sheet.name: ", ".join(map(unbroken, sheet.questions)) or "reading" for sheet in course.sheets}
    return "\n".join(f"- {link(name, (folder / name).as_posix())}: {questions}" for name, questions in asked.items())


def _texts(name: str, course: Course, with_solutions: bool = False, **values: str) -> list[NotebookNode]:
    """A cell for each part of a template."""
    solutions = HOW_TO_SEE.format(next(iter(course.schemes))) if with_solutions else ""
    task = next(name for name in [*course.task_points, *TASKS] if name in TASKS)
    steps = _filled("steps.md", course, task=task, solutions=solutions).strip()
    parts = _filled(f"{name}.md", course, steps=steps, **values).split("\n---\n")
    return [text_cell(f"{name}-{at}", part.strip(), "notebook-only") for at, part in enumerate(parts)]


def _filled(name: str, course: Course, **values: str) -> str:
    rules = " ".join(RULES[each] for each in ASSIGNMENTS if course.assignment in (each, None))
    template = Template((TEMPLATES / name).read_text(encoding="utf-8"))
    title = re.sub(r"[\\`*_<>\[\]&~|#]", r"\\\g<0>", printable(course.title))
    title = title.replace("$", "<span>$</span>")  # Jupyter would take two escaped ones for maths
    return template.substitute(values, blank=PLACEHOLDER, title=title, rules=rules)
