"""The exporter as nbconvert and JupyterLab's menu find it, which also prints all that a student has typed."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .. import export
from ..course.editions import is_exercise
from ..export.source import Source


class TypstPDFExporter(export.TypstPDFExporter):
    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **kw: Any
    ) -> tuple[bytes, dict[str, Any]]:
        if is_exercise(nb):
            from .printing import as_handed_in  # it loads `helpers`, which other notebooks do without

            nb = as_handed_in(Source(nb, Path()), not self.exclude_input, teaching=True)[0].notebook
        return super().from_notebook_node(nb, resources, **kw)
