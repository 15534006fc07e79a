"""Runs notebooks and typesets them as a PDF, with pip packages alone."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .execute import run_notebook
    from .exporter import TypstPDFExporter
    from .source import ExportError
    from .writing import write_pdf

__all__ = ["ExportError", "TypstPDFExporter", "run_notebook", "write_pdf"]

_HOMES = {
    "ExportError": "source",
    "TypstPDFExporter": "exporter",
    "run_notebook": "execute",
    "write_pdf": "writing",
}


def __getattr__(name: str) -> Any:
    # nbconvert and nbclient take seconds to import, and most commands need at most one of them.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
