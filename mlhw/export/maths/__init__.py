"""A parser for the TeX that JupyterLab's MathJax shows. It gives a MathML tree, or names what it does not know."""

from xml.etree.ElementTree import Element

from . import commands, tables, text
from .nodes import row
from .parser import Mark, Parser
from .tokens import Macro, TexError, Tokens, built_in_macros

__all__ = ["Macro", "Mark", "TexError", "built_in_macros", "parse"]

COMMANDS = commands.COMMANDS | tables.COMMANDS | text.COMMANDS


def parse(tex: str, macros: dict[str, Macro]) -> tuple[Element, list[Mark]]:
    """The formula, and its tags and labels. Whatever it defines is added to `macros`."""
    parser = Parser(Tokens(tex, macros), COMMANDS)
    return row(parser.group("")), parser.marks
