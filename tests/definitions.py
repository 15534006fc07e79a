"""The functions that a notebook defines in its cells, for tests to call without running the notebook."""

import ast
from pathlib import Path
from types import SimpleNamespace

import nbformat

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef


def defined_in(*patterns, **variables):
    """Runs only the imports and definitions of these notebooks. `variables` are the globals that they read."""
    for pattern in patterns:
        (path,) = NOTEBOOKS.glob(pattern)
        code = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
        kept = [node for node in ast.parse(code).body if isinstance(node, DEFINITIONS)]
        exec(compile(ast.Module(kept, []), path.name, "exec"), variables)
    return SimpleNamespace(**variables)


def run_chapter(pattern):
    """Runs a whole notebook in this process, and gives its results as well as its functions."""
    (path,) = NOTEBOOKS.glob(pattern)
    variables = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
            variables["figure"] = lambda *_: None  # rendering is slow, and is tested elsewhere
    return SimpleNamespace(**variables)


def after_cells(pattern, *ids, **variables):
    """Like `defined_in`, but these cells are then run whole."""
    variables = vars(defined_in(pattern, **variables))
    (path,) = NOTEBOOKS.glob(pattern)
    sources = {cell.id: cell.source for cell in nbformat.read(path, 4).cells}
    exec("\n".join(sources[name] for name in ids), variables)
    return SimpleNamespace(**variables)
