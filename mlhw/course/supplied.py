"""Telling the cells that we supplied from those that the student has typed or changed."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

MARK_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME[\s\S]*END MARK SCHEME.*$", re.MULTILINE)  # nbgrader takes it out


@dataclass(frozen=True)
class Sheet:
    """What one notebook asks for."""

    name: str
    questions: list[str]
    tasks: list[str]


@dataclass(frozen=True)
class Edition:
    """For notebooks that do not say themselves: what they set, and the tags of each fixed text, by fingerprint."""

    sheets: list[Sheet]
    tags: dict[str, list[str]]


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(MARK_SCHEME.sub("", text).split()).encode(errors="replace")).hexdigest()[:12]


def stamp(cell: NotebookNode) -> str | None:
    """The fingerprint of the text that the cell, or the one that it was copied from, came with."""
    return cell.metadata.get("mlhw", {}).get("supplied")


def supplied_tags(notebook: NotebookNode) -> list[list[str] | None]:
    """For each cell, the tags that we gave it, or None if it is not exactly as we supplied it."""
    known: dict[Any, list[str]]
    if any(map(stamp, notebook.cells)):
        known = {stamp(cell): cell.metadata.get("tags", []) for cell in notebook.cells if stamp(cell)}
    else:
        known = edition_of([notebook]).tags
    return [known.get(fingerprint(cell.source)) for cell in notebook.cells]


def edition_of(notebooks: Iterable[NotebookNode]) -> Edition:
    texts = {fingerprint(cell.source) for notebook in notebooks for cell in notebook.cells}
    return max(current(), released(), key=lambda edition: len(texts & edition.tags.keys()))


@cache
def released() -> Edition:
    """Format version 2, whose cells have no stamps. The file lists its fingerprints, grouped by their cells' tags."""
    stored = json.loads(Path(__file__).with_name("version2.json").read_text(encoding="utf-8"))
    tags = {text: marks.split() for marks, texts in stored["fingerprints"].items() for text in texts.split()}
    return Edition([Sheet(**sheet) for sheet in stored["sheets"]], tags)


@cache
def current() -> Edition:
    from ..edition.folder import every_notebook  # it stamps its cells with `fingerprint`

    notebooks = every_notebook()
    tags = {fingerprint(cell.source): cell.metadata.get("tags", []) for each in notebooks for cell in each.cells}
    return Edition([Sheet(**sheet) for sheet in notebooks[0].metadata.mlhw.sheets], tags)
