"""Runs one submission, inside the sandbox. Its job comes on standard input, so that no file holds the hidden tests."""

import json
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode, from_dict

from ..course.editions import QUESTION, questions, seeds_of, stands_alone, with_cells, with_settings
from ..course.project import ABOUT, NOTEBOOKS
from ..course.supplied import Sheet, supplied_tags
from ..export.cells import tags
from ..export.outputs import failure_of
from ..export.source import Source
from ..hand_in.printing import as_handed_in
from ..hand_in.running import run_homework
from ..hand_in.verdicts import verdicts_in
from ..upgrade.carry import carried
from .answers import answers_pdf
from .notebooks import chosen, notebooks_in

RESULTS, ANSWERS = "results.json", "answers.pdf"
MOST_MEMORY = 4 * 10**9  # of each process, so that a list that grows without end stops nobody else


@dataclass(frozen=True)
class Job:
    checked: dict[str, list[str]]  # by question, its tasks and short cells
    chapters: dict[str, dict]  # the fresh notebooks, by name
    alone: dict[str, dict]  # likewise, those that hold a whole assignment
    seed: str
    paper: str
    timeout: int
    kernels: int
    student: str = ""


def main(job: Job, folder: Path) -> None:
    """The verdicts are written first, so that they stand even if the answers cannot be printed."""
    problems: list[str] = []
    sources, answers = _work_in(folder, job, problems)
    for home in {source.path.parent.parent for source in sources} - {folder}:
        with suppress(OSError):  # the student may have a file of that name
            shutil.copytree(folder / "data", home / "data", dirs_exist_ok=True)
    sources = run_homework(sources, job.timeout, kernels=job.kernels) if sources else []

    cells = [cell for source in sources for cell in source.notebook.cells]
    verdicts = verdicts_in(cell for cell in cells if "check" in tags(cell))  # `carried` leaves that tag on ours alone
    for name, last in verdicts_in(cells).items():
        if name in verdicts and last.passed and not verdicts[name].passed:
            problems.append(f"{name} fails the teacher's check, and passes one further down.")
        elif name in verdicts and last.borrowed and not verdicts[name].passed:  # `my.borrow` stands below the check
            verdicts[name] = last
    problems += [f"{name} is borrowed." for name, verdict in verdicts.items() if verdict.borrowed]
    failures = [
        f"{source.place(at)}: {cause}"
        for source in sources
        for at, cell in enumerate(source.notebook.cells)
        if (cause := failure_of(cell))
    ]
    passed = [name for name, verdict in verdicts.items() if verdict.passed]
    messages = {name: verdict.message for name, verdict in verdicts.items()}
    results = {"passed": passed, "messages": messages, "problems": problems, "failures": failures}
    (folder / RESULTS).write_text(json.dumps(results))

    answers |= dict(answer for source in sources for answer in _answers(source))
    ends = {name: "is borrowed" for name, each in verdicts.items() if each.borrowed} | dict.fromkeys(passed, "passed")
    notes = {
        question: " ".join(f"{name} {ends.get(name, 'did not pass')}." for name in names)
        + " No notebook with this question's heading was handed in." * (question not in answers)
        for question, names in job.checked.items()
    }
    (folder / ANSWERS).write_bytes(answers_pdf(job.student, notes, answers, job.paper))


def _work_in(folder: Path, job: Job, problems: list[str]) -> tuple[list[Source], dict[str, Source]]:
    """The notebooks to run, and the answers in about.md, or in the start notebook that nbgrader has in its place."""
    uploads = list(notebooks_in(folder / NOTEBOOKS, problems))
    if not uploads and any((folder / NOTEBOOKS).rglob("*.[pP][dD][fF]")):
        problems.append("A PDF came, but the checks need the notebooks.")
    if alone := [source for source in uploads if stands_alone(source.notebook)]:
        others = (source.path.name for source in uploads if source not in alone)
        problems += [f"{name} was left out, since {alone[0].path.name} holds a whole assignment." for name in others]
    fresh = {name: from_dict(each) for name, each in (job.alone if alone else job.chapters).items()}
    sheets = {each.name: Sheet(**each) for notebook in fresh.values() for each in notebook.metadata.mlhw.sheets}
    rest = [each for each in job.checked if not any(each in sheet.questions for sheet in sheets.values())]
    if rest and not alone:
        sheets[ABOUT.name] = Sheet(ABOUT.name, rest, [])
    found, answers = chosen(alone or uploads, list(sheets.values()), folder / NOTEBOOKS, problems), {}
    if about := found.pop(ABOUT.name, None):
        typed = zip(about.notebook.cells, supplied_tags(about.notebook), strict=True)
        answers = dict.fromkeys(rest, with_cells(about, [cell for cell, ours in typed if ours is None]))
    if seeds := [seed for seed in seeds_of(list(found.values())) if seed != job.seed]:
        problems.append(f"It uses seed {' and '.join(seeds)}, and most of the class uses {job.seed}.")
    return [_renewed(source, fresh[name], name) for name, source in found.items()], answers


def _renewed(upload: Source, fresh: NotebookNode, name: str) -> Source:
    """The student's work among the teacher's checks. It keeps its seed, since their words speak of those results."""
    for seed in seeds_of([upload])[:1]:
        fresh = with_settings(fresh, seed=int(seed))
    return Source(carried(upload.notebook, fresh)[0], upload.path.with_name(name))


def _answers(source: Source) -> Iterator[tuple[str, Source]]:
    """By question: all that the student typed from there to the next, and the results in its own section."""
    asked, supplied = questions(source.notebook), supplied_tags(source.notebook)
    source, is_inside = as_handed_in(source, with_code=False)[0], False
    kept: dict[str, list[NotebookNode]] = {question: [] for question in asked}
    question = asked[0] if asked else ""
    for cell, ours in zip(source.notebook.cells, supplied, strict=True):
        if cell.cell_type == "markdown" and (found := QUESTION.search(cell.source)):
            question, is_inside = found[1], True
        elif cell.cell_type == "markdown" and ours is not None and cell.source.startswith(("# ", "## ")):
            is_inside = False
        if ours is None or (is_inside and (cell.cell_type == "code" or "answer" in ours)):
            kept.setdefault(question, []).append(cell)
    return ((question, with_cells(source, cells)) for question, cells in kept.items())


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # which lets the kernels be stopped
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    main(Job(**json.load(sys.stdin)), Path.cwd())
