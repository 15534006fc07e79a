"""`--with-solutions`: each question's worked answer, as the outputs that `solution` will show."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from nbformat import NotebookNode

from ..course.editions import seeds_of
from ..course.schemes import Scheme, with_points
from ..export.cells import tags
from .blanks import code_cell, filled_in
from .course import Course
from .exercise import Exercise

UNSHOWN = {"hints", "notebook-only", "tests", "hidden-tests"}
FORMS = ("text/markdown", "text/html", "image/png", "image/jpeg", "text/plain")  # of an output, the best first
Output = tuple[dict, dict]  # data and metadata


def as_json(course: Course) -> str:
    """`questions` holds each one's outputs and the names of its functions, and `functions` their code."""
    stubs = [(part, cell) for part in course.parts for cell in part.cells if "source" in tags(cell)]
    functions = {cell.metadata.mlhw.task: filled_in(cell.source, part.answers[cell.id]) for part, cell in stubs}
    questions = {}
    for part in course.parts:
        for start, section in part.asked.items():
            scheme = Scheme.of(section)
            here = [name for at in range(start, start + len(section)) for name in part.stubs.places.get(at, [])]
            names = [name for name in functions if name in (*scheme.task_points, *here)]
            questions[scheme.question] = {"functions": names, "outputs": list(_outputs(part, section, start))}
    return json.dumps({"seed": " and ".join(seeds_of(course.solved)), "questions": questions, "functions": functions})


def as_cell(course: Course) -> NotebookNode:
    """For a notebook that stands alone. Packed, they are not read by accident, and Colab folds a cell with a title."""
    packed = base64.b64encode(zlib.compress(as_json(course).encode())).decode()
    code = f'# @title The worked solutions\nfrom mlhw.kernel.solutions import unpack\n\nunpack("{packed}")'
    cell = code_cell("solutions", code, "notebook-only")
    cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    return cell


def _outputs(part: Exercise, section: Sequence[NotebookNode], start: int) -> Iterator[Output]:
    scheme = Scheme.of(section)
    yield _text("##" + with_points(_with_pictures(section[0]), scheme.points))
    for at, cell in enumerate(section[1:], start + 1):
        if UNSHOWN.intersection(tags(cell)) or at in part.stubs.places:
            continue
        if cell.cell_type != "code" and "marking" not in tags(cell):
            yield _text(_with_pictures(cell))
        if "yours" in tags(cell):
            yield _text(f"```python\n{part.answers[part.id_of(at)]}\n```")
        if cell.cell_type == "code" and "answer" in tags(cell) and not (cell.outputs or cell.execution_count):
            raise ValueError(f"{part.source.place(at)} has not been run, so it has no answer to show. Run and save it.")
        if "marking" not in tags(cell):
            yield from _stored(cell)
    if scheme.text:
        yield _text(f"**Marking scheme.**\n\n{scheme.text}")
    yield from (output for cell in section if "marking" in tags(cell) for output in _stored(cell))


def _stored(cell: NotebookNode) -> Iterator[Output]:
    for output in cell.get("outputs", []):
        data = output.get("data", {"text/plain": output.get("text", "")})
        if form := next((form for form in FORMS if data.get(form)), None):
            yield {form: data[form]}, output.get("metadata", {})


def _text(markdown: str) -> Output:
    return {"text/markdown": markdown}, {}


def _with_pictures(cell: NotebookNode) -> str:
    """An output has no attachments, so they go into the text."""
    text = cell.source
    for name, forms in cell.get("attachments", {}).items():
        for form, data in forms.items():
            for spelling in name, quote(name):
                text = text.replace(f"attachment:{spelling}", f"data:{form};base64,{''.join(data.split())}")
    return text
