"""Rewriting the code of a solved notebook for the exercises."""

import ast
import re
from collections.abc import Collection, Iterable

from IPython.core.inputtransformer2 import TransformerManager

from ..tasks import TASKS

# A name that is also an English word counts only where it is called.
TASK_NAME = re.compile(rf"(?<![\w.`\"'])(?<!def )({'|'.join(TASKS)})\b(?P<called>\()?")
NO_USE = re.compile(r'^(import .*|from \S+ import (\([^)]*\)|.*))|^    """[\s\S]*?"""$', re.MULTILINE)  # or a docstring


def calling_mine(code: str) -> str:
    """Each use of a task goes to `my`, which calls the student's function once it is right."""

    def mine(found: re.Match[str]) -> str:
        return f"my.{found[0]}" if found["called"] or "_" in found[1] else found[0]

    imports = [each for each in _statements(code) if isinstance(each, ast.ImportFrom)]
    return TASK_NAME.sub(mine, _with_imports(code, imports, unwanted=TASKS))


def naming_mine(prompt: str) -> str:
    return re.sub(rf"`({'|'.join(TASKS)})\b", r"`my.\1", prompt)


def functions_in(code: str) -> dict[str, ast.FunctionDef]:
    return {each.name: each for each in _statements(code) if isinstance(each, ast.FunctionDef)}


def imports_in(code: str) -> str:
    return "\n".join(ast.unparse(each) for each in _statements(code) if isinstance(each, ast.Import | ast.ImportFrom))


def shown_by(code: str) -> list[str]:
    """The names of the functions that `show_source` displays."""
    calls = [each.value for each in _statements(code) if isinstance(each, ast.Expr) and _calls(each) == "show_source"]
    return [ast.unparse(each).rpartition(".")[2] for call in calls if isinstance(call, ast.Call) for each in call.args]


def without(code: str, statements: Iterable[ast.stmt], calls: Collection[str] = ()) -> str:
    """The code without these statements, and without those that only call one of these functions."""
    unwanted = [*statements, *(each for each in _statements(code) if _calls(each) in calls)]
    return _replaced(code, dict.fromkeys(unwanted, ""))


def without_settings(code: str, names: Collection[str]) -> str:
    return without(code, settings_in(code, names))


def settings_in(code: str, names: Collection[str]) -> list[ast.Assign]:
    return [
        each for each in _statements(code) if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) in names
    ]


def without_unused_imports(code: str, notebook: str) -> str:
    """`notebook` is all the text that may need an import. NumPy is imported for the student in any case."""
    used = set(re.findall(r"\w+", NO_USE.sub("", notebook))) - {"np"}
    imports = [each for each in _statements(code) if isinstance(each, ast.Import | ast.ImportFrom)]
    return _with_imports(code, imports, {_bound(alias) for each in imports for alias in each.names} - used - {"*"})


def _with_imports(code: str, imports: Iterable[ast.Import | ast.ImportFrom], unwanted: Collection[str]) -> str:
    changes: dict[ast.stmt, str] = {}
    for each in imports:
        if len(names := [alias for alias in each.names if _bound(alias) not in unwanted]) < len(each.names):
            each.names = names
            changes[each] = _wrapped(ast.unparse(each)) if names else ""
    return _replaced(code, changes)


def _wrapped(statement: str) -> str:
    module, _, names = statement.partition(" import ")
    return statement if len(statement) <= 100 else f"{module} import (\n    " + names.replace(" ", "\n    ") + ",\n)"


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _replaced(code: str, changes: dict[ast.stmt, str]) -> str:
    lines = code.strip().splitlines()
    for statement in sorted(changes, key=lambda each: -each.lineno):
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
        lines[first - 1 : statement.end_lineno] = changes[statement].splitlines()
    return "\n".join(lines).strip()


def _calls(statement: ast.stmt) -> str:
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return ast.unparse(statement.value.func).rpartition(".")[2] if is_call else ""  # type: ignore[attr-defined]


def _statements(code: str) -> list[ast.stmt]:
    """Lines are counted from the first that is not blank. Magics are one statement each."""
    try:
        return ast.parse(TransformerManager().transform_cell(code.strip())).body
    except SyntaxError as error:
        raise ValueError(
            f"A cell is not Python ({error.msg}), so no exercise can be made of it:\n{code[:200]}"
        ) from None
