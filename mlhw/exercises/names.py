"""Which of a file's names a statement defines, and which it reads."""

import ast
import symtable
from collections.abc import Callable

# What the exercise notebooks call the student's functions, as in my.linear_predict(W, X).
MY = "my"


def bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    return _names(statement, lambda symbol: symbol.is_assigned() or symbol.is_imported(), nested=False)


def free(statement: ast.stmt) -> set[str]:
    """A function's parameters and local variables are not among them."""
    return _names(statement, lambda symbol: symbol.is_referenced(), nested=True)


def _names(statement: ast.stmt, wanted: Callable[[symtable.Symbol], bool], nested: bool) -> set[str]:
    tables = [symtable.symtable(ast.unparse(statement), "statement", "exec")]
    for table in tables if nested else []:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    return {symbol.get_name() for symbol in symbols if symbol.is_global() and wanted(symbol)}
