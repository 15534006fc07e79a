"""What is still missing from a student's hand-in. It is printed all the same, since a deadline will not wait."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing

from ..course.editions import QUESTION, cells_of, is_exercise, owner_of, seeds_of, stands_alone, with_cells
from ..course.homework import Homework
from ..course.project import ABOUT, SETTINGS, Parts
from ..export.cells import tags
from ..export.outputs import has_failures
from ..export.source import Source
from ..kernel.reader import Reader
from ..tasks import TASKS
from .files import check_homework
from .one_file import taken_apart
from .printing import BLANK, NO_WORDS, UNANSWERED, as_handed_in, waiting_for

OUR_LINES = re.compile(r"^> \*\*Question\.\*\*.*|^The teaching text.*|^\*\*.*?:\*\*", re.MULTILINE)
MANY_LINES = 200
WAITING = "cannot be checked, because they call one that is missing or wrong"
WHOSE_WORDS = "In the chapters, the text cells that I wrote or edited are blue. The teaching text was supplied."


class Progress:
    """It judges the saved functions at once. With `whole`, the notebooks that are not there are missed."""

    def __init__(self, sources: Sequence[Source], assignment: str | None, whole: bool) -> None:
        files = [source.path.absolute() for source in sources if is_exercise(source.notebook)]
        self._homework, self._whole, self._assignment = Homework.of_file(files[0]), whole, assignment
        sheets = self._homework.sheets if whole else list(filter(None, map(self._homework.sheet_of, files)))
        for sheet in sheets:
            if len({*self._homework.files_of(sheet)} & {*files}) > 1:
                self._homework.locate(sheet)  # refuses, since the chapter would be printed twice
        self._asked = [question for sheet in sheets for question in sheet.questions if self._is_asked(question)]
        tasks = [name for name, task in TASKS.items() if self._is_asked(task.question)]
        with closing(Reader()) as reader:
            findings = list(check_homework(self._homework, files, reader, whole, tasks))
        self._borrowed = [each.task for each in findings if each.borrowed]
        self._failing = {each.task: each.verdict for each in findings if not (each.verdict or each.borrowed)}
        self._waiting = [name for name, verdict in self._failing.items() if verdict.waits]

    def hand_in(self, parts: Parts, with_code: bool) -> Parts:
        """The parts as they are printed, with a statement for the title page and reminders for the student."""
        sources, settings, about, answered = [], parts.settings, parts.about, dict[str, str]()
        for source in sorted(parts.sources, key=self._usual_name) if self._whole else parts.sources:
            if is_exercise(source.notebook):
                source, its_answers = as_handed_in(source, with_code)
                answered |= its_answers
            sources.append(source)
        name_goes = f"after `author` in {SETTINGS.as_posix()}"
        if stands_alone(sources[0].notebook):
            name_goes = "after **Name:** at the top of the notebook"
            sources, about, settings = taken_apart(sources[0], settings)
        gaps = [answered.get(question, question) for question in self._asked if answered.get(question) != ""]
        gaps += _gaps_in(about) if about else [ABOUT.as_posix()] * self._whole
        reminders = [
            *[f"The title page has no name yet. Put yours {name_goes}."] * (not settings.author.strip()),
            *self._about_functions(),
            *(waiting := list(self._about_cells(parts.sources))),
            *[f"Still to be written: {', '.join(gaps)}. Answer each in your own words."] * bool(gaps),
        ]
        for cell in about.notebook.cells if about else []:
            cell.source = BLANK.sub(UNANSWERED, cell.source)
        has_gaps = bool(self._failing or waiting) or any(has_failures(source.notebook) for source in sources)
        seeds = " and ".join(seeds_of(parts.sources))
        note = " ".join([WHOSE_WORDS, *[f"The seed is {seeds}."] * bool(seeds), self._statement()])
        return Parts(sources, settings, about, note, reminders, has_gaps)

    def _statement(self) -> str:
        lists = {
            "These functions are borrowed from the worked solution": self._borrowed,
            "These functions are missing, or do not pass their checks": [
                name for name in self._failing if name not in self._waiting
            ],
            f"These functions {WAITING}": self._waiting,
        }
        sentences = [f"{kind}: {', '.join(names)}." for kind, names in lists.items() if names]
        return " ".join(sentences) or "Every function passes its check."

    def _about_functions(self) -> Iterator[str]:
        stubs = [name for name, verdict in self._failing.items() if not (verdict.written or verdict.waits)]
        lists = {
            "are not written yet": stubs,
            "do not pass their checks": [name for name, verdict in self._failing.items() if verdict.written],
            WAITING: self._waiting,
            "are borrowed, and the title page says so": self._borrowed,
        }
        for kind, names in lists.items():
            if names:
                yield f"These functions {kind}: {', '.join(names)}. `mlhw check` tells you more."

    def _about_cells(self, sources: Sequence[Source]) -> Iterator[str]:
        parts = [with_cells(source, cells_of(source.notebook, self._assignment)) for source in sources]
        cells = [(part.place(index), cell) for part in parts for index, cell in enumerate(part.notebook.cells)]
        if tasks := {task for _, cell in cells for task in waiting_for(cell)} - {"", *self._failing}:
            yield f"Some results are missing until these pass their checks: {', '.join(sorted(tasks))}."
        for place, cell in cells:
            if (lines := sum(output.get("text", "").count("\n") for output in cell.get("outputs", []))) > MANY_LINES:
                yield f"{place} prints {lines:,} lines into your PDF. Look for a `print` that you no longer need."
        stopped = [(place, cell) for place, cell in cells if "" in waiting_for(cell)]
        if places := [place for place, cell in stopped if "experiment" not in tags(cell)] or [*dict(stopped)][:1]:
            yield f"These cells are waiting for your code: {'; '.join(places)}. Run All Cells shows why."

    def _is_asked(self, question: str) -> bool:
        return self._assignment in (None, owner_of(question))

    def _usual_name(self, source: Source) -> str:
        """A renamed notebook keeps its place."""
        return (self._homework.sheet_of(source.path.absolute()) or source.path).name


def _gaps_in(about: Source) -> list[str]:
    """The sections of the back matter in which the student has written nothing."""
    cells = (
        cell
        for cell in about.notebook.cells
        if cell.cell_type != "code" and not {"hints", "notebook-only"} & {*tags(cell)}
    )
    sections = re.split(r"(?m)^(?=## )", "\n\n".join(cell.source.replace(UNANSWERED, "") for cell in cells))[1:]
    empty = [section for section in sections if not NO_WORDS.sub("", OUR_LINES.sub("", section))]
    titles = [section.partition("\n")[0] for section in empty]
    return [found[1] if (found := QUESTION.match(title)) else f'"{title[3:]}" in {about.path.name}' for title in titles]
