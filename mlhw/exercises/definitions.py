"""A student's functions, read from a script or a notebook without running its experiments."""

import ast
import linecache
import sys
import tokenize
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from ..export.source import read_notebook
from .names import MY, bound, free
from .tasks import TASKS

Function = Callable[..., Any]
DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


@dataclass
class Definitions:
    """The statements of a file that can define a name, and for each task whose cell is not Python, why not."""

    path: Path
    statements: list[tuple[str, ast.stmt]] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)

    @property
    def tasks(self) -> list[str]:
        """Importing our solution does not define a task."""
        own = (statement for _, statement in self.statements if not _imports_solutions(statement))
        defined = {name for statement in own for name in bound(statement)}
        return [name for name in TASKS if name in defined or name in self.broken]

    def load(self, task: str) -> Function:
        """Runs only the statements that the task's function needs. Raises ValueError if one of them fails."""
        if task in self.broken:
            raise ValueError(self.broken[task])
        namespace: dict[str, Any] = {"__name__": self.path.stem, "__file__": str(self.path)}
        if self.path.suffix == ".ipynb":
            siblings = {name: _from_siblings(name, self.path) for name in TASKS}
            namespace |= siblings | {MY: SimpleNamespace(**siblings)}
        if (folder := str(self.path.resolve().parent)) not in sys.path:
            sys.path.append(folder)
        for place, statement in self._needed_for(task):
            try:
                exec(compile(ast.Module([statement], []), place, "exec"), namespace)
            except Exception as error:
                raise ValueError(f"{place}, line {statement.lineno}: {type(error).__name__}: {error}") from None
        if not callable(function := namespace.get(task)):
            raise ValueError(f"In {self.path.name}, {task} is not a function.")
        return function

    def _needed_for(self, task: str) -> list[tuple[str, ast.stmt]]:
        names: set[str] = set()
        wanted = {task}
        while wanted != names:
            names = wanted
            needed = [(place, each) for place, each in self.statements if bound(each) & (names - {MY} | {"*"})]
            wanted = names.union(*(free(statement) for _, statement in needed))
        return needed


def read_definitions(path: Path) -> Definitions:
    found = Definitions(path)
    for place, code in _pieces(path):
        lines = code.splitlines(keepends=True)
        linecache.cache[place] = (len(code), None, lines, place)  # so that a message can quote the student's line
        try:
            statements = ast.parse(code).body
            compile(code, place, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            problem = f"{place}, line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}".strip()
            if path.suffix == ".py":
                raise ValueError(problem) from None
            found.broken |= {name: problem for name in TASKS if f"def {name}" in code}
        else:
            found.statements += [(place, statement) for statement in statements if _is_definition(statement)]
    return found


def find_in_folder(task: str, folder: Path) -> Function:
    """The student's function, from the saved notebook that sets the task. Raises ValueError if it is not there."""
    path = folder / f"{TASKS[task].notebook}.ipynb"
    if not path.exists():
        raise ValueError(f"{task} is read from {path.name}, but that file is not in {folder.resolve()}.")
    definitions = read_definitions(path)
    if task not in definitions.tasks:
        raise ValueError(f"{path.name} does not define {task}. Write it there, and save the notebook.")
    return definitions.load(task)


def _from_siblings(task: str, path: Path) -> Function:
    """One task may call another, which is read when it is first called."""
    loaded: list[Function] = []

    def call(*arguments: Any, **keywords: Any) -> Any:
        loaded[:] = loaded or [find_in_folder(task, path.parent)]
        try:
            return loaded[0](*arguments, **keywords)
        except NotImplementedError:
            raise NotImplementedError(f"Write {task} in {TASKS[task].notebook}.ipynb first, and save it.") from None

    return call


def _pieces(path: Path) -> Iterator[tuple[str, str]]:
    """Python code with the name of its place. A notebook's `%` and `!` lines become calls, which are never run."""
    if path.suffix == ".py":
        try:
            with tokenize.open(path) as file:
                yield path.name, file.read()
        except (UnicodeDecodeError, SyntaxError):
            raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    elif path.suffix == ".ipynb":
        source = read_notebook(path)
        for index, cell in enumerate(source.notebook.cells):
            if cell.cell_type == "code":
                code = cell.source.partition("\n")[2] if cell.source.startswith("%%time") else cell.source
                yield source.place(index), TransformerManager().transform_cell(code)
    else:
        raise ValueError(f"{path} is neither a .py file nor a notebook (.ipynb).")


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Try):  # the usual way to import something optional
        return all(map(_is_definition, statement.body))
    return isinstance(statement, DEFINITIONS)


def _imports_solutions(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and (statement.module or "").partition(".")[0] == "helpers"
