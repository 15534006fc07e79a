"""Rewriting the code of a solved notebook for the exercises."""

import ast
import re
from collections.abc import Collection
from copy import copy
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

NO_USE = re.compile(r'^(import .*|from \S+ import (\([^)]*\)|.*))|^    """[\s\S]*?"""$', re.MULTILINE)  # or a docstring
IMPORT_MY = "from mlhw import my"


def calling_mine(code: str, tasks: Collection[str]) -> str:
    """Each use of a task goes to `my`, which calls the student's function once it is right."""

    def mine(found: re.Match[str]) -> str:
        return f"my.{found[0]}" if found["called"] or "_" in found[1] else found[0]  # else it may be an English word

    uses = rf"(?<![\w.`\"'])(?<!def )({'|'.join(tasks)})\b(?!=[^=])(?P<called>\()?"
    return re.sub(uses, mine, without_imports_of(code, tasks))


def importing_my(code: str) -> str:
    """So that a cell which is run alone after a restart can say what to do. A cell magic must stay first."""
    if not re.search(r"\bmy\.\w", code):
        return code
    return code.replace("\n", f"\n{IMPORT_MY}\n\n", 1) if code.startswith("%%") else f"{IMPORT_MY}\n\n{code}"


def naming_mine(prompt: str, tasks: Collection[str]) -> str:
    return re.sub(rf"`({'|'.join(tasks)})\b", r"`my.\1", prompt)


def functions_in(code: str) -> dict[str, str]:
    """The text of each function, by name."""
    lines = code.strip().split("\n")
    functions = (each for each in _statements(code) if isinstance(each, ast.FunctionDef))
    return {each.name: "\n".join(lines[_span(each)]) for each in functions}


def names_in(code: str) -> set[str]:
    return {node.id for each in _statements(code) for node in ast.walk(each) if isinstance(node, ast.Name)}


def tests_by_function(code: str, functions: Collection[str]) -> dict[str, str]:
    """Each function gets the statements that use it or a variable made with it, and those that use no function."""
    made_with, owned = {name: {name} for name in functions}, list[tuple[set[str], str]]()
    for each in _statements(code):
        names = [node for node in ast.walk(each) if isinstance(node, ast.Name)]
        made = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {getattr(each, "name", "")}
        used = {node.id for node in names if isinstance(node.ctx, ast.Load) and made_with.get(node.id)}
        owners = {owner for name in used - made or used for owner in made_with[name]}
        if len(owners) > 1:
            raise ValueError(
                f"uses `{'` and `'.join(sorted(owners))}` in one test, so a slip in one would fail the other. "
                f"Test each by itself, on inputs that are typed in:\n{ast.unparse(each)}"
            )
        if isinstance(each, ast.FunctionDef | ast.ClassDef) and each.name not in names_in(code):
            raise ValueError(f"defines `{each.name}` but never calls it. Call it, or write its `assert`s without it.")
        made_with |= dict.fromkeys(made, owners)
        owned.append((owners, ast.unparse(each)))
    tested = {name for owners, _ in owned for name in owners}
    if len(tested) == 1:
        return {tested.pop(): code}  # as it was typed
    return {name: "\n".join(text for owners, text in owned if owners <= {name}) for name in tested}


def other_statements(code: str) -> list[str]:
    """The first line of each statement that is not a function, an import or a call of `show_source`."""
    plain = ast.FunctionDef | ast.Import | ast.ImportFrom
    others = (each for each in _statements(code) if not isinstance(each, plain) and _calls(each) != "show_source")
    return [code.strip().split("\n")[each.lineno - 1] for each in others]


def exhibits_in(code: str) -> list[str]:
    """The numbered figures and tables that the code draws, such as "Figure 2.2"."""
    calls = [node for each in _statements(code) for node in ast.walk(each) if isinstance(node, ast.Call)]
    return [
        f"{kind.title()} {number.value!s}"
        for call in calls
        if (kind := ast.unparse(call.func)) in ("figure", "table")
        for number in [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "number")]
        if isinstance(number, ast.Constant) and number.value
    ]


def imports_in(code: str) -> str:
    return "\n".join(map(ast.unparse, _imports(code)))


def shown_by(code: str) -> list[str]:
    """The names of the functions that `show_source` displays."""
    calls = [each.value for each in _statements(code) if isinstance(each, ast.Expr) and _calls(each) == "show_source"]
    return [ast.unparse(each).rpartition(".")[2] for call in calls if isinstance(call, ast.Call) for each in call.args]


def without(code: str, calls: Collection[str], functions: Collection[str]) -> str:
    """The code without the statements that only make one of these calls, or define one of these functions."""
    unwanted = (each for each in _statements(code) if _calls(each) in calls or getattr(each, "name", "") in functions)
    return _replaced(code, dict.fromkeys(unwanted, ""))


def without_settings(code: str, names: Collection[str]) -> str:
    return _replaced(code, dict.fromkeys(settings_in(code, names), ""))


def settings_in(code: str, names: Collection[str]) -> list[ast.Assign]:
    return [
        each for each in _statements(code) if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) in names
    ]


def without_unused_imports(code: str, notebook: str) -> str:
    """`notebook` is all the text that may need an import. NumPy is imported for the student in any case."""
    used = set(re.findall(r"\w+", NO_USE.sub("", notebook))) - {"np"}
    return without_imports_of(code, {_bound(alias) for each in _imports(code) for alias in each.names} - used - {"*"})


def without_imports_of(code: str, unwanted: Collection[str]) -> str:
    changes: dict[ast.stmt, str] = {}
    for each in _imports(code):
        if len(names := [alias for alias in each.names if _bound(alias) not in unwanted]) < len(each.names):
            (kept := copy(each)).names = names
            changes[each] = _wrapped(ast.unparse(kept)) if names else ""
    return _replaced(code, changes)


def _imports(code: str) -> list[ast.Import | ast.ImportFrom]:
    return [each for each in _statements(code) if isinstance(each, ast.Import | ast.ImportFrom)]


def _wrapped(statement: str) -> str:
    module, _, names = statement.partition(" import ")
    return statement if len(statement) <= 100 else f"{module} import (\n    " + names.replace(" ", "\n    ") + ",\n)"


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _replaced(code: str, changes: dict[ast.stmt, str]) -> str:
    lines = code.strip().split("\n")
    for statement in sorted(changes, key=lambda each: -each.lineno):
        lines[_span(statement)] = changes[statement].splitlines()
    return "\n".join(lines).strip()


def _span(statement: ast.stmt) -> slice:
    first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
    return slice(first - 1, statement.end_lineno)


def _calls(statement: ast.stmt) -> str:
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return ast.unparse(statement.value.func).rpartition(".")[2] if is_call else ""  # type: ignore[attr-defined]


@cache
def _statements(code: str) -> list[ast.stmt]:
    """Lines are counted from the first that is not blank. Magics are one statement each."""
    try:
        return ast.parse(TransformerManager().transform_cell(code.strip())).body
    except SyntaxError as error:
        raise ValueError(
            f"A cell is not Python ({error.msg}), so no exercise can be made of it:\n{code[:200]}"
        ) from None
