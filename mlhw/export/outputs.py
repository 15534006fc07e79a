"""A cell's outputs in a form that is the same on every run and needs no kernel."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from nbformat import NotebookNode, from_dict

from .terminal import MOVES_CURSOR, on_screen

WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_STATES = "application/vnd.jupyter.widget-state+json"
WIDGET_NOTE = "*[Interactive widget: run the notebook to use it.]*"


def settled(outputs: list[NotebookNode], notebook: NotebookNode) -> list[NotebookNode]:
    """Joins neighbouring pieces of a stream, and replaces each widget by its static form."""
    models = notebook.metadata.get("widgets", {}).get(WIDGET_STATES, {}).get("state", {})
    result: list[NotebookNode] = []
    for output in _without_widgets(outputs, models):
        if output.output_type == "stream" and result and result[-1].get("name") == output.name:
            result[-1].text += output.text
        else:
            result.append(output)
    for output in result:
        if output.output_type == "stream":
            text = on_screen(output.text) if MOVES_CURSOR.search(output.text) else output.text
            # Warnings name the cell's file, which holds the kernel's process id.
            output.text = re.sub(r"(?<=ipykernel)_\d+", "", text)
    return result


def _without_widgets(outputs: list[NotebookNode], models: Mapping[str, Any]) -> Iterator[NotebookNode]:
    """A widget with no static form becomes a note, followed by what was printed or drawn inside it."""
    for output in map(from_dict, outputs):
        view = output.get("data", {}).pop(WIDGET, None)
        if view is not None and set(output.data) <= {"text/plain"}:
            output.data = {"text/markdown": WIDGET_NOTE, "text/plain": WIDGET_NOTE.strip("*")}
            yield output
            yield from _without_widgets(_captured(view.get("model_id", ""), models), models)
        else:
            yield output


def _captured(model: str, models: Mapping[str, Any]) -> list[NotebookNode]:
    state = models.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
    inner = [output for child in state.get("children", []) for output in _captured(child, models)]
    return [*state.get("outputs", []), *inner]


def stand_in_reasons(notebook: NotebookNode) -> list[str]:
    """Why the notebook fell back to embedded data; empty if it did not."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    reasons = [output.get("metadata", {}).get("mlhw", {}).get("stand_in") for output in outputs]
    return list(dict.fromkeys(filter(None, reasons)))


def failure_of(cell: NotebookNode) -> str:
    """Why the cell crashed or never ended, by our note or by its stored error. Empty if it did neither."""
    for output in cell.get("outputs", []):
        if cause := output.get("metadata", {}).get("mlhw", {}).get("failed"):
            return str(cause)
        if output.output_type == "error" and "raises-exception" not in cell.metadata.get("tags", []):
            return f"{output.ename}: {on_screen(output.evalue)}"
    return ""


def has_failures(notebook: NotebookNode) -> bool:
    return any(map(failure_of, notebook.cells))
