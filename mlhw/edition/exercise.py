"""The exercise edition of a notebook: its teaching, questions and experiments, with blanks for the rest."""

import ast
import inspect
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence

from nbformat import NotebookNode

import helpers

from ..course.editions import QUESTION, sections
from ..course.schemes import FOLDED, Scheme
from ..export.cells import tags
from ..tasks import TASKS
from .blanks import HOW_TO_ANSWER, PLACEHOLDER, SKETCH, Blanks, code_cell, text_cell
from .code import (
    calling_mine,
    functions_in,
    imports_in,
    naming_mine,
    settings_in,
    shown_by,
    without,
    without_settings,
    without_unused_imports,
)

GIVEAWAYS = {"answer", "solution", "summary", "both", "marking"}
PROMPT = ("notebook-only", "prompt")
FINDINGS = "## What we learned"
ANSWER = re.compile(r"^> \*\*Answer\.\*\*[\s\S]*", re.MULTILINE)
LINKS = re.compile(r"^(Previous|Next): .*\.ipynb\)$", re.MULTILINE)


class Exercise:
    """`notebook` has no extras. `ours` names the functions of the shipped solutions, which only word our answers."""

    def __init__(self, notebook: NotebookNode, blanks: Blanks, ours: Collection[str]) -> None:
        self._blanks, self.tasks = blanks, list[str]()
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        self._defined = {name for cell in code for name in functions_in(cell.source)}
        hidden = (cell for cell in code if {"source", "solution"} & {*tags(cell)})
        self._to_write = {name for cell in hidden for name in functions_in(cell.source) if name not in ours}
        self._to_write |= {name for cell in code if "solution" not in tags(cell) for name in shown_by(cell.source)}
        self._chosen = {name for cell in notebook.cells for name in _prompt(cell).get("sets", [])}
        self._settings = "\n".join(cell.source for cell in code if "parameters" in tags(cell))
        self._imports = "\n".join(imports_in(cell.source) for cell in code)
        self._code_cells = 0
        self.cells: list[NotebookNode] = []
        for section in sections(notebook):
            self._add(section)
        offered = [span for cell in self.cells if "prompt" in tags(cell) for span in re.findall("`.*?`", cell.source)]
        offered += [word for name in self.tasks for word in re.findall(r"\w+_\w+", TASKS[name].description)]
        needed = "\n".join([*offered, *(cell.source for cell in self.cells if cell.cell_type == "code")])
        for cell in self.cells:
            if "experiment" in tags(cell):
                cell.source = without_unused_imports(cell.source, needed)
        self.cells = [cell for cell in self.cells if cell.source or cell.cell_type != "code"]

    def _add(self, section: Sequence[NotebookNode]) -> None:
        start, found = len(self.cells), QUESTION.match(section[0].source)
        if found and GIVEAWAYS.intersection(tags(section[0])):
            section = [text_cell(section[0].source), *section[1:]]  # a question is never a giveaway
        for at, cell in enumerate(section):
            self.cells += self._replacements(cell)
            precedes_code = any("source" in tags(each) for each in section[at + 1 : at + 2])
            if "hints" in tags(cell) and precedes_code and not (found and at == 1):
                self.cells[-1].source = re.sub(r"(<summary>Hint \d)", r"\1 for the code below", self.cells[-1].source)
        if not found:
            return
        typed = (ANSWER.search(cell.source) for cell in section if cell.cell_type == "markdown")
        answer = FOLDED.sub("", next((each[0] for each in typed if each), "")).strip()
        self.cells[start] = self._blanks.question(self.cells[start], found[1], Scheme.of(section), answer)
        if not any("answer" in tags(cell) for cell in self.cells):
            self.cells.append(text_cell(HOW_TO_ANSWER, "notebook-only"))
        self.cells += [text_cell(f"> **Answer.** {PLACEHOLDER}", "answer"), text_cell("")]
        if "sketch" in section[0].source.lower():
            self.cells.append(code_cell(SKETCH, "notebook-only"))

    def _replacements(self, cell: NotebookNode) -> Iterator[NotebookNode]:
        """New cells, so that no output or other trace of a run comes along."""
        marks, is_kept = tags(cell), GIVEAWAYS.isdisjoint(tags(cell)) and not cell.source.startswith(FINDINGS)
        if "yours" in marks:
            yield text_cell(f"**Your turn.** {naming_mine(_prompt(cell).get('prompt', 'Write this cell.'))}", *PROMPT)
            settings = map(ast.unparse, settings_in(self._settings, _prompt(cell).get("sets", [])))
            ours = f"{without_unused_imports(self._imports, cell.source)}\n{cell.source}"
            yield self._code("", "\n".join([*settings, calling_mine(ours) if cell.cell_type == "code" else ""]).strip())
        elif cell.cell_type != "code":
            if is_kept and (text := ANSWER.sub("", FOLDED.sub("", LINKS.sub("", cell.source))).strip()):
                yield NotebookNode(text_cell(text, *marks), **{key: cell[key] for key in cell if key == "attachments"})
        elif "parameters" in marks:
            yield self._blanks.fixed(code_cell(without_settings(cell.source, self._chosen), *marks), "settings")
        else:
            functions = {name: each for name, each in functions_in(cell.source).items() if name in self._to_write}
            shown = [name for name in shown_by(cell.source) if is_kept and name not in self._defined]
            for name in [*functions, *shown]:
                yield from self._function(name, functions.get(name))
            code = without(cell.source, [*functions.values()], calls=("show_source", "answer"))
            if is_kept and code:
                yield code_cell(calling_mine(code), *(tag for tag in marks if tag != "source"), "experiment")

    def _function(self, name: str, function: ast.FunctionDef | None) -> Iterator[NotebookNode]:
        if name in TASKS:
            self.tasks.append(name)
            yield text_cell(f"**Your turn.** Write `{name}`, then run its cell and the check below it.", *PROMPT)
            yield from self._blanks.task(TASKS[name])
            return
        if function is None:  # it was imported
            ours = getattr(helpers, name, None)
            source = inspect.getsource(ours) if inspect.isfunction(ours) else f"def {name}(*arguments): pass"
            (function,) = functions_in(source).values()
        parameters = [each.arg for each in [*function.args.posonlyargs, *function.args.args]]
        has_hints = any(each.annotation for each in ast.walk(function.args) if isinstance(each, ast.arg))
        opening = f"def {name}({', '.join(parameters) if has_hints else ast.unparse(function.args)}):"
        if docstring := ast.get_docstring(function):
            opening += "\n" + textwrap.indent(f'"""{docstring}\n"""', "    ")
        yield text_cell(f"**Your turn.** Write `{name}`, and run its cell. It has no automatic check.", *PROMPT)
        yield self._code(opening, "\n".join(map(ast.unparse, function.body[bool(docstring) :])))

    def _code(self, opening: str, ours: str) -> NotebookNode:
        self._code_cells += 1
        return self._blanks.code(opening, ours, f"code_{self._code_cells}")


def _prompt(cell: NotebookNode) -> dict:
    return cell.metadata.get("mlhw", {}) if "yours" in tags(cell) else {}
