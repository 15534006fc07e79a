"""The few changes that let a user's code run in today's notebooks."""

import ast
import re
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
        comment = [f"# {line}" for line in found[0].splitlines()]
        return "\n".join([*comment, *([ast.unparse(statement)] if statement.names else [])])

    return IMPORT.sub(working, code), [name for name in gone if not name.endswith(".MyFunctions")]


def with_new_settings(theirs: str, today: str) -> str:
    """Their settings, and any that only today's cell has."""
    names = {each.partition("=")[0].strip() for each in SETTING.split(theirs)}
    lacking = [each.rstrip() for each in SETTING.split(today)[1:] if each.partition("=")[0].strip() not in names]
    return "\n".join([theirs, *lacking])


def is_python(code: str) -> bool:
    return TransformerManager().check_complete(f"{code}\n\n")[0] == "complete"


def _exists(name: str) -> bool:
    """Only our own packages are looked into, since importing a user's module would run it."""
    try:
        if name.partition(".")[0] in ("helpers", "mlhw"):
            resolve_name(name.removesuffix(".*"))
    except (ImportError, AttributeError, ValueError):
        return False
    return True
