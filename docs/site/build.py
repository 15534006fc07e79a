"""Builds the solved notebooks into web pages, from their stored outputs: `python docs/site/build.py FOLDER`."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from docutils.nodes import make_id
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.cmd.build import build_main
from web_text import CAPTION, PICTURES, anchor, anchors_in, with_formulas, with_links, with_pictures

from mlhw.course.editions import ASSIGNMENTS, QUESTION

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LEFT_OUT = {"notebook-only", "hints", "marking", "hidden-tests"}
FOLDED = {"tags": ["hide-input"]}
MARKUP = re.compile(r"\\(?:math[a-z]+|text|boldsymbol)\b|[*`$\\{}]")


def read_notebooks() -> dict[Path, NotebookNode]:
    """The chapters and the About page, with only the cells that the site shows."""
    notebooks = {path: nbformat.read(path, 4) for path in sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))}
    for notebook in notebooks.values():
        notebook.cells = [cell for cell in notebook.cells if LEFT_OUT.isdisjoint(cell.metadata.get("tags", []))]
    about = ROOT / "report" / "about.md"
    # What is folded there is the hints and the marking scheme.
    text = re.sub(r"(?s)<details>.*?</details>", "", about.read_text(encoding="utf-8-sig"))
    return notebooks | {about: new_notebook(cells=[new_markdown_cell(text)])}


def markdown_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    return data.get("text/markdown", "" if "text/html" in data else data.get("text/latex", ""))


def text_of(notebook: NotebookNode) -> str:
    typed = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return "\n\n".join([*typed, *(markdown_of(each) for cell in notebook.cells for each in cell.get("outputs", []))])


def addresses_in(texts: dict[str, str]) -> dict[str, str]:
    """Where each chapter, question, figure, table, algorithm and equation is, by its ID."""
    addresses = {}
    for page, text in texts.items():
        questions = [make_id(found[1]) for found in QUESTION.finditer(text)]
        addresses |= {name: f"{page}.html#{name}" for name in [*questions, *anchors_in(text)]}
        addresses |= {f"chapter-{number}": f"{page}.html" for number in re.findall(r"\A\s*# (\d+)\. ", text)}
    return addresses


def question_index(texts: dict[str, str]) -> str:
    """A page that lists each assignment's questions in the order of their IDs."""
    headings = {found[1]: found for text in texts.values() for found in QUESTION.finditer(text)}
    in_order = sorted(headings, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(3), name))
    lines = ["# Index of questions"]
    for assignment, title in ASSIGNMENTS.items():
        lines += ["", f"## {title}", ""]
        for name in (name for name in in_order if headings[name][2].lower() == assignment):
            lines.append(f"- {name}: {headings[name][0].removeprefix('## ').rpartition('(')[0]}")
    return "\n".join(lines)


def for_the_web(cell: NotebookNode, folder: Path, pages: Path, addresses: dict[str, str]) -> Iterator[NotebookNode]:
    """Each output becomes a cell: text then reads as prose, and each figure has its own alternative text."""

    def prose(text: str, anchored: bool = False) -> NotebookNode:
        text = with_links(with_formulas(with_pictures(text, cell, folder, pages)), cell.source, addresses)
        if not anchored:
            text = CAPTION.sub(lambda found: anchor(make_id(found[1])) + found[0], text)
        return new_markdown_cell(text)

    if cell.cell_type != "code":
        yield prose(cell.source) if cell.cell_type == "markdown" else cell
        return
    if "source" not in cell.metadata.get("tags", []):
        yield new_code_cell(cell.source, metadata=FOLDED)
    figure = None
    for output, following in zip_longest(cell.outputs, cell.outputs[1:], fillvalue={}):
        if text := markdown_of(output):
            yield prose(text, anchored=bool(figure))
            figure = None
            continue
        caption = markdown_of(following)
        if figure := CAPTION.match(caption):  # A link leads to the picture, which is above its caption.
            yield new_markdown_cell(f'<div id="{make_id(figure[1])}"></div>')
        metadata = {"tags": ["remove-input"], "mystnb": {"image": {"alt": " ".join(MARKUP.sub("", caption).split())}}}
        yield new_code_cell("# MyST-NB skips an empty cell", outputs=[output], metadata=metadata)


def with_folds_joined(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    for is_folded, run in groupby(cells, lambda cell: cell.metadata == FOLDED):
        if is_folded:
            yield new_code_cell("\n\n".join(cell.source for cell in run), metadata=FOLDED)
        else:
            yield from run


def write_pages(pages: Path) -> None:
    (pages / PICTURES).mkdir(parents=True)
    for path in HERE / "index.md", ROOT / "report" / "report.pdf":
        shutil.copy(path, pages)
    notebooks = read_notebooks()
    texts = {path.stem: text_of(notebook) for path, notebook in notebooks.items()}
    addresses = addresses_in(texts)
    notebooks[HERE / "questions"] = new_notebook(cells=[new_markdown_cell(question_index(texts))])
    for path, notebook in notebooks.items():
        pieces = (piece for cell in notebook.cells for piece in for_the_web(cell, path.parent, pages, addresses))
        notebook.cells = list(with_folds_joined(pieces))
        nbformat.write(notebook, pages / f"{path.stem}.ipynb")


def build(folder: str) -> int:
    with TemporaryDirectory() as scratch:
        pages, html = Path(scratch, "pages"), Path(scratch, "html")
        write_pages(pages)
        options = ["--quiet", "--fail-on-warning", "--conf-dir", HERE, "--doctree-dir", Path(scratch, "doctrees")]
        if failed := build_main([str(each) for each in (*options, pages, html)]):
            return failed
        shutil.copytree(pages / PICTURES, html / PICTURES)  # Sphinx does not see those in <img> tags.
        shutil.copytree(html, folder, dirs_exist_ok=True)
    return 0


if __name__ == "__main__":
    sys.exit(build(sys.argv[1]))
