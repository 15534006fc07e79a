"""The answer key: each question, its answer box, the figures and tables that the box cites, and its marking scheme."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode, v4

from ..course.editions import ASSIGNMENTS, QUESTION, questions, sections, select, with_cells
from ..course.schemes import Scheme, in_words, with_points
from ..export.cells import printed, tags
from ..export.source import Source
from .numbering import DEFINITION, Name, mentions

BOX = re.compile(r"^> *[*_]*(?:Question|Answer|Stand-in data)\b.*(?:\n>.*)*", re.MULTILINE)
ANSWER_BOX = re.compile(r"^> *[*_]*Answer\b", re.MULTILINE)
WRITTEN_QUESTION = re.compile(r"HW2-W|A1-[12]")  # both handouts put these before the programming
WHOSE_POINTS = {
    "hw2": "The handout gives no points, so these are ours, shared out by the work involved.",
    "a1": "The handout weights its three parts 3 : 3 : 12. How each part's points are shared out is our proposal.",
}
HOW_TO_MARK = (
    "The answer boxes give the results; the report has the working, and the chapters that they cite. "
    "Give each criterion its points, or part of them. Any correct method counts, and a usual mistake costs only the "
    "criteria that it fails. Declared help is a matter for the course's rules. Unless a scheme says otherwise, "
    "charge for a mistake only once: later work keeps its points if the hand-in shows that it follows rightly from "
    "that mistake. Any other number that, rounded as ours is, lies outside what we accept earns nothing. "
    "A result counts as reported if the student's own cell prints it, but where the written answer differs from the "
    "printout, mark the answer. Words in place of a sketch earn half of each criterion that they meet. "
    "A hand-in's title page lists the functions that are missing, failing or borrowed. Each of those loses its "
    "share of its criterion, whose functions share its points equally. Every other function has passed the checks "
    "that students have. Those include no hidden tests, so if you set any, take the functions' points from "
    "`mlhw mark` or nbgrader. A mistake in one of our functions does not cost the points of another that calls it. "
    "A mistake in a function that a teacher has added can, so look at any failing function that calls one. "
    "Chapters, figures, tables and equations have the same numbers here, in the notebooks and in a hand-in."
)


def answer_key(sources: Sequence[Source], assignment: str | None) -> list[Source]:
    """The assignments one after the other, each in its handout's order."""
    key = []
    for name in [assignment] if assignment else ASSIGNMENTS:
        parts = [part for part in select(sources, name) if questions(part.notebook)]
        parts.sort(key=lambda part: not any(map(WRITTEN_QUESTION.match, questions(part.notebook))))
        asked = [each for part in parts for each in sections(part.notebook) if QUESTION.match(each[0].source)]
        opening = [] if assignment else [f"# {ASSIGNMENTS[name].partition(': ')[2]}"]  # without the course's year
        if any(Scheme.of(section).text for section in asked):
            total = in_words(sum(Scheme.of(section).points for section in asked))
            opening.append(f"**{total} in all.** {WHOSE_POINTS[name]}")
        if parts and opening:
            key.append(Source(v4.new_notebook(cells=[v4.new_markdown_cell("\n\n".join(opening))]), Path(name)))
        key += [with_cells(part, list(_answers(part))) for part in parts]
    return key


def _answers(source: Source) -> Iterator[NotebookNode]:
    shown = [source.notebook.cells[index] for index in printed(source, with_code=False)]
    exhibits = dict(exhibit for cell in shown for exhibit in _exhibits(cell))
    for section in sections(source.notebook):
        scheme = Scheme.of(section)
        # A teacher's answer may be in no box. Then all that the students do not get is the answer.
        is_boxed = not scheme.question or any(ANSWER_BOX.search(text) for cell in section for text in _texts(cell))
        for cell in filter(shown.__contains__, section):
            kept = _boxes(cell) if is_boxed or "given" in tags(cell) else NotebookNode(cell)
            if cell is section[0] and scheme.question and scheme.text:
                kept.source = with_points(kept.source, scheme.points)
            if texts := _texts(kept):
                yield kept
            yield from (exhibits.pop(name) for text in texts for name in mentions(text, cell) if name in exhibits)
        if scheme.text:
            yield v4.new_markdown_cell(scheme.text)
        for cell in section:
            if cell.cell_type == "code" and "marking" in tags(cell):
                yield NotebookNode(cell, metadata=NotebookNode(cell.metadata, tags=[]))


def _boxes(cell: NotebookNode) -> NotebookNode:
    """The cell with only its boxes, and a question's heading."""
    if cell.cell_type == "code":
        return NotebookNode(cell, outputs=[output for output in cell.outputs if BOX.match(_markdown(output))])
    heading = [found[0]] if (found := QUESTION.match(cell.source)) else []
    return NotebookNode(cell, source="\n\n".join([*heading, *BOX.findall(cell.source)]))


def _texts(cell: NotebookNode) -> list[str]:
    """One for each thing that the cell prints."""
    return list(map(_markdown, cell.outputs)) if cell.cell_type == "code" else [cell.source] * bool(cell.source)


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
