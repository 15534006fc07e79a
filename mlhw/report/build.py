"""From notebooks on disk to the PDF on disk."""

from collections.abc import Callable, Sequence
from pathlib import Path

import nbformat

from ..export.document import report_pdf
from ..export.outputs import stand_in_reasons
from ..export.settings import read_settings
from ..export.source import ExportError, Source, read_notebook, write_atomically
from ..export.writing import check_output

NOTEBOOKS = Path("notebooks")
SETTINGS = Path("report", "settings.toml")
ABOUT = Path("report", "about.md")
REPORT = Path("report", "report.pdf")
OFFLINE_REPORT = Path("report", "report-offline.pdf")


def find_notebooks(paths: Sequence[Path]) -> list[Source]:
    paths = paths or sorted(path for path in NOTEBOOKS.glob("*.ipynb") if not path.name.startswith("."))
    if not paths:
        raise ExportError(
            f"No notebooks in {NOTEBOOKS.resolve()}. Name some, go to the project's folder, "
            "or make one with `mlhw init DIR`."
        )
    return [read_notebook(path) for path in dict.fromkeys(paths)]


def build_report(
    sources: list[Source],
    output: Path | None,
    *,
    run: Callable[[list[Source]], list[Source]] | None,
    save: bool,
    with_code: bool,
) -> tuple[Path, list[str]]:
    """Returns the path written and any reasons for an offline edition. With no `run`, uses stored outputs."""
    if save and not run:
        raise ExportError("--save stores new outputs, so it cannot go with --no-execute.")
    check_output(output or REPORT)
    settings, about = read_settings(SETTINGS), _read_about()
    before = {source.path: source.path.read_bytes() for source in sources if save}
    if run:
        sources = run(sources)
    else:
        for source in sources:
            _check_was_run(source)

    reasons = list(dict.fromkeys(reason for source in sources for reason in stand_in_reasons(source.notebook)))
    output = output or (OFFLINE_REPORT if reasons else REPORT)
    if reasons and save:
        raise ExportError("\n".join(["--save is refused, because stand-in data were used.", *reasons]))
    if reasons and output.resolve() == REPORT.resolve():
        raise ExportError("\n".join([f"{REPORT} is kept for the course data. Choose another name.", *reasons]))

    files = {output: report_pdf(sources, settings, about, with_code)}
    for source in sources if save else []:
        if source.path.read_bytes() != before[source.path]:
            raise ExportError(f"{source.path} was edited during the run, so nothing was written. Run again.")
        files[source.path] = f"{nbformat.writes(source.notebook)}\n".encode()
    write_atomically(files)
    return output, reasons


def _read_about() -> Source | None:
    if not ABOUT.exists():
        return None
    try:
        cell = nbformat.v4.new_markdown_cell(ABOUT.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ExportError(f"{ABOUT} is not in UTF-8. Save it again with that encoding.") from None
    return Source(nbformat.v4.new_notebook(cells=[cell]), ABOUT)


def _check_was_run(source: Source) -> None:
    """With the code hidden, a cell that never ran would leave a gap that nobody sees."""
    for index, cell in enumerate(source.notebook.cells):
        skipped = "skip-execution" in cell.metadata.get("tags", [])
        if cell.cell_type == "code" and cell.source.strip() and not (cell.execution_count or cell.outputs or skipped):
            raise ExportError(f"{source.place(index)} has not been run. Run it, or leave out --no-execute.")
