"""From notebooks on disk to the PDF on disk."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import nbformat
from nbformat import NotebookNode

from ..course.editions import (
    ASSIGNMENTS,
    has_setting,
    is_command,
    is_exercise,
    owner_of,
    questions,
    seeds_of,
    select,
    sources_of,
    with_settings,
)
from ..course.project import (
    ABOUT,
    SETTINGS,
    Parts,
    about_notebook,
    is_whole_project,
    read_about,
    retitled,
    without_stand_ins,
)
from ..course.teaching import Teaching, is_merged
from ..export.cells import tags
from ..export.document import report_pdf
from ..export.files import check_writable, free_name, is_our_pdf, signed_pdf, write_atomically
from ..export.outputs import has_failures, stand_in_reasons
from ..export.settings import Settings, read_settings
from ..export.source import ExportError, Source
from ..export.writing import check_output
from .key import HOW_TO_MARK, answer_key
from .numbering import dangling, duplicates

LOG = logging.getLogger(__name__)
REPORT = Path("report", "report.pdf")
SEED = (
    "This edition uses seed {}, which picks the synthetic data, k-NN's tie-breaks, and the shuffles, simulations and "
    "random starts. It does not change the code, the proofs, the course's data, or any result on those data that "
    "involves no random draw."
)
Skip = Callable[[NotebookNode], bool]


@dataclass(frozen=True)
class Edition:
    """What to print. The defaults give the whole report."""

    assignment: str | None = None
    extras: bool = True
    key: bool = False
    seed: int | None = None
    with_code: bool = False
    keep_going: bool = False

    def path(self, offline: bool) -> Path:
        """Each edition has a name of its own, so that none replaces another."""
        seed = self.seed is not None and f"seed-{self.seed}"
        parts = [self.assignment, not self.extras and "no-extras", self.key and "key", seed, offline and "offline"]
        return REPORT.with_stem("-".join([REPORT.stem, *(part for part in parts if part)]))


@dataclass(frozen=True)
class Built:
    path: Path
    reasons: list[str]  # for an offline edition
    has_crashed: bool = False


def build_report(
    sources: list[Source],
    output: Path | None,
    asked: Edition,
    *,
    run: Callable[[list[Source], Skip], list[Source]] | None,
    save: bool,
    as_handed_in: Callable[[Parts, Edition], Parts] | None = None,
    default: Path | None = None,
) -> Built:
    """With no `run`, it uses the stored outputs. With no `output`, it is named by `default` or by the edition."""
    settings, whole = read_settings(SETTINGS), is_whole_project(sources)
    edition = replace(asked, assignment=asked.assignment or (whole and settings.assignment) or None)
    check_output(output or default or REPORT, [source.path for source in sources])
    about = read_about(edition.assignment, unless_ours=not whole)
    sources = sources_of(sources, edition.assignment)
    _check_request(sources, edition, run is not None, save)

    teaching, originals = Teaching(sources[0].path.parent), sources
    paths = [source.path for source in [*sources, *teaching.files] if save]
    check_writable(paths)
    before = {path: path.read_bytes() for path in paths}
    if edition.key or save:
        sources = list(map(teaching.merged, sources))
    if edition.seed is not None:
        sources = [Source(with_settings(source.notebook, seed=edition.seed), source.path) for source in sources]

    def is_unneeded(cell: NotebookNode) -> bool:
        return "marking" in tags(cell) and not (edition.key or save)

    if run:
        sources = run(sources, is_unneeded)
    else:
        for source in sources:
            _check_was_run(source, is_unneeded)

    reasons = list(dict.fromkeys(reason for source in sources for reason in stand_in_reasons(source.notebook)))
    signature = str(sources[0].path.resolve()) if default else "report"
    if not output:
        usual = default or asked.path(offline=bool(reasons))
        if (output := free_name(usual, partial(is_our_pdf, source=signature))) != usual:
            LOG.warning("%s is not this command's last PDF, so it was left alone. The new one is %s.", usual, output)
    if reasons and save:
        raise ExportError("\n".join(["--save is refused, because stand-in data were used.", *reasons]))
    if reasons and output.resolve() == REPORT.resolve():
        raise ExportError("\n".join([f"{REPORT} is kept for the course data. Choose another name.", *reasons]))

    if edition.assignment or not whole:
        settings = retitled(settings, ASSIGNMENTS.get(edition.assignment or "", Settings().title))
    parts = Parts(sources, settings, without_stand_ins(about) if about and not reasons else about)
    if as_handed_in:
        parts = as_handed_in(parts, edition)
    files = {output: signed_pdf(_typeset(parts, edition, is_students=bool(as_handed_in)), signature)}
    for source in [*map(_with_outputs, originals, sources), *teaching.with_outputs(sources)] if save else []:
        if source.path.read_bytes() != before[source.path]:
            raise ExportError(f"{source.path} was edited during the run, so nothing was written. Run again.")
        if has_failures(source.notebook):
            LOG.warning("%s is not saved, because a cell in it failed.", source.path.name)
        else:
            files[source.path] = f"{nbformat.writes(source.notebook)}\n".encode()
    write_atomically(files)
    for reminder in parts.reminders:
        LOG.warning("%s", reminder)
    return Built(output, reasons, parts.has_crashed)


def _with_outputs(original: Source, executed: Source) -> Source:
    """The notebook as it was on disk, with the outputs of its own cells in the merged copy that was run."""
    cells = list(original.notebook.cells)
    ran = [cell for cell in executed.notebook.cells if cell.cell_type == "code" and not is_merged(cell)]
    places = [at for at, cell in enumerate(cells) if cell.cell_type == "code"]
    for count, (at, cell) in enumerate(zip(places, ran, strict=False), start=1):  # a student's run adds one at the end
        cells[at] = NotebookNode(cells[at], outputs=cell.outputs, execution_count=cell.execution_count and count)
    return Source(NotebookNode(executed.notebook, cells=cells), original.path)


def _typeset(parts: Parts, edition: Edition, is_students: bool) -> bytes:
    chapters, settings = select(parts.sources, edition.assignment, edition.extras), parts.settings
    seeds = " and ".join(seeds_of(parts.sources))
    notes = [SEED.format(seeds)] if seeds and (edition.key or edition.seed is not None) else []
    notes += [parts.note]
    layout: Literal["book", "hand-in", "key"] = "hand-in" if edition.assignment else "book"
    if edition.key:
        asked = [Source(about_notebook(ABOUT, edition.assignment), ABOUT)] if parts.about else []
        chapters, layout = answer_key([*chapters, *asked], edition.assignment), "key"
        settings, notes = replace(settings, subtitle="Answer key and marking scheme"), [*notes, HOW_TO_MARK]
    else:
        everything = [*chapters, *filter(None, [parts.about])]
        # A student may cite a book, or our teaching text, which their hand-in leaves out.
        for fault in [*duplicates(everything), *([] if is_students else dangling(everything))]:
            LOG.warning("%s", fault)
    note = " ".join(filter(None, notes))
    return report_pdf(
        chapters, settings, parts.about, edition.with_code, keep_going=edition.keep_going, note=note, layout=layout
    )


def _check_request(sources: list[Source], edition: Edition, runs: bool, save: bool) -> None:
    """Refuses what cannot work before any notebook is run."""
    owners = {owner_of(question) for source in sources for question in questions(source.notebook)}
    seeded = edition.seed is not None
    if save and not runs:
        raise ExportError("--save stores new outputs, so it cannot go with --no-execute.")
    if seeded and not runs:
        raise ExportError("--seed needs the notebooks to be run, so it cannot go with --no-execute.")
    if seeded and save:
        raise ExportError("--seed cannot go with --save. To keep another seed, change it in the notebooks.")
    if seeded and not any(has_setting(source.notebook, "seed") for source in sources):
        raise ExportError("--seed needs a line `seed = 0` in a cell tagged `parameters`, and no notebook has one.")
    if edition.assignment and edition.assignment not in owners:
        raise ExportError(f"No heading in these notebooks names a question of {edition.assignment.upper()}.")
    if edition.key and any(is_exercise(source.notebook) for source in sources):
        raise ExportError("These are exercises, which hold no key. Run it in a folder that `mlhw init DIR` has made.")
    if edition.key and not owners:
        raise ExportError("--key needs headings that end in a question's ID, such as (A1-3.0), and there are none.")
    if edition.with_code and edition.key:
        raise ExportError("A key has no code, so --key cannot go with --with-code.")
    if edition.with_code and edition.assignment == "a1":
        raise ExportError("A1 forbids handing in code, so its hand-in cannot be built --with-code.")


def _check_was_run(source: Source, is_unneeded: Skip) -> None:
    """With the code hidden, a cell that never ran would leave a gap that nobody sees."""
    for index, cell in enumerate(source.notebook.cells):
        skipped = {"skip-execution", "notebook-only"} & {*tags(cell)} or is_unneeded(cell) or is_command(cell)
        if cell.cell_type == "code" and cell.source.strip() and not (cell.execution_count or cell.outputs or skipped):
            raise ExportError(f"{source.place(index)} has not been run. Run it, or leave out --no-execute.")
