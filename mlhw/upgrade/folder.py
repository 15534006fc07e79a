"""Upgrading a whole folder, or a notebook that stands alone."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from ..course.editions import is_exercise, questions, stands_alone
from ..course.project import NOTEBOOKS, SETTINGS, SOLUTIONS
from ..course.teaching import TEACHING
from ..edition.blanks import PLACEHOLDER
from ..edition.folder import as_bytes
from ..export.source import Source, read_notebook
from ..scaffold import write_new
from .carry import carried
from .code import GONE, START, mended
from .edits import with_teaching, without_teaching
from .releases import digest, original_of, stored
from .today import Edition, notebooks_in, todays_exercises, todays_project


def upgrade(old: Path, new: Path, teachers: Path | None = None) -> list[str]:
    """Writes `new`, or nothing at all, and returns notes on what the user should look at."""
    if new.exists() or new.is_symlink():
        raise ValueError(f"{new} already exists. Choose a new name.")
    if new.resolve().is_relative_to(old.resolve()):
        raise ValueError(f"{new} lies inside {old}, which is never changed. Choose a name beside it, such as ../new.")
    if not new.parent.is_dir():
        raise ValueError(f"There is no folder {new.parent}.")
    sources = notebooks_in(old)
    exercises = [source for source in sources if is_exercise(source.notebook)]
    _check_kind(old, exercises, teachers)
    today = todays_exercises(exercises, teachers, new) if exercises else todays_project()
    work = _Work(old, sources, today, are_exercises=bool(exercises))
    with TemporaryDirectory(dir=new.parent, prefix=".mlhw-") as scratch:
        draft = Path(scratch, "new")
        write_new({draft / path: as_bytes(contents) for path, contents in work.files.items()})
        if old.is_dir():
            _copy(old, draft / work.rest, work.done)
        write_new({path: as_bytes(contents) for path, contents in today.beside.items()})
        (draft / old.name if old.is_file() and new.suffix == ".ipynb" else draft).rename(new)
    return work.notes


def _check_kind(old: Path, exercises: Sequence[Source], teachers: Path | None) -> None:
    is_alone = any(stands_alone(source.notebook) for source in exercises)
    if old.is_file() and not is_alone:
        raise ValueError(f"{old} does not hold a whole assignment. Name the folder that it belongs to.")
    if old.resolve().name == NOTEBOOKS.name and (old.resolve().parent / SETTINGS).exists():
        raise ValueError(f"Name the folder above {old}, which also holds your settings.")
    if is_alone and len(exercises) > 1:
        raise ValueError(f"{old} holds several sets of exercises. Name the notebook that you want upgraded.")
    if teachers and not exercises:
        raise ValueError(f"--from is for exercises, and {old} holds none.")


class _Work:
    """`files` make up the new folder. They take the place of the old files in `done`; the others go into `rest`."""

    def __init__(self, old: Path, sources: Sequence[Source], today: Edition, are_exercises: bool) -> None:
        self.files: dict[Path, NotebookNode | bytes] = {}
        self.done, self.notes, self._are_exercises = set[Path](), list[str](), are_exercises
        home = sources[0].path.parent
        chapters = NOTEBOOKS if any(path.parent == NOTEBOOKS for path in today.notebooks) else Path()
        self.rest = chapters if home == old else Path()
        had_teaching_inside = not are_exercises and not (home / TEACHING).is_dir()
        notebooks = with_teaching(today.notebooks) if had_teaching_inside else today.notebooks
        homes = {source: self._home_of(source, notebooks) for source in sources}
        if not any(homes.values()):
            raise ValueError(f"{old} holds no notebook that matches today's edition, so there is nothing to upgrade.")
        for path, notebook in notebooks.items():
            elsewhere = [read_notebook(old / path)] if (old / path).parent != home and (old / path).is_file() else []
            self._carry(path, notebook, [source for source in sources if homes[source] == path] or elsewhere)
        if had_teaching_inside:
            self.files |= without_teaching(self.files.values(), today.notebooks)
        for source in (source for source in sources if not homes[source]):
            self._mend(chapters / source.path.name, source)
        for path, contents in today.others.items():
            self._keep_or_replace(old / path, path, contents)

    def _home_of(self, source: Source, today: dict[Path, NotebookNode]) -> Path | None:
        """A notebook of ours is known by its questions, and failing that by its name. A user's own has no home."""
        asked, cells = {*questions(source.notebook)}, source.notebook.cells
        chapters = [path for path in today if path.parent in (Path(), NOTEBOOKS)]
        likeness = {path: (len(asked & {*questions(today[path])}), path.name == source.path.name) for path in chapters}
        home = max(chapters, key=likeness.__getitem__)
        supplied = {cell.text for cell in original_of(cells, today[home].cells, self._are_exercises).cells}
        is_ours = any(cell.source and digest(cell.source) in supplied for cell in cells)
        return home if likeness[home][1] or (likeness[home][0] and is_ours) else None

    def _carry(self, path: Path, today: NotebookNode, copies: Sequence[Source]) -> None:
        for source in copies:
            name = path if self._are_exercises and len(copies) == 1 else path.with_name(source.path.name)
            self.files[name], notes = carried(source.notebook, today)
            self.done.add(source.path)
            if len(copies) > 1:
                notes.append(f"It is one of several copies of {path.name}. Keep the one with your work.")
            elif name.name != source.path.name:
                notes.append(f"It was called {source.path.name}.")
            self.notes += [f"{name.name}: {note}" for note in notes]
        if self._are_exercises and not copies:
            self.files[path] = today
            if questions(today):
                self.notes.append(f"{path.name} was not there, so it is blank.")

    def _mend(self, path: Path, source: Source) -> None:
        """A notebook that is not in today's edition is copied, unless it would fail or pass for an exercise."""
        gone = []
        was_exercise = is_exercise(source.notebook)
        for cell in (cell for cell in source.notebook.cells if cell.cell_type == "code"):
            cell.source, names = mended(START.sub("", cell.source))
            gone += names
        if gone:
            self.notes.append(f"{path.name} {GONE.format(', '.join(gone))}")
        if was_exercise:
            source.notebook.metadata.pop("mlhw", None)
            self.notes.append(f"{path.name} is not one of today's exercises. It is kept, without its set-up.")
        if gone or was_exercise:
            self.files[path] = source.notebook
            self.done.add(source.path)

    def _keep_or_replace(self, file: Path, path: Path, today: bytes) -> None:
        """A file that the user changed is kept whole. Today's goes beside it, if it has something new to say."""
        texts = (file.read_bytes() if file.is_file() else today, today)
        theirs, ours = (text.decode("utf-8-sig", "replace").replace("\r\n", "\n") for text in texts)
        released, spare = stored()["files"].split(), path.with_stem(f"{path.stem}-new")
        has_news = any(PLACEHOLDER not in part and part.strip() not in theirs for part in ours.split("\n\n"))
        if digest(theirs) in (digest(ours), *released) or path.name == SOLUTIONS:
            self.files[path] = today
            self.done.add(file)
        elif has_news and path != SETTINGS and digest(ours) not in released:
            while file.with_name(spare.name).exists():
                spare = spare.with_stem(f"{spare.stem}-new")
            self.files[spare] = today
            self.notes.append(f"{path} is kept as you had it. Today's is beside it, as {spare.name}.")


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
