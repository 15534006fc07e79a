"""Cells to Typst: which form of each output to print."""

import json
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from .draft import Draft
from .outputs import settled, stand_in_reasons
from .prose import Prose, image_bytes
from .source import ANSI, CONTROLS, ExportError, Source
from .styles import pixels
from .syntax import Code, as_code, call

IMAGES = ("application/pdf", "image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
FORMS = ("text/markdown", "text/html", "text/latex", *IMAGES, "application/json", "text/plain")
FIGURE_CAPTION = re.compile(r"\s*\*\*Figure \w+(\.\d+)*\.\*\*")
NEEDS_BROWSER = "[Interactive output: open the notebook to see it.]"


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def printed(source: Source, with_code: bool, only: str | None = None) -> Iterator[int]:
    """The indices of the cells that belong in the PDF, or of those among them with the tag `only`."""
    left_out = {"notebook-only"}
    if not with_code:
        left_out.add("source")
    if stand_in_reasons(source.notebook):
        left_out.add("course-data")
    for index, cell in enumerate(source.notebook.cells):
        if left_out.isdisjoint(tags(cell)) and (only is None or only in tags(cell)):
            yield index


def add_cell(draft: Draft, source: Source, index: int, with_code: bool) -> None:
    cell, place = source.notebook.cells[index], source.place(index)
    prose = Prose(draft, source.path, place, cell.get("attachments", {}))
    # nbconvert's TagRemovePreprocessor hides a cell's input this way.
    hidden = cell.metadata.get("transient", {}).get("remove_source", False)
    if cell.cell_type == "code":
        if with_code and cell.source.strip() and not hidden:
            language = source.notebook.metadata.get("language_info", {}).get("name", "python")
            draft.add(place, prose.verbatim(cell.source, "listing", language))
        for code in _outputs(prose, settled(cell.outputs, source.notebook)):
            draft.add(place, code)
    elif not hidden and cell.source.strip():
        is_markdown = cell.cell_type == "markdown"
        draft.add(place, prose.markdown(cell.source) if is_markdown else prose.verbatim(cell.source, "printout"))


def _outputs(prose: Prose, outputs: list[NotebookNode]) -> Iterator[Code]:
    while outputs:
        output, *outputs = outputs
        form = _form(output)
        if form not in IMAGES:
            yield from _text_output(prose, output, form)
            continue
        size = [pixels(str(output.metadata.get(form, {}).get(side))) for side in ("width", "height")]
        try:
            image = prose.draft.image(image_bytes(form, output.data[form]), *size)
        except ValueError:
            raise ExportError(f"{prose.place}: the stored {form} output is damaged.") from None
        caption = outputs[0].get("data", {}).get("text/markdown", "") if outputs else ""
        if FIGURE_CAPTION.match(caption):
            yield prose.markdown(caption, figure=image)
            outputs = outputs[1:]
        else:
            yield call("picture", image)


def _form(output: NotebookNode) -> str | None:
    data = output.get("data", {})
    return next((form for form in FORMS if form in data and not (form == "text/html" and _scripted(data))), None)


def _scripted(data: dict[str, str]) -> bool:
    """Whether a script draws the output. Colab's DataFrames have one too, but beside a real table."""
    html = data.get("text/html", "")
    return ("<script" in html and 'class="dataframe"' not in html) or "application/javascript" in data


def _text_output(prose: Prose, output: NotebookNode, form: str | None) -> list[Code]:
    def printout(text: str, style: str = "printout") -> list[Code]:
        text = CONTROLS.sub("", ANSI.sub("", text))
        return [prose.verbatim(text, style)] if text.strip() else []

    if output.output_type == "stream":
        return printout(output.text, "complaint" if output.name == "stderr" else "printout")
    if output.output_type == "error":
        return printout("\n".join(output.traceback) or f"{output.ename}: {output.evalue}", "complaint")
    match form:
        case "text/markdown":
            return [prose.markdown(output.data[form])]
        case "text/html":
            return [prose.html(output.data[form])]
        case "text/latex":
            return [prose.latex(output.data[form])]
        case "application/json":
            return printout(json.dumps(output.data[form], indent=1, ensure_ascii=False))
    note = [call("note", as_code(NEEDS_BROWSER))] if set(output.data) - {"text/plain"} else []
    plain = output.data.get("text/plain", "")
    # An object's address says nothing, whereas the HTML around a script may hold results.
    if "text/html" in output.data and re.fullmatch(r"(<.*>)?", plain):
        return [*note, prose.html(output.data["text/html"])]
    return note + printout(plain)
