"""Telling the cells that we supplied from those that the student has typed or changed."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode


@dataclass(frozen=True)
class Sheet:
    """What one notebook asks for."""

    name: str
    questions: list[str]
    tasks: list[str]  # ours, and a teacher's own that have tests
    cells: list[str] = field(default_factory=list)  # the short cells that have a check
    exhibits: dict[str, str] = field(default_factory=dict)  # such as "Figure 2.2", by the stamp of its cell


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def stamp(cell: NotebookNode) -> str | None:
    """The fingerprint of the text that the cell, or the one that it was copied from, came with."""
    return cell.metadata.get("mlhw", {}).get("supplied")


def supplied_tags(notebook: NotebookNode, known: Mapping[str, list[str]] | None = None) -> list[list[str] | None]:
    """For each cell, the tags that we gave it, or None if it is not exactly as we supplied it.

    `known` gives the tags by fingerprint, for a notebook from which an editor has stripped the stamps.
    """
    stamped = {mark: cell.metadata.get("tags", []) for cell in notebook.cells if (mark := stamp(cell))}
    return [(stamped or known or {}).get(fingerprint(cell.source)) for cell in notebook.cells]
