"""The teacher's side: what the class was set, the fresh notebooks with their checks, the key, and the data."""

import shutil
from collections import Counter
from collections.abc import Sequence
from logging import getLogger
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import pooch
from nbformat import NotebookNode

from helpers.datasets.fetch import CARDIO, RAW_CARDIO, SPAM, data_folders

from ..course.editions import QUESTION, owner_of, questions, sections, seeds_of, with_cells, with_settings
from ..course.project import NOTEBOOKS
from ..course.schemes import in_words
from ..edition.course import Course
from ..edition.folder import files_of
from ..export.execute import Run, run_side_by_side
from ..export.outputs import stand_in_reasons
from ..export.source import Source
from ..report.key import answer_key
from .answers import answers_pdf, split
from .notebooks import notebooks_in
from .uploads import Submission
from .worker import Job

KEY = "the model answer"
NOTE = "You award up to {}, for the criteria that no check decides. The results are those of seed {}."


def what_was_set(submissions: Sequence[Submission]) -> tuple[str | None, int | None]:
    """The one assignment that most of the class did, if there is one, and the commonest seed."""
    assignments, seeds = Counter[frozenset[str]](), Counter[str]()
    for submission in submissions:
        with TemporaryDirectory(prefix="mlhw-", ignore_cleanup_errors=True) as folder:
            submission.unpack(Path(folder))
            sources = list(notebooks_in(Path(folder), []))
        if owners := frozenset(owner_of(each) for source in sources for each in questions(source.notebook)):
            assignments[owners] += 1
            seeds.update(seeds_of(sources)[:1])
    if not assignments:
        raise ValueError("No submission holds a notebook with one of the questions.")
    [(owners, count)] = assignments.most_common(1)
    assignment = min(owners) if len(owners) == 1 and 2 * count > assignments.total() else None
    return assignment, int(seeds.most_common(1)[0][0]) if seeds else None


def job_for(course: Course, solved: Path | None, timeout: int, kernels: int) -> Job:
    def fresh(course: Course, one_file: bool) -> dict[str, dict]:
        files = files_of(course, one_file=one_file)
        return {path.name: each for path, each in files.items() if isinstance(each, NotebookNode)}

    cells = [cell for sheet in course.sheets for cell in sheet.cells]
    checked = {
        question: [task for task in scheme.task_points if task in course.task_points]
        + [cell for cell in cells if cell.startswith(f"{question}:")]
        for question, scheme in course.schemes.items()
    }
    wholes = [Course(solved, owner, course.seed, hidden_tests=True) for owner in sorted(set(map(owner_of, checked)))]
    alone = {name: notebook for whole in wholes for name, notebook in fresh(whole, True).items()}
    return Job(checked, fresh(course, False), alone, str(course.seed), course.settings.paper, timeout, kernels)


def key_pages(course: Course) -> dict[str, bytes]:
    """The solved notebooks are run, as their stored results may be those of another seed, or of an earlier edit."""
    seed = {} if course.seed is None else {"seed": course.seed}
    sources = [Source(with_settings(source.notebook, **seed), source.path) for source in course.solved]
    sources = run_side_by_side(sources, Run(env={"MLHW_PRINT_ONLY": "1"}))
    for reason in (reason for source in sources for reason in stand_in_reasons(source.notebook)):
        getLogger(__name__).warning("%s The points are the same, but the printed results are of stand-in data.", reason)
    answers = {
        found[1]: with_cells(source, section)
        for source in answer_key([*sources, course.about.source], course.assignment)
        for section in sections(source.notebook)
        if (found := QUESTION.match(section[0].source))
    }
    notes = {each: NOTE.format(in_words(points), course.seed or 0) for each, points in course.marked_points.items()}
    return split(answers_pdf(KEY, notes, answers, course.settings.paper), list(notes))


def gather_supplies(folder: Path, solved: Path | None) -> None:
    """What each run gets a copy of: the data, and matplotlib's list of fonts, which takes seconds to make."""
    for name in "data", "matplotlib", NOTEBOOKS:
        (folder / name).mkdir(parents=True)
    if solved and (solved / "data").is_dir():
        shutil.copytree(solved / "data", folder / "data", dirs_exist_ok=True)
    for home in [pooch.os_cache("mlhw"), *reversed(data_folders())]:
        for path in filter(Path.is_file, (home / file.name for file in (CARDIO, RAW_CARDIO, SPAM))):
            shutil.copyfile(path, folder / "data" / path.name)
    for path in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
        shutil.copyfile(path, folder / "matplotlib" / path.name)
