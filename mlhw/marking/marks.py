"""`mlhw mark`: every submission of a class, side by side, and the files that a teacher gets."""

import csv
import re
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from ..edition.course import Course
from ..export.execute import core_count
from ..export.files import check_writable
from .answers import join
from .sandbox import require_sandbox
from .student import Result, mark_student
from .teacher import KEY, gather_supplies, job_for, key_pages, what_was_set
from .uploads import Submission, submissions_in

MARKS = "marks.csv"
FORMULA = re.compile(r"^(?=[=+@-])")
# Excel takes these for formulas, numbers, truth values or dates.
NOT_TEXT = re.compile(r"^(?=[\W\d]|(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+)$)", re.I)
Row = list[str | float]


def mark_class(
    uploads: Path,
    output: Path,
    solved: Path | None,
    assignment: str | None,
    timeout: int,
    sandbox: bool,
    on_progress: Callable[[int, int], None],
) -> tuple[Course, list[Row]]:
    """Writes nothing into `output` until all is done. `on_progress` gets how many are done, and of how many."""
    if output.exists() and any(output.iterdir()):
        raise ValueError(f"{output} is not empty, and may hold marks that you typed. Choose a new folder.")
    if output.resolve().is_relative_to(uploads.resolve()):
        raise ValueError(f"{output} lies among the submissions, which must not change. Choose a folder elsewhere.")
    check_writable([output / MARKS])
    with submissions_in(uploads) as submissions, TemporaryDirectory(prefix="mlhw-") as name:
        if sandbox:
            require_sandbox()
        on_progress(0, len(submissions))
        usual, seed = what_was_set(submissions)
        course = Course(solved, assignment or usual, seed, hidden_tests=True)
        job = job_for(course, solved, timeout, kernels=-(-core_count() // len(submissions)))
        supplies, pages, draft, stop = Path(name, "supplies"), Path(name, "pages"), Path(name, "draft"), Event()
        (draft / "feedback").mkdir(parents=True)
        _keep(key_pages(course), pages / "0")  # first, as it downloads the data that the sandbox cannot
        gather_supplies(supplies, solved)
        stems, done = _file_stems(submissions), count(1)

        def mark(at: int) -> Row:
            result = mark_student(submissions[at], job, supplies, sandbox, stop)
            _keep(result.pages, pages / str(at + 1))
            feedback = _feedback(course, result)
            (draft / "feedback" / f"{stems[at]}.txt").write_text(feedback, "utf-8", errors="replace")
            on_progress(next(done), len(submissions))
            return _row(course, submissions[at], result)

        with ThreadPoolExecutor(core_count()) as pool:
            try:
                rows = list(pool.map(mark, range(len(submissions))))
            finally:
                stop.set()
        authors = [KEY, *(submission.name for submission in submissions)]
        for number, question in enumerate(course.schemes):
            parts = [(author, pages / str(at) / f"{number}.pdf") for at, author in enumerate(authors)]
            join(parts, draft / f"{_file_stem(question)}.pdf")
        with (draft / MARKS).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            most = [*course.task_points.items(), ("automatic", sum(course.task_points.values())), *_by_hand(course)]
            header = ["student", "id", *(f"{name} (of {points:g})" for name, points in most), "problems"]
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
        shutil.copytree(draft, output, dirs_exist_ok=True)
    return course, rows


def _keep(pages: dict[str, bytes], folder: Path) -> None:
    """On disk, so that memory does not grow with the class."""
    folder.mkdir(parents=True)
    for number, pdf in enumerate(pages.values()):
        (folder / f"{number}.pdf").write_bytes(pdf)


def _by_hand(course: Course) -> list[tuple[str, float]]:
    return [(question, points) for question, points in course.marked_points.items() if points]


def _row(course: Course, submission: Submission, result: Result) -> Row:
    points = [worth * (task in result.passed) for task, worth in course.task_points.items()]
    problems = " | ".join(" ".join(each.split())[:300] for each in [*result.problems, *result.failures])[:30_000]
    numbers = [round(each, 4) for each in [*points, sum(points)]]
    blanks = [""] * len(_by_hand(course))
    return [NOT_TEXT.sub("'", submission.name), submission.id, *numbers, *blanks, FORMULA.sub("'", problems)]


def _feedback(course: Course, result: Result) -> str:
    names = [name for sheet in course.sheets for name in (*sheet.tasks, *sheet.cells)]
    missing = "✗ {} was not checked. Its notebook is missing, or its check did not finish."
    messages = [result.messages.get(name, missing.format(name)) for name in names]
    return "\n\n".join([course.title, *result.problems, *messages]) + "\n"


def _file_stems(submissions: Sequence[Submission]) -> list[str]:
    """They differ even where the file system ignores case."""
    stems: dict[str, str] = {}
    for at, submission in enumerate(submissions):
        stem = _file_stem(f"{submission.name}_{submission.id}")
        stem += f"~{at}" * (stem.casefold() in stems)
        stems[stem.casefold()] = stem
    return list(stems.values())


def _file_stem(name: str) -> str:
    return re.sub(r"[^\w .-]", "_", name).strip("_ .")[-60:] or "_"
