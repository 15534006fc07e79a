"""`mlhw check`: the verdict on each task that some files set or define."""

from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from logging import getLogger
from pathlib import Path

from ..checker.judge import Verdict
from ..course.homework import Homework
from ..course.project import NOTEBOOKS
from ..kernel.reader import TASK_SECONDS, Reader
from ..kernel.work import unusable
from ..tasks import TASKS


@dataclass(frozen=True)
class Finding:
    file: str
    task: str
    verdict: Verdict
    borrowed: bool = False


def check_files(paths: Sequence[Path], seconds: float = TASK_SECONDS) -> Iterator[Finding]:
    """A folder stands for its notebooks, and for those that it should hold.

    If its subfolder `notebooks` has exercises, those are the homework, and what lies beside that subfolder is spare.
    """
    for path in paths:
        path.stat()  # names a file that is not there
        # A script must not meet the stand-ins that an exercise notebook leaves in `helpers`.
        with closing(Reader(seconds)) as reader:
            if not path.is_dir():
                yield from check_homework(Homework.of_file(path.absolute()), [path.absolute()], reader, whole=False)
                continue
            inner = path.absolute() / NOTEBOOKS
            for folder in [inner] if Homework.in_folder(inner).sources else [path.absolute(), inner]:
                files = [file for file in sorted(folder.glob("*.ipynb")) if not file.name.startswith(".")]
                yield from check_homework(Homework.in_folder(folder), files, reader, whole=True)


def check_homework(
    homework: Homework, files: Sequence[Path], reader: Reader, whole: bool, wanted: Container[str] = TASKS
) -> Iterator[Finding]:
    """With `whole`, a notebook that is not there fails its tasks. A file that sets none is asked what it defines."""
    jobs: dict[Path, Sequence[str] | None] = {}
    for file in files:
        sheet = homework.sheet_of(file) or Homework.of_file(file).sheet_of(file)
        jobs[file] = sheet.tasks if sheet else None
    for sheet in homework.sheets if whole else []:
        try:
            homework.locate(sheet)
        except ValueError as error:
            jobs = {file: tasks for file, tasks in jobs.items() if file not in homework.files_of(sheet)}
            getLogger(__name__).warning("%s", error)
            fault = "cannot be checked" if homework.files_of(sheet) else "is missing"
            for task in filter(wanted.__contains__, sheet.tasks):
                yield Finding(sheet.name, task, unusable(task, fault, str(error)))
    for advice in homework.renamed():
        getLogger(__name__).warning("%s", advice)
    borrowed = {task for file in jobs for task in reader.ask("borrowed", file)}
    for file, tasks in jobs.items():
        for task in filter(wanted.__contains__, reader.ask("defined", file) if tasks is None else tasks):
            verdict = reader.ask("outcome", file, task).verdict
            yield Finding(file.name, task, verdict, task in borrowed and not verdict.passed)
