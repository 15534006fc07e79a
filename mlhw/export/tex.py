"""The TeX in notebooks: finding it as Jupyter does, and keeping each notebook's macros, tags and labels."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from .mathml import has_own_lines, typst_maths, unbreakable_pieces
from .maths import Macro, Mark, TexError, built_in_macros, parse
from .source import ExportError
from .syntax import Code, as_code, call

_GROUP = r"\{[^{}]*\}"
for _ in range(4):
    _GROUP = rf"\{{(?:\\.|[^{{}}\\]|{_GROUP})*+\}}"
_TEXT_BOX = rf"\\(?:text[a-z]*|[a-z]*box)(?:[ ]*{_GROUP})+"  # which may hold dollars of its own
_IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n).)"
MATHS = re.compile(
    rf"""
      (?P<code> ^[ \t>]*(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}}).*?(?:^[ \t>]*(?P=fence)|\Z)
              | (?<!`)(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`) )
    | (?P<dollar> \\\\?\$ )
    | \$\$ (?P<display> {_IN_PARAGRAPH}+? ) \$\$
    | \\\\\[ (?P<brackets> {_IN_PARAGRAPH}+? ) \\\\\]
    | (?P<environment> \\begin\{{(?P<name>[a-zA-Z]+\*?)\}} .*? \\end\{{(?P=name)\}} )
    | \\\\\( (?P<parentheses> {_IN_PARAGRAPH}+? ) \\\\\)
    | (?P<reference> \\(?:eq)?ref\{{[^{{}}]*\}} )
    # Prices are not maths: "5$ or 10$", "$5 to $10", and "$5 for each $x$".
    | (?! (?<=\d)\$\s | \$\d (?:\\\$|[^$\\])* (?: \$\d | [\s(]\$[^\s.,;:!?)] ) )
      \$ (?P<inline> (?: {_TEXT_BOX} | \\. | (?![$\\`]|\|\s*\n\s*\|){_IN_PARAGRAPH} )++ ) \$
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
REFERENCE = re.compile(r"\\(eq)?ref\{([^{}]*)\}")
SHORT = 80  # characters of TeX that surely fit on a line


@dataclass
class Formula:
    written: str
    tex: str
    display: bool
    place: str
    notebook: Path
    maybe_text: bool  # in data, dollars with no valid TeX between them are just dollars
    tags: list[str] = field(default_factory=list)
    math: Element | None = None  # once it is prepared, unless it turns out to be text

    @property
    def characters(self) -> str:
        """All that a font must be able to draw, with what macros put there."""
        return self.written + ("" if self.math is None else "".join([*self.math.itertext(), *self.tags]))

    def __str__(self) -> str:
        text = " ".join(self.written.split())
        return text if len(text) <= 300 else f"{text[:300]}…"


class Formulas:
    """Collects a document's formulas. Macros and labels belong to a whole notebook, as in Jupyter."""

    def __init__(self) -> None:
        self.all: list[Formula] = []
        self._macros: dict[Path, dict[str, Macro]] = defaultdict(built_in_macros().copy)
        self._labels: dict[tuple[Path, str], str] = {}
        self._numbered: dict[Path, int] = defaultdict(int)

    def add(self, found: re.Match[str], place: str, notebook: Path, maybe_text: bool) -> int:
        """Takes a match of MATHS, and returns the formula's index."""
        kind = found.lastgroup or ""
        tex = found[kind]
        line_start = found.string.rfind("\n", 0, found.start()) + 1
        if found.string[line_start:].lstrip().startswith(">"):
            tex = re.sub(r"\n(?:[ \t]*>)+", "\n", tex)
        display = kind in ("display", "brackets", "environment")
        self.all.append(Formula(found[0], tex, display, place, notebook, maybe_text))
        return len(self.all) - 1

    def prepare(self, formula: Formula) -> None:
        """Parses a formula that is going to be printed, and empties its `tex` if it only defines things."""
        tex, formula.tex = formula.tex, formula.tex.strip()  # the last space may be that of the command "\ "
        try:
            formula.math, marks = parse(tex, self._macros[formula.notebook])
        except TexError as error:
            if formula.maybe_text:
                return
            raise ExportError(f"{formula.place}: cannot typeset {formula} ({error}).") from None
        for line in dict.fromkeys(mark.line for mark in marks):
            tag = self._number(formula, [mark for mark in marks if mark.line is line])
            if line is not None:
                line.set("tag", tag)
        if formula.math.tag == "mrow" and not len(formula.math) and not formula.tags:
            formula.tex = ""

    def _number(self, formula: Formula, marks: list[Mark]) -> str:
        """The tag of one line. A label with no tag gets the next number."""
        tags = [mark.text for mark in marks if mark.kind == "tag"]
        if len(tags) > 1 or (tags and not formula.display):
            raise ExportError(f"{formula.place}: a \\tag needs a display or a line of align to itself: {formula}")
        if not tags:
            self._numbered[formula.notebook] += 1
            tags = [f"({self._numbered[formula.notebook]})"]
        formula.tags += tags
        self._labels |= {(formula.notebook, mark.text): tags[0] for mark in marks if mark.kind == "label"}
        return tags[0]

    def cited(self, found: re.Match[str], formula: Formula) -> str:
        """The text of a match of REFERENCE."""
        if (tag := self._labels.get((formula.notebook, found[2].strip()))) is None:
            raise ExportError(f"{formula.place}: {found[0]} refers to no \\label in this notebook.")
        return tag if found[1] else tag.strip("()")

    def convert(self, formula: Formula) -> Code:
        """The Typst equation for a prepared formula."""
        if (math := formula.math) is None:
            return as_code(formula.written)
        for citation in (text for text in math.iter("mtext") if "cites" in text.attrib):
            citation.text = REFERENCE.sub(lambda found: self.cited(found, formula), citation.attrib["cites"])
        is_tall = any(part.get("displaystyle") == "true" or part.tag == "mtable" for part in math.iter())
        level, pieces = 0 if formula.display else 1, None
        if len(formula.tex) > SHORT and not has_own_lines(math):
            style = "$display({})$" if formula.display or math.get("displaystyle") == "true" else "${}$"
            pieces = [Code(style.format(piece)) for piece in unbreakable_pieces(math, level)]
        body, fault = Code(f"${typst_maths(math, level)}$"), f"{formula.place}: {formula}"
        if formula.display:
            on_lines = any(line.get("tag") for line in math.iter("mtr"))
            return call("display-maths", body, pieces, formula.tags, on_lines, fault)
        body = call("inline-maths", body, pieces, fault) if pieces else body
        return call("tall", body) if is_tall else body
