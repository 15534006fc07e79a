"""Environments: matrices, arrays, cases and aligned lines."""

import re
from dataclasses import dataclass, replace
from functools import partial
from xml.etree.ElementTree import Element

from . import commands
from .nodes import fenced, node, row, space
from .parser import LINE_BREAKS, Command, Parser, resolved
from .text import words
from .tokens import TexError

COMMANDS: dict[str, Command] = {}
command = partial(commands.command, into=COMMANDS)


@dataclass(frozen=True)
class Layout:
    columns: str = "c"  # as in an array, with the last one repeated; empty for lines that align at each &
    gap: float = 1  # between columns, or pairs of columns, in ems
    level: int = 1  # TeX's style
    brackets: tuple[str, str] = ("", "")
    numbered: bool = False  # each line may have a tag
    explained: bool = False  # the second column is text


ALIGNED, CASES = Layout("", gap=2, level=0), Layout("l", brackets=("{", ""))
BRACKETS = {"": ("", ""), "p": ("(", ")"), "b": ("[", "]"), "B": ("{", "}"), "v": ("|", "|"), "V": ("‖", "‖")}
ENVIRONMENTS = {
    **{f"{letter}matrix": Layout(brackets=pair) for letter, pair in BRACKETS.items()},
    **{f"{letter}smallmatrix": Layout(gap=1 / 3, level=2, brackets=pair) for letter, pair in BRACKETS.items()},
    **dict.fromkeys(["aligned", "flaligned", "gathered", "split", "multline", "multlined"], ALIGNED),
    **dict.fromkeys(["align", "flalign", "gather", "xalignat", "xxalignat"], replace(ALIGNED, numbered=True)),
    "alignedat": replace(ALIGNED, gap=0),
    "alignat": replace(ALIGNED, gap=0, numbered=True),
    "eqnarray": Layout("rcl", gap=0.278, level=0, numbered=True),
    "array": Layout(),
    "subarray": Layout(gap=0, level=2),
    "cases": CASES,
    "dcases": replace(CASES, level=0),
    "rcases": replace(CASES, brackets=("", "}")),
    "drcases": replace(CASES, level=0, brackets=("", "}")),
}
PLAIN_TEX = {
    **{name: ENVIRONMENTS[name] for name in ("matrix", "pmatrix", "array")},
    "cases": replace(CASES, explained=True),
    **dict.fromkeys(["eqalign", "eqalignno", "displaylines"], ALIGNED),
}
SIDES = {"l": "left", "c": "center", "r": "right"}
RULES = {r"\hline": "solid", r"\hdashline": "dashed", "|": "solid", ":": "dashed"}
STAGGER = 4  # how far the first and last lines of a multline stand out, in ems


@command("begin")
def environment(parser: Parser, _: str) -> Element:
    name = parser.tokens.word()
    stem = name.removesuffix("*")
    if stem in ("equation", "displaymath"):
        made = row(parser.group(r"\end"))
    elif stem in ENVIRONMENTS:
        made = _table(parser, _layout(parser, name), r"\end")
    else:
        raise TexError(f"unknown environment {name}")
    if (ending := parser.tokens.word()) != name:
        raise TexError(f"\\begin{{{name}}} is closed by \\end{{{ending}}}")
    if stem.startswith("multline") and len(made) > 1:
        for line in made[1:]:
            line[0].insert(0, node("mrow"))  # so that a sign which carries the sum on is a binary one
        made[0][-1].append(space(STAGGER))
        made[-1][0].insert(0, space(STAGGER))
    return made


@command(*PLAIN_TEX)
def plain_table(parser: Parser, name: str) -> Element:
    parser.tokens.push(*parser.tokens.argument(), "}")
    return _table(parser, PLAIN_TEX[name], "}")


def _layout(parser: Parser, name: str) -> Layout:
    """Reads the environment's arguments."""
    tokens, stem = parser.tokens, name.removesuffix("*")
    layout = ENVIRONMENTS[stem]
    if stem in ("aligned", "alignedat", "gathered", "array"):
        position = tokens.optional()
        if position and position not in (["t"], ["b"], ["c"]):
            tokens.push("[", *position, "]")
    if stem.endswith(("alignat", "alignedat")):
        tokens.argument()
    if stem.endswith("array") and stem != "eqnarray":
        return replace(layout, columns=_columns(tokens.word()))
    if name.endswith("matrix*"):
        return replace(layout, columns=_columns(tokens.option()))
    return replace(layout, explained=name.endswith("cases*"))


def _columns(written: str) -> str:
    columns = re.sub(r"\*\{?(\d\d?)\}?\{([^{}]*)\}", lambda found: found[2] * int(found[1]), written.replace(" ", ""))
    columns = re.sub(r"[pmb]\{[^{}]*\}", "l", re.sub(r"@\{(\\[,:;! ]|\\q?quad)*\}", "", columns))
    if not re.fullmatch(r"[lcr|:]*", columns):
        raise TexError(f"the columns {{{written}}} can only be l, c, r, p, | and :")
    return columns or "c"


def _table(parser: Parser, layout: Layout, closer: str) -> Element:
    tokens, row_rules = parser.tokens, list[str]()

    def cell(column: int) -> list[Element]:
        if column == 0:
            row_rules.append("none")
            while tokens.upcoming() in (r"\hline", r"\hdashline"):
                row_rules[-1] = RULES[tokens.pop()]
        if column == 1 and layout.explained:
            tokens.skip(" ")
            tokens.push(*tokens.until(closer, *LINE_BREAKS), "}")
            return [words(parser, None)]
        with parser.scope(parser.font):
            return resolved(parser.atoms())

    rows = parser.lines(closer, cell, layout.numbered)
    column_rules = [RULES.get(between[:1], "none") for between in re.split("[lcr]", layout.columns)]
    ruled = set(row_rules) != {"none"}
    table = node(
        "mtable",
        *rows,
        lines=None if layout.columns else "true",
        columnalign=" ".join(SIDES[letter] for letter in layout.columns if letter in SIDES) or None,
        columnspacing=f"{layout.gap:.4f}em",
        displaystyle=str(layout.level == 0).lower(),
        scriptlevel=1 if layout.level == 2 else None,
        # Unlike MathML's lines, these begin with the edge before the first row or column.
        rowrules=" ".join(row_rules) if ruled else None,
        columnrules=" ".join(column_rules),
    )
    return fenced(layout.brackets[0], [table], layout.brackets[1]) if any(layout.brackets) else table
