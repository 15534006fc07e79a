"""`jupyter nbconvert --to typstpdf`, and the same entry in JupyterLab's export menu."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbconvert.exporters import TemplateExporter
from nbformat import NotebookNode, v4
from traitlets import CaselessStrEnum, default
from traitlets.config import Application

from .document import notebook_pdf
from .settings import PAPERS
from .source import ExportError, Source, checked, read_notebook

COLLAPSED = "*[Collapsed in the notebook.]*"


class TypstPDFExporter(TemplateExporter):
    """One notebook as a PDF, with no TeX. It uses no Jinja template: the base class brings `--no-input`."""

    export_from_notebook = "PDF via Typst"
    output_mimetype = "application/pdf"
    paper = CaselessStrEnum(PAPERS, "letter", help="The size of the pages.").tag(config=True)

    @default("file_extension")
    def _file_extension_default(self) -> str:
        return ".pdf"

    def from_filename(  # type: ignore[override]
        self, filename: str, resources: dict[str, Any] | None = None, **kw: Any
    ) -> tuple[bytes, dict[str, Any]]:
        path = Path(filename)
        with _without_traceback():
            notebook = read_notebook(path).notebook
        resources = resources or {}
        resources["metadata"] = {**(resources.get("metadata") or {}), "name": path.stem, "path": str(path.parent)}
        return self.from_notebook_node(notebook, resources, **kw)

    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **kw: Any
    ) -> tuple[bytes, dict[str, Any]]:
        metadata = (resources or {}).get("metadata") or {}
        path = Path(metadata.get("path") or "", f"{metadata.get('name') or 'Notebook'}.ipynb")
        with _without_traceback():
            nb = checked(Source(nb, path)).notebook
            for index, cell in enumerate(nb.cells):  # nbconvert may remove some, and messages count them all
                cell.metadata.setdefault("mlhw", NotebookNode()).setdefault("cell", index)
            nb, resources = super(TemplateExporter, self).from_notebook_node(nb, resources, **kw)
            excluded = {"code": self.exclude_code_cell, "markdown": self.exclude_markdown, "raw": self.exclude_raw}
            nb.cells = [cell for cell in nb.cells if not excluded.get(cell.cell_type)]
            for cell in nb.cells:
                if self.exclude_output:
                    cell.pop("outputs", None)
                _keep_collapsed(cell)
            source, with_code = Source(nb, path), not self.exclude_input
            return notebook_pdf(source, with_code, keep_going=True, paper=str(self.paper), log=self.log), resources


def _keep_collapsed(cell: NotebookNode) -> None:
    """Hides what JupyterLab hides. Code goes without a word, but a reader should know of missing text or results."""
    state = cell.metadata.get("jupyter", {})
    if state.get("source_hidden"):
        cell.source = COLLAPSED if cell.cell_type == "markdown" else ""
    if state.get("outputs_hidden") and cell.get("outputs"):
        # The metadata stay, because they tell whether the notebook used stand-in data.
        metadata = {key: value for output in cell.outputs for key, value in output.get("metadata", {}).items()}
        cell.outputs = [v4.new_output("display_data", {"text/markdown": COLLAPSED}, metadata=metadata)]


@contextmanager
def _without_traceback() -> Iterator[None]:
    """nbconvert's command would bury the message under a traceback. A server must not exit."""
    try:
        yield
    except ExportError as error:
        if Application.initialized() and Application.instance().name == "jupyter-nbconvert":
            raise SystemExit(f"Error: {error}") from None
        raise
