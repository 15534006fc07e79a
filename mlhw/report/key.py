"""The answer key: each question, its answer box, and the figures and tables that the box cites."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode, v4

from ..export.cells import printed
from ..export.source import Source
from .editions import ASSIGNMENTS, QUESTION, questions, select, with_cells
from .numbering import DEFINITION, Name, mentions

BOX = re.compile(r"^> \*\*(?:Question|Answer|Stand-in data)\.\*\*.*(?:\n>.*)*", re.MULTILINE)


def answer_key(sources: Sequence[Source], assignment: str | None) -> list[Source]:
    """The assignments one after the other, each in its handout's order."""
    key = []
    for name in [assignment] if assignment else ASSIGNMENTS:
        parts = [part for part in select(sources, name) if questions(part.notebook)]
        if parts and not assignment:
            heading = v4.new_markdown_cell(f"# {ASSIGNMENTS[name]}")
            key.append(Source(v4.new_notebook(cells=[heading]), Path(name)))
        key += [with_cells(part, list(_answers(part))) for part in parts]
    return key


def _answers(source: Source) -> Iterator[NotebookNode]:
    cells = [source.notebook.cells[index] for index in printed(source, with_code=False)]
    exhibits = dict(exhibit for cell in cells for exhibit in _exhibits(cell))
    for cell in cells:
        if cell.cell_type == "markdown":
            heading = QUESTION.match(cell.source)
            texts = [*([heading[0]] if heading else []), *BOX.findall(cell.source)]
            kept = NotebookNode(cell, source="\n\n".join(texts))
        else:
            boxes = [output for output in cell.get("outputs", []) if BOX.match(_markdown(output))]
            texts, kept = list(map(_markdown, boxes)), NotebookNode(cell, outputs=boxes)
        if texts:
            yield kept
        yield from (exhibits.pop(name) for text in texts for name in mentions(text, cell) if name in exhibits)


def _exhibits(cell: NotebookNode) -> Iterator[tuple[Name, NotebookNode]]:
    """The cell's figures and tables, each as a cell. A figure is a picture followed by its caption."""
    if cell.cell_type == "markdown" and (found := DEFINITION.match(cell.source)) and found["kind"]:
        yield (found["kind"], found["number"]), cell
    outputs = cell.get("outputs", [])
    for at, output in enumerate(outputs):
        if (found := DEFINITION.match(_markdown(output))) and found["kind"]:
            first = max(at - 1, 0) if found["kind"] == "Figure" else at
            yield (found["kind"], found["number"]), NotebookNode(cell, outputs=outputs[first : at + 1])


def _markdown(output: NotebookNode) -> str:
    return output.get("data", {}).get("text/markdown", "")
