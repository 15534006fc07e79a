"""Upgrading a whole folder, or a notebook that stands alone."""

import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.editions import is_exercise, questions, stands_alone
from ..course.project import NOTEBOOKS, SOLUTIONS
from ..course.teaching import TEACHING
from ..edition.blanks import PLACEHOLDER
from ..edition.folder import Files, as_bytes
from ..export.source import Source, read_notebook
from ..scaffold import PATTERNS, write_new
from .carry import carried
from .edits import with_teaching, without_teaching
from .releases import advice, digest, original_of, stored
from .today import todays_exercises


def upgrade(old: Path, new: Path, solved: Path | None = None) -> list[str]:
    """Writes `new`, or nothing at all, and returns notes on what the user should look at."""
    old.stat()
    if new.exists() or new.is_symlink():
        raise ValueError(f"{new} already exists. Choose a new name.")
    if new.resolve().is_relative_to(old.resolve()):
        raise ValueError(f"{new} lies inside {old}, which is never changed. Choose a name beside it, such as ../new.")
    if not new.absolute().parent.is_dir():
        raise ValueError(f"There is no folder {new.parent}.")
    work = _Work(old, new, solved)
    with TemporaryDirectory(dir=new.parent, prefix=".mlhw-") as scratch:
        draft = Path(scratch, "new")
        write_new({draft / path: as_bytes(contents) for path, contents in work.files.items()})
        if old.is_dir():
            _copy(old, draft / work.rest, work.done)
        write_new({path: as_bytes(contents) for path, contents in work.beside.items()})
        (draft / old.name if old.is_file() and new.suffix == ".ipynb" else draft).rename(new)
    return work.notes


class _Work:
    """`files` make up the new folder. They take the place of the old files in `done`; the others go into `rest`."""

    def __init__(self, old: Path, new: Path, solved: Path | None) -> None:
        self.files, self.beside, self.done, self.notes = Files(), Files(), set[Path](), list[str]()
        home = old / NOTEBOOKS if any((old / NOTEBOOKS).glob("*.ipynb")) else old
        sources = [read_notebook(path) for path in ([old] if old.is_file() else sorted(home.glob("[!.]*.ipynb")))]
        exercises = [source.notebook for source in sources if is_exercise(source.notebook)]
        is_alone = [*map(stands_alone, exercises)]
        if old.is_file() and not any(is_alone):
            raise ValueError(f"{old} does not hold a whole assignment. Name the folder that it belongs to.")
        if old.resolve().name == NOTEBOOKS.name and (old.resolve().parent / "report").is_dir():
            raise ValueError(f"Name the folder above {old}, which also holds your settings.")
        if any(is_alone) and len(is_alone) > 1:
            raise ValueError(f"{home} holds several sets of exercises. Name the notebook that you want upgraded.")
        if solved and not exercises:
            raise ValueError(f"--from is for exercises, and {old} holds none.")
        if solved and advice([read_notebook(path) for path in solved.glob(f"{NOTEBOOKS}/[!.]*.ipynb")]):
            raise ValueError(f"{solved} comes from an earlier release too. Upgrade it first, and name the new copy.")
        today, self.beside = todays_exercises(exercises, solved, new) if exercises else (_todays_project(), {})
        self.rest = NOTEBOOKS if home == old and any(NOTEBOOKS in path.parents for path in today) else Path()
        is_split = not exercises and not (home / TEACHING).is_dir()  # hints and marking schemes were in the chapters
        if any(is_alone):
            (source,) = (each for each in sources if is_exercise(each.notebook))
            today = {Path(source.path.name): notebook for notebook in today.values()}
        self._carry_notebooks(old, sources, with_teaching(today) if is_split else today, are_exercises=bool(exercises))
        if is_split:
            self.files = without_teaching(self.files, today)
        for path, text in today.items():
            if isinstance(text, str):
                self._carry_text(old / path, path, text)

    def _carry_notebooks(self, old: Path, sources: list[Source], today: Files, are_exercises: bool) -> None:
        notebooks = {path: each for path, each in today.items() if isinstance(each, NotebookNode)}
        homes = {source: _home_of(source, notebooks, are_exercises) for source in sources}
        for path, notebook in notebooks.items():
            copies = [source for source, home in homes.items() if home == path]
            if not copies and (old / path).is_file():
                copies = [read_notebook(old / path)]
            for source in copies:
                name = path if are_exercises and len(copies) == 1 else path.with_name(source.path.name)
                self.files[name], notes = carried(source.notebook, notebook)
                self.done.add(source.path)
                notes += [f"It was called {source.path.name}."] * (name.name != source.path.name)
                notes += ["It is one of several copies. Keep the one with your work."] * (len(copies) > 1)
                self.notes += [f"{name.name}: {note}" for note in notes]
            if not copies and are_exercises:
                self.files[path] = notebook
                self.notes += [f"{path.name} was not there, so it is blank."] * bool(questions(notebook))
        if not self.done:
            raise ValueError(f"{old} holds no notebook from `mlhw init` or `mlhw exercises`.")

    def _carry_text(self, file: Path, path: Path, today: str) -> None:
        """A file that the user changed is kept whole. Today's goes beside it, if it has something new to say."""
        theirs = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else None
        if theirs is None or digest(theirs) in {digest(today), *stored()["files"].split()} or path.name == SOLUTIONS:
            self.files[path] = today
            self.done.add(file)
        elif path.suffix == ".md" and digest(today) not in stored()["files"].split():
            news = [part for part in today.split("\n\n") if PLACEHOLDER not in part and part.strip() not in theirs]
            if news and not file.with_suffix(".new.md").exists():
                self.files[path.with_suffix(".new.md")] = today
                self.notes.append(f"{path} is kept as you had it. Today's is beside it, as {path.stem}.new.md.")


def _todays_project() -> Files:
    paths = (path for pattern in PATTERNS for path in sorted(bundled().glob(pattern)))
    return {
        path.relative_to(bundled()): read_notebook(path).notebook
        if path.suffix == ".ipynb"
        else path.read_text("utf-8")
        for path in paths
    }


def _home_of(source: Source, today: dict[Path, NotebookNode], are_exercises: bool) -> Path | None:
    """A notebook of ours is known by its questions, and failing that by its name. A user's own has no home."""
    asked, cells = {*questions(source.notebook)}, source.notebook.cells
    chapters = [path for path in today if len(path.parts) <= 2]
    likeness = {path: (len(asked & {*questions(today[path])}), path.name == source.path.name) for path in chapters}
    home = max(chapters, key=likeness.__getitem__)
    supplied = {cell.text for cell in original_of(cells, today[home].cells, are_exercises).cells}
    is_ours = any(cell.source and digest(cell.source) in supplied for cell in cells) and not are_exercises
    return home if likeness[home][1] or (likeness[home][0] and (is_ours or is_exercise(source.notebook))) else None


def _copy(old: Path, new: Path, done: Collection[Path]) -> None:
    """Links stay links, so nothing is written through one. What Python has cached is of no use to today's code."""
    new.mkdir(exist_ok=True)
    for path in old.iterdir():
        if path in done or path.name == "__pycache__":
            continue
        if path.is_dir() and ((new / path.name).is_dir() or not path.is_symlink()):
            _copy(path, new / path.name, done)
        elif (new / path.name).exists():
            raise ValueError(f"{path} has the name of one of today's files. Rename it, and try again.")
        else:
            shutil.copy2(path, new / path.name, follow_symlinks=False)
