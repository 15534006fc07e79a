"""A student's PDF. It is written whatever is missing, since a deadline will not wait, and it says what is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from ..course.editions import cells_of, is_exercise, owner_of, questions, seeds_of, stands_alone, with_cells
from ..course.project import ABOUT, SETTINGS, Parts, is_whole_project
from ..export.outputs import failure_of
from ..export.source import ExportError, Source
from ..report.build import Built, Edition, Skip, build_report
from ..report.numbering import NUMBER
from .about import settle_blanks
from .homework import Homework
from .one_file import names_no_people, taken_apart
from .places import with_places
from .printing import as_handed_in, numbers_typed, rewrite_notes, waiting_for
from .progress import BRING_BACK, Item, Kind, State, survey, survey_about

MANY_LINES = 200
WHOSE_WORDS = "In the chapters, the text cells that I wrote or edited are blue."
STORED = "Nothing was run for this PDF: its results and verdicts are those stored in the notebooks."
GAPS = {
    (Kind.NOTEBOOK, State.TO_DO): "These notebooks are missing",
    (Kind.FUNCTION, State.TO_DO): "These functions are not written yet",
    (Kind.FUNCTION, State.FAILING): "These functions are missing, or do not pass their checks",
    (Kind.FUNCTION, State.BORROWED): "These functions are borrowed from the worked solution",
    (Kind.FUNCTION, State.UNCHECKED): "These functions have not been checked as they now stand",
    (Kind.CELL, State.UNCHECKED): "These short cells have not been checked as they now stand",
    (Kind.CELL, State.TO_DO): "These short cells are unfinished, or wait for other code",
    (Kind.CELL, State.FAILING): "These short cells are not right",
    (Kind.ANSWER, State.TO_DO): "Still to be written",
    (Kind.DELETED, State.TO_DO): "The cells for these were deleted",
}


def build_hand_in(
    sources: list[Source],
    output: Path | None,
    asked: Edition,
    *,
    run: Callable[[list[Source], Skip], list[Source]] | None,
    save: bool,
) -> Built:
    homework, whole, default = Homework.of(sources), is_whole_project(sources), None
    if alone := next((source for source in sources if stands_alone(source.notebook)), None):
        if len(sources) > 1:
            raise ExportError(f"{alone.path} holds a whole assignment, so name it alone: mlhw report {alone.path}")
        owner = next(map(owner_of, questions(alone.notebook)), None)
        default, asked = alone.path.with_suffix(".pdf"), replace(asked, assignment=asked.assignment or owner)
    homework.refuse_copies(sources)
    return build_report(
        homework.in_order(sources) if whole else sources,
        output,
        replace(asked, keep_going=True),
        run=run,
        save=save,
        as_handed_in=partial(_as_handed_in, homework, whole, run is None),
        default=default,
    )


def _as_handed_in(homework: Homework, whole: bool, is_stored: bool, parts: Parts, edition: Edition) -> Parts:
    """The parts as they are printed, with the gaps listed for the title page and for the screen."""
    sources, about, settings = list(map(with_places, parts.sources)), parts.about, parts.settings
    items = survey(homework, sources, whole, edition.assignment)
    printed = [with_cells(source, cells_of(source.notebook, edition.assignment)) for source in sources]
    name_goes = f"after `author` in {SETTINGS.as_posix()}"
    if stands_alone(sources[0].notebook):
        name_goes = "after **Name:** at the top of the notebook"
        if names_no_people(sources[0]):
            items.append(Item(Kind.ANSWER, "the people you discussed the work with", State.TO_DO, sources[0].path))
        sources, about, settings = taken_apart(sources[0], settings, edition.with_code)
    if about:
        items += survey_about(about)
        settle_blanks(about)
    elif whole:
        items.append(Item(Kind.ANSWER, ABOUT.as_posix(), State.TO_DO, ABOUT))

    gaps = list(_gaps(items))
    if waiting := _places(printed, lambda cell: [*waiting_for(cell)]):
        gaps.append(f"Results are missing under {waiting}.")
    if crashes := _places(printed, failure_of):
        gaps.append(f"A cell failed under {crashes}.")
    stored = [STORED] * is_stored
    reminders = [
        *stored,
        *homework.renamed(parts.sources),
        *[f"The title page has no name yet. Put yours {name_goes}."] * (not settings.author.strip()),
        *_long_printouts(printed),
        *[BRING_BACK] * any(item.kind in (Kind.DELETED, Kind.NOTEBOOK) for item in items),
        *gaps,
    ]
    seeds = " and ".join(seeds_of(parts.sources))
    all_pass = all(item.state == State.DONE for item in items if item.kind == Kind.FUNCTION)
    note = [WHOSE_WORDS, *[f"The seed is {seeds}."] * bool(seeds), *stored]
    note += [*["Every function passes its check."] * all_pass, *gaps]
    cited = {number for source in parts.sources if is_exercise(source.notebook) for number in numbers_typed(source)}
    cited.update(*(re.findall(NUMBER, cell.source) for cell in (about.notebook.cells if about else [])))
    sources = [as_handed_in(s, edition.with_code, cited)[0] if is_exercise(s.notebook) else s for s in sources]
    for source in sources:
        if not is_exercise(source.notebook):  # a notebook of the student's own may hold checks too
            rewrite_notes(source.notebook.cells)
    return Parts(sources, settings, about, "\n".join(note), reminders, bool(crashes))


def _gaps(items: Sequence[Item]) -> Iterator[str]:
    for (kind, state), opening in GAPS.items():
        if names := dict.fromkeys(item.name for item in items if (item.kind, item.state) == (kind, state)):
            yield f"{opening}: {', '.join(names)}."


def _long_printouts(sources: Sequence[Source]) -> Iterator[str]:
    for source in sources:
        for at, cell in enumerate(source.notebook.cells):
            if (lines := sum(output.get("text", "").count("\n") for output in cell.get("outputs", []))) > MANY_LINES:
                yield f"A cell in {source.place(at)} prints {lines:,} lines into your PDF. Do you need that `print`?"


def _places(sources: Sequence[Source], is_meant: Callable[[NotebookNode], object]) -> str:
    cells = [(source, at) for source in sources for at, cell in enumerate(source.notebook.cells) if is_meant(cell)]
    return ", ".join(dict.fromkeys(source.place(at).rpartition(", under ")[2] for source, at in cells))
