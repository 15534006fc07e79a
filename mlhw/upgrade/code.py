"""The few changes that let a user's code run in today's notebooks."""

import ast
import builtins
import re
import textwrap
from collections.abc import Iterable
from pkgutil import resolve_name

from IPython.core.inputtransformer2 import TransformerManager

START = re.compile(r"^(my = MyFunctions|my\.start)\((.|\n)*?\)[ \t]*(#.*)?$\n?", re.MULTILINE)
IMPORT = re.compile(r"^(?:from|import) (?:helpers|mlhw)\b[^(\n]*(?:\([^)]*\))?.*", re.MULTILINE)
GONE = "imported {}. CHANGELOG.md says what to use now."
SETTING = re.compile(r"^(?=\w+ *=)", re.MULTILINE)


def mended(code: str) -> tuple[str, list[str]]:
    """The code, in which an import of a name that is gone has become a comment, and those names."""
    gone: list[str] = []

    def working(found: re.Match[str]) -> str:
        try:
            (statement,) = ast.parse(found[0]).body
        except (SyntaxError, ValueError):
            return found[0]
        assert isinstance(statement, ast.Import | ast.ImportFrom)
        module = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
        if not (lost := [alias for alias in statement.names if not _exists(module + alias.name)]):
            return found[0]
        gone.extend(module + alias.name for alias in lost)
        statement.names = [alias for alias in statement.names if alias not in lost]
        return commented(found[0]) + (f"\n{ast.unparse(statement)}" if statement.names else "")

    return IMPORT.sub(working, code), [name for name in gone if not name.endswith(".MyFunctions")]


def with_new_settings(theirs: str, today: str) -> str:
    """Their settings, and any that only today's cell has."""
    names = {each.partition("=")[0].strip() for each in SETTING.split(theirs)}
    lacking = [each.rstrip() for each in SETTING.split(today)[1:] if each.partition("=")[0].strip() not in names]
    return "\n".join([theirs, *lacking])


def commented(code: str) -> str:
    return textwrap.indent(code, "# ")


def is_python(code: str) -> bool:
    return bool(_nodes(code))


def undefined(code: str, above: Iterable[str]) -> list[str]:
    """The names that the code reads, and that neither it nor a cell above it sets."""
    known = {*dir(builtins), "display", "get_ipython"}
    for node in (node for cell in [*above, code] for node in _nodes(cell)):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.alias(asname=str(name)):
                known.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.alias(name) | ast.ExceptHandler(name=str(name)):
                known.add(name.partition(".")[0])
    return sorted({node.id for node in _nodes(code) if isinstance(node, ast.Name)} - known)


def _nodes(code: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(TransformerManager().transform_cell(code))))
    except (SyntaxError, ValueError):
        return []


def _exists(name: str) -> bool:
    """Only our own packages are looked into, since importing a user's module would run it."""
    try:
        if name.partition(".")[0] in ("helpers", "mlhw"):
            resolve_name(name.removesuffix(".*"))
    except (ImportError, AttributeError, ValueError):
        return False
    return True
