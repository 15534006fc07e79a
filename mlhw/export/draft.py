"""A document under construction: its Typst code, and the formulas, images and link targets that it uses."""

import hashlib
import re
from pathlib import Path

from .source import ExportError
from .syntax import Code, as_code, call, sequence
from .tex import REFERENCE, Formula, Formulas


class Opening(Code):
    """Code that ends in a heading or a question, which must stay with whatever comes next."""


class Draft:
    def __init__(self, paper: str = "letter", layout: str = "book", keep_going: bool = False) -> None:
        self.options = {"paper": paper, "layout": layout, "keep-going": keep_going}
        self.keep_going = keep_going
        self.formulas = Formulas()
        self.files: dict[str, bytes] = {}
        self.answers: list[tuple[str, Code, str]] = []  # question ID, heading, label
        self.first_seen: dict[str, str] = {}  # where each character first appears
        self.lines: list[tuple[str, Code]] = []
        self.code_widths = {0}  # the lengths of the lines in listings
        self._printed: list[Formula] = []
        self._targets: dict[str, str] = {}
        self._label_count = 0

    def add(self, place: str, code: Code) -> None:
        """Appends a line of code. `place` is blamed if Typst rejects it."""
        self.lines.append((place, code))

    def give_up(self, place: str, problem: str, written: str = "") -> Code:
        """Stops, or returns a note to print instead of what was `written`."""
        if not self.keep_going:
            raise ExportError(f"{place}: {problem}")
        self.note_characters(problem + written, place)
        return call("unprintable", place, problem, written)

    @property
    def after_opening(self) -> bool:
        return bool(self.lines) and isinstance(self.lines[-1][1], Opening)

    def note_characters(self, text: str, place: str) -> None:
        for character in set(text):
            self.first_seen.setdefault(character, place)

    def image(self, data: bytes, width: float | None = None, height: float | None = None) -> Code:
        """Sizes are in CSS pixels, and the image keeps its shape. Typst tells the format from the bytes."""
        name = hashlib.sha256(data).hexdigest()[:16]
        self.files[name] = data
        side, pixels = ("width", width) if width else ("height", height)
        return call("image", name, **{side: Code(f"{pixels * 0.75}pt" if pixels else "auto")})

    def formula(self, formula: Formula) -> Code:
        """Stands for the formula until `finish` has converted them all."""
        self.formulas.prepare(formula)
        if not formula.tex:
            return Code("none")
        self.note_characters(formula.written, formula.place)
        self._printed.append(formula)
        code = Code(f"\0{len(self._printed) - 1}\0")
        return sequence([self.anchor(formula.notebook, *formula.tags), code]) if formula.tags else code

    def label(self, notebook: Path, *names: str) -> str:
        """A new label that links find by any of the names: from this notebook first, then from the others."""
        self._label_count += 1
        label = f"target-{self._label_count}"
        for name in names:
            self._targets.setdefault(f"{notebook.name}#{name}", label)
            self._targets.setdefault(name, label)
        return label

    def anchor(self, notebook: Path, *names: str) -> Code:
        return call("anchor", self.label(notebook, *names))

    def link(self, notebook: Path, name: str, body: Code) -> Code:
        """A link if the name has a target by the end of the document, and otherwise just the body."""
        return call("goto", [f"{notebook.name}#{name}", name], body)

    def finish(self) -> list[tuple[str, str]]:
        """The lines of the Typst file, each with its place."""
        maths = [formula for formula in self._printed if not REFERENCE.fullmatch(formula.tex)]
        converted = iter(self.formulas.convert(maths))
        codes = [self._citation(formula) or next(converted) for formula in self._printed]
        # All listings have one size of type. Lines that wrap at any size have no say in it.
        longest = max(width for width in self.code_widths if width <= 120)
        preamble = [
            'import "template.typ": *',
            f"let goto = goto.with({as_code(self._targets)})",
            f"let listing = listing.with(longest: {longest})",
        ]
        return [("the report", f"#{line}") for line in preamble] + [
            (place, "#" + re.sub("\0(\\d+)\0", lambda found: codes[int(found[1])], code)) for place, code in self.lines
        ]

    def _citation(self, formula: Formula) -> Code | None:
        if not (found := REFERENCE.fullmatch(formula.tex)):
            return None
        text = self.formulas.cited(found, formula)
        return self.link(formula.notebook, f"({text.strip('()')})", as_code(text))
