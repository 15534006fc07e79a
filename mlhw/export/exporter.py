"""`jupyter nbconvert --to typstpdf`, and the same entry in JupyterLab's export menu."""

from pathlib import Path
from typing import Any

from nbconvert.exporters import TemplateExporter
from nbformat import NotebookNode
from traitlets import CaselessStrEnum, default
from traitlets.config import Application

from .document import notebook_pdf
from .settings import PAPERS
from .source import ExportError, Source


class TypstPDFExporter(TemplateExporter):
    """One notebook as a PDF, with no TeX. It uses no Jinja template: the base class brings `--no-input`."""

    export_from_notebook = "PDF via Typst"
    output_mimetype = "application/pdf"
    paper = CaselessStrEnum(PAPERS, "letter", help="The size of the pages.").tag(config=True)

    @default("file_extension")
    def _file_extension_default(self) -> str:
        return ".pdf"

    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **kw: Any
    ) -> tuple[bytes, dict[str, Any]]:
        nb, resources = super(TemplateExporter, self).from_notebook_node(nb, resources, **kw)
        excluded = {
            "code": self.exclude_code_cell,
            "markdown": self.exclude_markdown,
            "raw": self.exclude_raw,
        }
        for cell in nb.cells:
            # Cells are emptied, not removed, so that messages count them as the notebook does.
            if excluded.get(cell.cell_type):
                cell.source = ""
            if cell.cell_type == "code" and (self.exclude_output or self.exclude_code_cell):
                cell.outputs = []
        metadata = resources["metadata"]
        path = Path(metadata.get("path") or "", f"{metadata.get('name') or 'Notebook'}.ipynb")
        try:
            return notebook_pdf(Source(nb, path), with_code=not self.exclude_input, paper=str(self.paper)), resources
        except ExportError as error:
            # nbconvert's command would bury the message under a traceback. A server must not exit.
            if Application.initialized() and Application.instance().name == "jupyter-nbconvert":
                raise SystemExit(f"Error: {error}") from None
            raise
