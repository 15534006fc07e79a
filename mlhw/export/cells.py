"""Cells to Typst: which form of each output to print."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from nbformat import NotebookNode

from .draft import Draft
from .images import stored_image
from .outputs import WIDGET_NOTE, settled, stand_in_reasons
from .prose import Prose
from .source import ExportError, Source
from .styles import pixels
from .syntax import Code, call, sequence
from .terminal import on_screen
from .words import PAGE_BREAK, verbatim

IMAGES = ("application/pdf", *(f"image/{kind}" for kind in ("svg+xml", "png", "jpeg", "gif", "webp", "bmp", "tiff")))
FORMS = ("text/markdown", "text/html", "text/latex", *IMAGES, "application/json", "text/plain")
# Colab stores a value's type beside its plain text.
PLAIN_FORMS = {"text/plain", "application/vnd.google.colaboratory.intrinsic+json"}
# A raw cell in LaTeX was meant for a PDF, so its text is kept.
RAW_FORMATS = ("", "text/plain", "text/latex", "application/pdf")
FIGURE_CAPTION = re.compile(r"\s*\*\*Figure \w+(\.\d+)*\.\*\*")


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def printed(source: Source, with_code: bool, only: str | None = None) -> Iterator[int]:
    """The indices of the cells that belong in the PDF, or of those among them with the tag `only`."""
    left_out = {"notebook-only", "hints", "marking"}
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
    if "reading" in tags(cell):  # it discusses the figure above, so it must not slip in front of it
        draft.add(place, call("place.flush"))
    # nbconvert's TagRemovePreprocessor hides a cell's input this way.
    hidden = cell.metadata.get("transient", {}).get("remove_source", False)
    if cell.source.strip() and not hidden and (with_code or cell.cell_type != "code"):
        language = source.notebook.metadata.get("language_info", {}).get("name", "python")
        _add(prose, cell.source, partial(_input, prose, cell, language))
    outputs = deque(settled(cell.get("outputs", []), source.notebook))
    while outputs:
        output = outputs.popleft()
        caption = outputs[0].get("data", {}).get("text/markdown", "") if outputs else ""
        if _form(output) in IMAGES and FIGURE_CAPTION.match(caption):
            outputs.popleft()
            _add(prose, caption, partial(prose.markdown, caption, _image(prose, output)))
        else:
            _add(prose, _written(output), partial(_output, prose, output))


def _add(prose: Prose, written: str, convert: Callable[[], Code]) -> None:
    """Adds the conversion of what was `written`. This is the last resort for a fault that no smaller part took."""
    try:
        code = convert()
    except RecursionError:
        code = prose.give_up("its HTML is nested too deeply.", written)
    except ExportError as error:
        code = prose.draft.give_up_after(error, prose.place, written)
    prose.draft.add(prose.place, code, written)


def _input(prose: Prose, cell: NotebookNode, language: str) -> Code:
    if cell.cell_type == "code":
        return verbatim(prose, cell.source, "listing", language)
    if cell.cell_type == "markdown":
        text = prose.markdown(cell.source)
        return call("students-own", text) if cell.metadata.get("mlhw", {}).get("typed") else text
    if str(cell.metadata.get("raw_mimetype") or cell.metadata.get("format") or "").lower() not in RAW_FORMATS:
        return sequence([])
    return call("new-page") if PAGE_BREAK.fullmatch(cell.source) else verbatim(prose, cell.source, "printout")


def _form(output: NotebookNode) -> str | None:
    data = output.get("data", {})
    html = data.get("text/html", "")
    # Colab's DataFrames have a script too, but beside a real table.
    drawn_by_script = ("<script" in html and 'class="dataframe"' not in html) or "application/javascript" in data
    skip_html = drawn_by_script or ("<math" in html and "text/latex" in data)
    return next((form for form in FORMS if form in data and not (form == "text/html" and skip_html)), None)


def _written(output: NotebookNode) -> str:
    form = _form(output)
    return str(output.data[form]) if form and form not in IMAGES else output.get("text", "")


def _image(prose: Prose, output: NotebookNode) -> Code:
    form = _form(output) or ""
    width, height = (pixels(str(output.metadata.get(form, {}).get(side))) for side in ("width", "height"))
    return stored_image(prose, form, output.data[form], width, height)


def _output(prose: Prose, output: NotebookNode) -> Code:
    if output.output_type == "stream":
        return _printout(prose, output.text, "complaint" if output.name == "stderr" else "printout")
    if output.output_type == "error":
        return _printout(prose, "\n".join(output.traceback) or f"{output.ename}: {output.evalue}", "complaint")
    match form := _form(output):
        case "text/markdown" if output.data[form] == WIDGET_NOTE:
            return call("paragraph", prose.only_on_screen(WIDGET_NOTE.strip("*[]")))
        case "text/markdown":
            return prose.markdown(output.data[form])
        case "text/html":
            return prose.html(output.data[form])
        case "text/latex":
            return prose.latex(output.data[form])
        case "application/json":
            return _printout(prose, json.dumps(output.data[form], indent=1, ensure_ascii=False))
    if form in IMAGES:
        return call("picture", _image(prose, output))
    if set(output.data) <= PLAIN_FORMS:
        return _printout(prose, output.data.get("text/plain", ""))
    return _needs_browser(prose, output.data.get("text/html", ""), output.data.get("text/plain", ""))


def _needs_browser(prose: Prose, html: str, plain: str) -> Code:
    if 'class="animation"' in html:  # Matplotlib's player, which has nothing to show but its buttons
        return call("paragraph", prose.only_on_screen("Animation: open the notebook to play it."))
    note = call("paragraph", prose.only_on_screen("Interactive output: open the notebook to see it."))
    # An object's address says nothing, whereas the HTML around a script may hold results.
    return sequence([note, prose.html(html) if html and re.fullmatch(r"(<.*>)?", plain) else _printout(prose, plain)])


def _printout(prose: Prose, text: str, style: str = "printout") -> Code:
    text = on_screen(text)
    return verbatim(prose, text, style) if text.strip() else sequence([])
