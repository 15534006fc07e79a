"""From notebooks on disk to the PDF on disk."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import nbformat

from ..exercises.progress import unfinished
from ..export.document import report_pdf
from ..export.files import check_writable, write_atomically
from ..export.outputs import stand_in_reasons
from ..export.settings import Settings, read_settings
from ..export.source import ExportError, Source
from ..export.writing import check_output
from .editions import ASSIGNMENTS, has_setting, owner_of, questions, select, sources_of, with_settings
from .key import answer_key
from .numbering import faults, renumber
from .project import SETTINGS, is_whole_project, read_about, retitled

REPORT = Path("report", "report.pdf")
OTHER_SEED = "This edition uses seed {}. Experiments that average over many data sets keep seeds of their own."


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


def build_report(
    sources: list[Source],
    output: Path | None,
    asked: Edition,
    *,
    run: Callable[[list[Source]], list[Source]] | None,
    save: bool,
) -> tuple[Path, list[str]]:
    """Returns the path written and any reasons for an offline edition. With no `run`, uses stored outputs."""
    check_output(output or REPORT, [source.path for source in sources])
    settings, whole = read_settings(SETTINGS), is_whole_project(sources)
    edition = replace(asked, assignment=asked.assignment or (whole and settings.assignment) or None)
    about = read_about(edition.assignment, unless_ours=not whole)
    sources = sources_of(sources, edition.assignment)
    _check_request(sources, edition, run is not None, save)

    check_writable(source.path for source in sources if save)
    before = {source.path: source.path.read_bytes() for source in sources if save}
    if edition.seed is not None:
        sources = [Source(with_settings(source.notebook, seed=edition.seed), source.path) for source in sources]
    if run:
        sources = run(sources)
    else:
        for source in sources:
            _check_was_run(source)

    reasons = list(dict.fromkeys(reason for source in sources for reason in stand_in_reasons(source.notebook)))
    output = output or asked.path(offline=bool(reasons))
    if reasons and save:
        raise ExportError("\n".join(["--save is refused, because stand-in data were used.", *reasons]))
    if reasons and output.resolve() == REPORT.resolve():
        raise ExportError("\n".join([f"{REPORT} is kept for the course data. Choose another name.", *reasons]))

    if edition.assignment or not whole:
        settings = retitled(settings, ASSIGNMENTS.get(edition.assignment or "", Settings().title))
    files = {output: _typeset(sources, settings, about, edition)}
    for source in sources if save else []:
        if source.path.read_bytes() != before[source.path]:
            raise ExportError(f"{source.path} was edited during the run, so nothing was written. Run again.")
        files[source.path] = f"{nbformat.writes(source.notebook)}\n".encode()
    write_atomically(files)
    return output, reasons


def _typeset(sources: list[Source], settings: Settings, about: Source | None, edition: Edition) -> bytes:
    chapters = select(sources, edition.assignment, edition.extras)
    back_matter = [about] if about else []
    if not edition.key:
        everything = [*chapters, *back_matter]
        # Until a student has finished, figures are missing and every mention of one would count as a fault.
        for fault in list(unfinished(everything, settings)) or faults(everything):
            logging.getLogger(__name__).warning("%s", fault)
    renumber([*chapters, *back_matter], from_one=edition.assignment is not None)
    layout: Literal["book", "hand-in", "key"] = "hand-in" if edition.assignment else "book"
    if edition.key:
        chapters, layout = answer_key(chapters, edition.assignment), "key"
        settings = replace(settings, subtitle="Answer key")
    note = "" if edition.seed is None else OTHER_SEED.format(edition.seed)
    return report_pdf(
        chapters, settings, about, edition.with_code, keep_going=edition.keep_going, note=note, layout=layout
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
    if edition.key and not owners:
        raise ExportError("--key needs headings that end in a question's ID, such as (A1-3.0), and there are none.")
    if edition.with_code and edition.key:
        raise ExportError("A key has no code, so --key cannot go with --with-code.")
    if edition.with_code and edition.assignment == "a1":
        raise ExportError("A1 forbids handing in code, so its hand-in cannot be built --with-code.")


def _check_was_run(source: Source) -> None:
    """With the code hidden, a cell that never ran would leave a gap that nobody sees."""
    for index, cell in enumerate(source.notebook.cells):
        skipped = "skip-execution" in cell.metadata.get("tags", [])
        if cell.cell_type == "code" and cell.source.strip() and not (cell.execution_count or cell.outputs or skipped):
            raise ExportError(f"{source.place(index)} has not been run. Run it, or leave out --no-execute.")
