"""The functions that a notebook asks for: what a student is given of each, and what is kept back."""

import ast
import inspect
import io
import re
import sys
import textwrap
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass

from nbformat import NotebookNode

import helpers

from ..course.editions import is_withheld
from ..export.cells import tags
from ..export.source import Source
from ..tasks import OURS, TASKS
from .code import (
    functions_in,
    imports_in,
    names_in,
    other_statements,
    shown_by,
    tests_by_function,
    without_unused_imports,
)

WIDTH = 68  # of a docstring's text. JupyterLab wraps no code, and shows about 75 characters in a small window.


@dataclass
class Stub:
    opening: str  # the signature and the docstring
    body: str  # with the imports and helper functions that it needs
    tests: str = ""
    hidden: str = ""
    checked_at: int | None = None  # the index of the cell that its check follows, if it has one


class Stubs(dict[str, Stub]):
    """By name. `places` gives the names that each `source` cell sets, by the cell's index."""

    def __init__(self, source: Source) -> None:
        self._source, self.places = source, dict[int, list[str]]()
        code = {at: cell for at, cell in enumerate(source.notebook.cells) if cell.cell_type == "code"}
        self.imports = "\n".join(imports_in(cell.source) for cell in code.values())
        self._defined = {name: text for cell in code.values() for name, text in functions_in(cell.source).items()}
        for at, cell in code.items():
            if "hidden-tests" in tags(cell) or ("tests" in tags(cell) and not is_withheld(cell)):
                self._add_tests(at, cell)
            elif not is_withheld(cell) and ("source" in tags(cell) or TASKS.keys() & shown_by(cell.source)):
                self._add_functions(at, cell)
        for name, stub in self.items():
            if name not in TASKS:
                stub.body = self._self_contained(stub.body, name)
            if stub.checked_at is not None and stub.hidden and not stub.tests:
                raise self._refusal(
                    stub.checked_at, f"needs a cell tagged `tests` too, for students to check `{name}`."
                )

    def _add_functions(self, at: int, cell: NotebookNode) -> None:
        self._defined |= (here := functions_in(cell.source))
        names = dict.fromkeys([*here, *shown_by(cell.source)])
        if (others := other_statements(cell.source)) or not names:
            raise self._refusal(
                at,
                f"cannot become a stub, because it has {f'`{others[0]}`' if others else 'no function'}. A `source` "
                "cell may hold only `def`s, imports and `show_source(…)`. Move the rest to another cell.",
            )
        self.places[at] = [name for name in names if name not in self]
        for name in self.places[at]:
            if name in TASKS and name in self._defined:
                raise self._refusal(at, f"cannot become a stub, because `{name}` is a task of ours. Rename your own.")
            if name in TASKS:
                self[name] = Stub(_our_opening(name), _our_body(name), checked_at=at)
            elif name in self._defined:
                self[name] = Stub(*_taken_apart(self._defined[name]))
            else:
                raise self._refusal(at, f"cannot become a stub, because no `def` in the notebook defines `{name}`.")

    def _add_tests(self, at: int, cell: NotebookNode) -> None:
        if not re.search(r"(?m)^[^#]*assert", cell.source) or re.search(r"(?m)^[%!]", cell.source):
            raise self._refusal(at, "must hold plain Python, with at least one `assert`.")
        try:
            tests = tests_by_function(cell.source, self.keys() - TASKS.keys())
        except ValueError as error:
            raise self._refusal(at, str(error)) from None
        if not tests:
            raise self._refusal(at, "tests no function of yours from a `source` cell above it.")
        kind = "hidden" if "hidden-tests" in tags(cell) else "tests"
        for name, code in tests.items():
            setattr(self[name], kind, f"{getattr(self[name], kind)}\n{code}".strip())
            if kind == "tests" or self[name].checked_at is None:
                self[name].checked_at = at

    def _self_contained(self, body: str, name: str) -> str:
        """The body of a teacher's function, after what it needs from cells that a student may not have."""
        parts, seen = [body], {name, *self, *TASKS}
        for part in parts:
            needed = sorted(names_in(part) & self._defined.keys() - seen)
            parts += [self._defined[each] for each in needed]
            seen.update(needed)
        imports = without_unused_imports(self.imports, " ".join(names_in("\n".join(parts)) - seen))
        return "\n\n".join(filter(None, [imports, *reversed(parts)]))

    def _refusal(self, at: int, fault: str) -> ValueError:
        return ValueError(f"{self._source.place(at)} {fault}")


def _our_opening(name: str) -> str:
    """The function's first lines, after an import of whatever its description offers from `helpers`."""
    task = TASKS[name]
    offered = sorted({*re.findall(r"(?<![\w.])\w+_\w+", task.description)} & {*helpers.__all__} - TASKS.keys())
    imports = f"from helpers import {', '.join(offered)}\n\n\n" if offered else ""
    paragraphs = (re.split(r"(?<=\.)\s+", each) for each in f'"""{task.description}'.split("\n\n"))
    docstring = "\n\n".join("\n".join(map(_fitted, sentences)) for sentences in paragraphs)
    return f"{imports}def {task.signature}:\n" + textwrap.indent(f'{docstring}\n"""', "    ")


def _fitted(sentence: str) -> str:
    """No line breaks within brackets, or beside an operator."""
    glued = re.sub(r"\([^()]*\)|\[.*?\]| [-−+*/=<←]+ ", lambda found: found[0].replace(" ", "\0"), sentence)
    return textwrap.fill(glued, WIDTH, subsequent_indent="  ", break_on_hyphens=False).replace("\0", " ")


def _our_body(name: str) -> str:
    """The body of our function, after the imports and constants that it needs. Other tasks are the student's."""
    module, (_, body) = sys.modules[OURS[name].__module__], _taken_apart(inspect.getsource(OURS[name]))
    needed = names_in(body) & vars(module).keys() - {"np", *TASKS, *OURS[name].__code__.co_varnames}
    libraries = re.sub(r"(?m)^from \..*", "", imports_in(inspect.getsource(module)))
    imports = without_unused_imports(libraries, " ".join(needed)).split("\n")
    for each in sorted(needed - {*re.findall(r"\w+", " ".join(imports))}):
        imports.append(f"from {'helpers' if each in helpers.__all__ else module.__name__} import {each}")
    options = list(inspect.signature(OURS[name]).parameters.values())[len(TASKS[name].parameters) :]
    defaults = [f"{each.name} = {each.default!r}" for each in options]  # they are no part of the task
    return "\n".join([*filter(None, imports), "", *defaults, body]).strip()


def _taken_apart(text: str) -> tuple[str, str]:
    """A function's signature and docstring, as they were typed, and its body. Comments go with the body."""
    (function,) = ast.parse(text).body
    assert isinstance(function, ast.FunctionDef)
    lines, (row, column) = text.split("\n"), next(_colons(text))
    opening = "\n".join([*lines[: row - 1], lines[row - 1][:column]])
    has_docstring = ast.get_docstring(function) is not None
    if has_docstring:
        opening += f"\n    {ast.get_source_segment(text, function.body[0])}"
    if function.body[0].lineno == row:
        return opening, "\n".join(map(ast.unparse, function.body[has_docstring:]))
    return opening, textwrap.dedent("\n".join(lines[function.body[0].end_lineno if has_docstring else row :])).strip()


def _colons(text: str) -> Iterator[tuple[int, int]]:
    """The line and column after each colon that is outside all brackets."""
    depth = 0
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
            if token.string == ":" and not depth:
                yield token.end
