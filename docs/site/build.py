"""Builds the solved notebooks into web pages, from their stored outputs: `python docs/site/build.py FOLDER`."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from sphinx.cmd.build import build_main

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LEFT_OUT = {"notebook-only", "hints", "marking"}
FOLDED = {"tags": ["hide-input"]}
MARKUP = re.compile(r"\\(?:math[a-z]+|text|boldsymbol)\b|[*`$\\{}]")


def markdown_of(output: NotebookNode) -> str:
    return output.get("data", {}).get("text/markdown", "")


def for_the_web(cell: NotebookNode) -> Iterator[NotebookNode]:
    """Each output becomes a cell: text then reads as prose, and each figure has its own alternative text."""
    tags = cell.metadata.get("tags", [])
    if LEFT_OUT.intersection(tags):
        return
    if cell.cell_type != "code":
        yield cell
        return
    if "source" not in tags:
        yield new_code_cell(cell.source, metadata=FOLDED)
    for output, caption in zip_longest(cell.outputs, cell.outputs[1:], fillvalue={}):
        if text := markdown_of(output):
            yield new_markdown_cell(text)
        else:
            alt = " ".join(MARKUP.sub("", markdown_of(caption)).split())
            metadata = {"tags": ["remove-input"], "mystnb": {"image": {"alt": alt}}}
            yield new_code_cell("# MyST-NB skips an empty cell", outputs=[output], metadata=metadata)


def with_folds_joined(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    for is_folded, run in groupby(cells, lambda cell: cell.metadata == FOLDED):
        if is_folded:
            yield new_code_cell("\n\n".join(cell.source for cell in run), metadata=FOLDED)
        else:
            yield from run


def build(folder: str) -> int:
    with TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        pages.mkdir()
        for path in HERE / "index.md", ROOT / "report" / "about.md", ROOT / "report" / "report.pdf":
            shutil.copy(path, pages)
        for path in ROOT.glob("notebooks/[0-9]*.ipynb"):
            notebook = nbformat.read(path, 4)
            notebook.cells = list(with_folds_joined(piece for cell in notebook.cells for piece in for_the_web(cell)))
            nbformat.write(notebook, pages / path.name)
        options = ["--quiet", "--fail-on-warning", "--conf-dir", HERE, "--doctree-dir", Path(scratch, "doctrees")]
        if failed := build_main([str(each) for each in (*options, pages, Path(scratch, "html"))]):
            return failed
        shutil.copytree(Path(scratch, "html"), folder, dirs_exist_ok=True)
    return 0


if __name__ == "__main__":
    sys.exit(build(sys.argv[1]))
