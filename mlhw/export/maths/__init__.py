"""A parser for the TeX that JupyterLab's MathJax shows. It gives a MathML tree, or names what it does not know."""

from xml.etree.ElementTree import Element

from . import commands, tables, text, units
from .nodes import row
from .parser import DEEPEST, Mark, Parser
from .tokens import Macro, TexError, Tokens, built_in_macros, comment_in

__all__ = ["Macro", "Mark", "TexError", "built_in_macros", "comment_in", "parse"]

COMMANDS = commands.COMMANDS | tables.COMMANDS | text.COMMANDS | units.COMMANDS


def parse(tex: str, macros: dict[str, Macro]) -> tuple[Element, list[Mark]]:
    """The formula, and its tags and labels. Whatever it defines is added to `macros`."""
    parser = Parser(Tokens(tex, macros), COMMANDS)
    math = row(parser.group(""))
    # Each switch of colour or size nests the rest of its group, without the parser going any deeper.
    layer = [math]
    for _ in range(DEEPEST):
        layer = [child for parent in layer for child in parent]
    if layer:
        raise TexError("it is nested too deeply")
    return math, parser.marks
