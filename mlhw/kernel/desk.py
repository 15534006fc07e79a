"""`my.progress()` and `my.hand_in()`, which spare a student the terminal. Both read the saved notebooks."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from IPython.display import DisplayHandle

from helpers.notebook.text import as_text, boxed, literal, say

from ..course.editions import ASSIGNMENTS, owner_of, stands_alone
from ..course.project import ABOUT, NOTEBOOKS, about_notebook, project_of
from ..export.source import Source, read_notebook
from ..hand_in.homework import Homework, exercises_in
from ..hand_in.one_file import back_matter
from ..hand_in.progress import BRING_BACK, Item, Kind, State, survey, survey_about
from .session import Session

SIGNS = {State.DONE: "✓", State.FAILING: "✗", State.BORROWED: "↪", State.UNCHECKED: "?", State.TO_DO: "○"}
NAME = re.compile(r"[^\W_]+([_./-][^\W_]+)*[,.]?")
SAVE = (
    "This reads your files as they were last **saved**. If you have typed or run anything since, choose *File*, "
    "then *Save All*, and run this cell again."
)
NO_FILE = (
    "This needs your notebook as a file in {}, and there is none. In Colab, choose *File*, *Download*, "
    "*Download .ipynb*, drag that file into the *Files* pane on the left, and run this cell again."
)


class Lost(ValueError):
    """The message tells the student how to put their work where we can read it."""


def show_progress(folder: Path, notebook: str | None) -> None:
    if _is_unattended():
        return
    try:
        homework = _find(folder, notebook)
        homework.refuse_copies(homework.sources)
    except ValueError as error:
        return _tell("No progress to show", error)
    items = survey(homework, homework.sources, whole=True)
    if stands_alone(homework.sources[0].notebook):
        about = back_matter(homework.sources[0])
    else:
        path = project_of(homework.folder) / ABOUT
        about = Source(about_notebook(path, None), path) if path.is_file() else None
    items += survey_about(about) if about else []
    summary = f"**{sum(item.state == State.DONE for item in items)} of {len(items)} done.** {SAVE}"
    advice = ["", BRING_BACK] * any(item.kind in (Kind.DELETED, Kind.NOTEBOOK) for item in items)
    say("\n".join([summary, *_lists(items, folder), *advice]), mlhw={"screen": True})


def hand_in(folder: Path, assignment: str | None, notebook: str | None, with_code: bool) -> None:
    if _is_unattended():
        return
    try:
        homework = _find(folder, notebook)
    except ValueError as error:
        return _tell("No PDF", error)
    say(SAVE, mlhw={"screen": True})
    owners = {owner_of(question) for sheet in homework.sheets for question in sheet.questions}
    first, project = homework.sources[0], project_of(homework.folder)
    if stands_alone(first.notebook):
        project, files = homework.folder, [f"./{first.path.name}"]
    else:
        files = [] if project != homework.folder else [f"./{source.path.name}" for source in homework.sources]
    for each in [assignment] if assignment or len(owners) == 1 else ASSIGNMENTS:
        options = [*[f"--assignment={each}"] * bool(each), *["--with-code"] * with_code]
        _build([*files, *options], project, folder)


def _build(arguments: list[str], project: Path, folder: Path) -> None:
    """In a process of its own, since the command runs an event loop and so does this kernel."""
    line = DisplayHandle()
    line.display({"text/markdown": "*Running your notebooks afresh, which may take a minute or two…*"}, raw=True)
    plain = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"}  # which ipykernel sets
    done = subprocess.run(
        [sys.executable, "-m", "mlhw", "report", *arguments],
        cwd=project,
        env=plain | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    notes = re.split(r"(?m)^(?:Warning|Error): ", done.stderr)[1:]
    if written := re.search(r"(?m)^Wrote (.*)", done.stdout):
        pdf = project / written[1]
        opening = f"**Your PDF is {_link(_plain(written[1]), pdf, folder)}.** Read it before you hand it in."
        notes = [*done.stdout[: written.start()].splitlines(), *notes]
    else:
        opening, notes = "**No PDF was written.**", notes or [done.stderr[-1000:]]
    listed = [f"- {_plain(note.replace('`', '').replace('**', ''))}" for note in notes]
    line.update({"text/markdown": "\n".join([opening, "", *listed])}, raw=True, metadata={"mlhw": {"screen": True}})


def _find(folder: Path, notebook: str | None) -> Homework:
    if notebook:
        homework = Homework.of([read_notebook(folder / notebook)]) if (folder / notebook).is_file() else None
        if not homework or not homework.sources:
            raise Lost(f"There are no exercises named {literal(notebook)} in {literal(folder)}.")
        return homework
    session = Session.active
    for each in [] if session and session.alone else [folder / NOTEBOOKS, folder]:
        homework = Homework.in_folder(each)
        if any(map(homework.sheet_of, homework.sources)):
            return homework
    found = [source for source in exercises_in(folder) if stands_alone(source.notebook)]
    if not found:
        raise Lost(NO_FILE.format(literal(folder)))
    if len(found) > 1:
        names = ", ".join(literal(source.path.name) for source in found)
        raise Lost(f'Which of {names} is this notebook? Name it between the brackets, as in `notebook="mine.ipynb"`.')
    return Homework.of(found)


def _lists(items: list[Item], folder: Path) -> Iterator[str]:
    for file, its_items in groupby(items, lambda item: item.file):
        yield from ["", f"| {literal(file.name)} | Kind | State |", "|:--|:--|:--|"]
        for item in its_items:
            link = _link(_plain(item.name), file, folder, item.cell)
            yield f"| {link} | {item.kind} | {SIGNS[item.state]} {item.state} |"


def _link(text: str, file: Path, folder: Path, cell: str = "") -> str:
    """JupyterLab opens the file, at that cell. Colab follows no such link."""
    if "google.colab" in sys.modules:
        return text
    return f"[{text}]({quote(Path(os.path.relpath(file, folder)).as_posix())}{f'#cell-id={cell}' if cell else ''})"


def _plain(text: str) -> str:
    """As `as_text`, but a name such as logreg_nll is no markup, and as code it would not look like a link."""
    return " ".join(word if NAME.fullmatch(word) else as_text(word) for word in text.split())


def _tell(label: str, error: ValueError) -> None:
    say(boxed(label, str(error) if isinstance(error, Lost) else as_text(str(error))), mlhw={"screen": True})


def _is_unattended() -> bool:
    return bool(os.environ.get("MLHW_RUNNING") or os.environ.get("NBGRADER_EXECUTION"))
