"""What `mlhw check` was asked about: folders, notebooks and scripts, each as notebooks that can be run."""

import ast
import tokenize
from pathlib import Path

from nbformat import v4

from ..course.editions import is_exercise, stands_alone
from ..course.project import NOTEBOOKS
from ..export.source import Source, read_notebook
from .homework import Homework, notebooks_in


def runs_for(path: Path) -> list[tuple[list[Source], bool]]:
    """Each set of notebooks that run together, and whether it should be a whole folder of exercises.

    If a folder's `notebooks` has exercises, those are the homework, and what lies beside that subfolder is spare.
    """
    path.stat()  # names a file that is not there
    if not path.is_dir():
        return [([_read(path.absolute())], False)]
    inner, runs = path.absolute() / NOTEBOOKS, []
    for folder in [inner] if Homework.in_folder(inner).sources else [path.absolute(), inner]:
        sources = list(map(read_notebook, notebooks_in(folder)))
        together = [source for source in sources if not stands_alone(source.notebook)]
        runs += [([source], False) for source in sources if source not in together]
        runs += [(together, any(is_exercise(source.notebook) for source in together))] * bool(together)
    return runs


def _read(path: Path) -> Source:
    """A script runs as if imported. Each statement is a cell, so that one that crashes costs only itself."""
    if path.suffix == ".ipynb":
        return read_notebook(path)
    if path.suffix != ".py":
        raise ValueError(f"{path} is neither a .py file nor a notebook (.ipynb).")
    try:
        with tokenize.open(path) as file:
            code = file.read()
    except (UnicodeDecodeError, SyntaxError):
        raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise ValueError(f"{path.name}, line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}") from None
    cells = [v4.new_code_cell(f"__name__, __file__ = '__script__', __import__('os').path.abspath({path.name!r})")]
    lines, start = code.split("\n"), 0
    for statement in statements:
        if (end := statement.end_lineno or 0) > start:  # several statements may share a line
            marks = {"mlhw": {"place": f"line {statement.lineno}"}}
            cells.append(v4.new_code_cell("\n".join(lines[start:end]), metadata=marks))
            start = end
    return Source(v4.new_notebook(cells=cells), path)
