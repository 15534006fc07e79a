"""Whose each uploaded file is, in a zip or a folder as Canvas or Moodle gives it."""

import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from io import FileIO
from logging import getLogger
from pathlib import Path, PurePosixPath
from typing import IO

MOST_STUDENTS, MOST_BYTES = 2000, 50 * 10**9
MOST_FILES_EACH, MOST_BYTES_EACH = 5000, 500 * 10**6
CANVAS = re.compile(r"(?P<name>[^/]*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_\d+_(?P<file>[^/]+)")
MOODLE = re.compile(r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?/?(?P<file>.+)")
FOLDER = re.compile(r"(?P<name>[^/]+)/(?P<file>.+)")
ONE_FILE = re.compile(r"(?P<file>(?P<name>[^/]+)\.(?:ipynb|zip))")
JUNK = re.compile(r"(^|/)(\.[^./]|__MACOSX/|__pycache__/)")
REPEAT = re.compile(r"-(\d+)(?=\.\w+$|/)")  # how Canvas marks a later upload of one name


@dataclass(frozen=True)
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Submission:
    name: str
    id: str
    is_late: bool = False
    files: list[File] = field(default_factory=list)

    def unpack(self, folder: Path) -> list[str]:
        """Writes the files, with each of the student's own zips as a folder, and returns the problems."""
        waiting = sorted(self.files, key=lambda file: upload_number(file.name))
        problems, count, size = list[str](), 0, 0
        for file in waiting:
            count, size = count + 1, size + file.size
            if count > MOST_FILES_EACH or size > MOST_BYTES_EACH:
                limits = f"{MOST_FILES_EACH:,} files or {MOST_BYTES_EACH // 10**6} MB"
                return [*problems, f"It holds more than {limits}, so {file.name} and what follows were left out."]
            try:
                target = _write(file, folder)
                if target.suffix.lower() == ".zip" and file in self.files:
                    inside = _zipped(zipfile.ZipFile(target))
                    waiting += [replace(each, name=f"{file.name[:-4]}/{each.name}") for each in inside]
            except Exception as error:  # a damaged zip fails in many ways
                problems.append(f"{file.name} cannot be unpacked: {getattr(error, 'strerror', None) or error}.")
        return problems


def upload_number(name: str) -> int:
    return max(map(int, REPEAT.findall(name)), default=0)


@contextmanager
def submissions_in(path: Path) -> Iterator[list[Submission]]:
    """In the order of their names. Nothing is unpacked yet."""
    if path.is_dir():
        paths = (each for each in sorted(path.rglob("*")) if each.is_file() and not each.is_symlink())
        files = [File(p.relative_to(path).as_posix(), p.stat().st_size, partial(FileIO, p)) for p in paths]
        yield _by_student([file for file in files if not JUNK.search(file.name)], path)
        return
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(f"{path} is neither a folder nor a whole zip file.") from None
    with archive:
        files = _zipped(archive)
        if len({file.name.partition("/")[0] for file in files}) == 1 and not MOODLE.fullmatch(files[0].name):
            files = [replace(file, name=file.name.split("/", 1)[-1]) for file in files]  # a zip of the folder itself
        yield _by_student(files, path)


def _by_student(files: list[File], path: Path) -> list[Submission]:
    students: dict[tuple[str, str], Submission] = {}
    for file in files:
        if not (
            found := next(filter(None, (p.fullmatch(file.name) for p in (MOODLE, CANVAS, FOLDER, ONE_FILE))), None)
        ):
            getLogger(__name__).warning("%s belongs to no student, so it was left out.", file.name)
            continue
        key = found["name"].encode(errors="replace").decode(), found.groupdict().get("id", "")
        student = students.setdefault(key, Submission(*key))
        student.is_late |= bool(found.groupdict().get("late"))
        student.files.append(replace(file, name=found["file"]))
    if not students:
        raise ValueError(f"{path} holds no submissions.")
    if len(students) > MOST_STUDENTS or sum(file.size for file in files) > MOST_BYTES:
        raise ValueError(f"{path} holds more than {MOST_STUDENTS:,} submissions or {MOST_BYTES // 10**9} GB. Split it.")
    return sorted(students.values(), key=lambda student: (student.name.casefold(), student.id))


def _zipped(archive: zipfile.ZipFile) -> list[File]:
    entries = (entry for entry in archive.infolist() if not entry.is_dir())
    files = (File(_name_of(entry), entry.file_size, partial(archive.open, entry)) for entry in entries)
    return [file for file in files if not JUNK.search(file.name)]


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and some tools on Windows write backslashes."""
    name = entry.filename.replace("\\", "/").removeprefix("./")
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


def _write(file: File, folder: Path) -> Path:
    """A module that was uploaded again gets back the name by which it is imported."""
    name = PurePosixPath(re.sub(r"-\d+\.py$", ".py", file.name))
    if ".." in name.parts or not (target := folder / name).is_relative_to(folder):
        raise ValueError("its path leads out of the submission")
    target.parent.mkdir(parents=True, exist_ok=True)
    with file.open() as stored, target.open("wb") as written:
        shutil.copyfileobj(stored, written)
    if not (first := target.with_name(REPEAT.sub("", target.name))).exists() and first.suffix not in (".ipynb", ".zip"):
        shutil.copyfile(target, first)  # as for a picture, which a notebook knows by its first name
    return target
