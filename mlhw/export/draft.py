"""A document under construction: its Typst code, and the formulas, images and link targets that it uses."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from .maths import comment_in
from .source import ExportError, LocalError
from .syntax import Code, as_code, call, sequence
from .tex import REFERENCE, Formula, Formulas

LONGEST_EXCERPT = 2000


class Opening(Code):
    """Code that ends in a heading or a question, which must stay with whatever comes next."""


@dataclass(frozen=True)
class Line:
    """A line of the Typst file. If Typst rejects it, `place` is blamed and a note shows what was `written`."""

    place: str
    code: Code
    written: str | None = None  # None for the exporter's own lines, which nothing can stand in for
    labels: tuple[str, ...] = ()  # the link targets in it
    name: str = ""  # a formula or an image has a line of its own, and other lines use it by this name

    def __str__(self) -> str:
        return f"#let {self.name} = {self.code}" if self.name else f"#{self.code}"


class Draft:
    def __init__(self, paper: str = "letter", layout: str = "book", keep_going: bool = False) -> None:
        self.options = {"paper": paper, "layout": layout, "keep-going": keep_going}
        self.keep_going = keep_going
        self.formulas = Formulas()
        self.files: dict[str, bytes] = {}
        self.answers: list[tuple[str, Code, str]] = []  # question ID, heading, label
        self.first_seen: dict[str, str] = {}  # where each character first appears
        self.lines: list[Line] = []
        self.warnings: list[str] = []
        self.code_widths = {0}  # the lengths of the lines in listings
        self._printed: list[Formula] = []
        self._targets: dict[str, str] = {}
        self._label_count = 0
        self._new_labels: list[str] = []
        self._images: list[Line] = []

    def add(self, place: str, code: Code, written: str | None = None) -> None:
        self.lines.append(Line(place, code, written, tuple(self._new_labels)))
        self._new_labels.clear()

    def give_up(self, place: str, problem: str, written: str = "") -> Code:
        """Stops, or returns a note to print instead of what was `written`."""
        if not self.keep_going:
            raise LocalError(f"{place}: {problem}")
        written = written if len(written) <= LONGEST_EXCERPT else f"{written[:LONGEST_EXCERPT]}…"
        self.note_characters(problem + written, place)
        return call("unprintable", place, problem, written)

    def give_up_after(self, error: ExportError, place: str, written: str) -> Code:
        return self.give_up(place, str(error).removeprefix(f"{place}: "), written)

    @property
    def after_opening(self) -> bool:
        return bool(self.lines) and isinstance(self.lines[-1].code, Opening)

    def note_characters(self, text: str, place: str) -> None:
        for character in set(text):
            self.first_seen.setdefault(character, place)

    def image(
        self, place: str, written: str, data: bytes, width: float | None = None, height: float | None = None
    ) -> Code:
        """Sizes are in CSS pixels, and the image keeps its shape. Typst tells the format from the bytes."""
        name = hashlib.sha256(data).hexdigest()[:16]
        self.files[name] = data
        side, pixels = ("width", width) if width else ("height", height)
        code = call("image", name, **{side: Code(f"{pixels * 0.75}pt" if pixels else "auto")})
        self._images.append(Line(place, code, written, name=f"image-{len(self._images)}"))
        return Code(self._images[-1].name)

    def formula(self, formula: Formula) -> Code:
        """Stands for the formula until `finish` has converted them all."""
        try:
            self.formulas.prepare(formula)
        except ExportError as error:
            return self.give_up_after(error, formula.place, formula.written)
        if formula.math is not None and "\n" not in formula.tex and comment_in(formula.tex):
            self.warnings.append(f"{formula.place}: % hides the rest of {formula}. To print it, write \\%.")
        if not formula.tex:
            return Code("none")
        self.note_characters(formula.characters, formula.place)
        self._printed.append(formula)
        code = Code(f"formula-{len(self._printed) - 1}")
        return sequence([self.anchor(formula.notebook, *formula.tags), code]) if formula.tags else code

    def label(self, notebook: Path, *names: str) -> str:
        """A new label that links find by any of the names: from this notebook first, then from the others."""
        self._label_count += 1
        label = f"target-{self._label_count}"
        self._new_labels.append(label)
        for name in names:
            self._targets.setdefault(f"{notebook.name}#{name}", label)
            self._targets.setdefault(name, label)
        return label

    def anchor(self, notebook: Path, *names: str) -> Code:
        return call("anchor", self.label(notebook, *names))

    def link(self, notebook: Path, name: str, body: Code) -> Code:
        """A link if the name has a target by the end of the document, and otherwise just the body."""
        return call("goto", [f"{notebook.name}#{name}", name], body)

    def finish(self) -> list[Line]:
        """All the lines of the Typst file."""
        codes = list(map(self._converted, self._printed))
        # All listings have one size of type. Lines that wrap at any size have no say in it.
        longest = max(width for width in self.code_widths if width <= 120)
        preamble = [
            'import "template.typ": *',
            f"let goto = goto.with({as_code(self._targets)})",
            f"let listing = listing.with(longest: {longest})",
        ]
        formulas = [
            Line(formula.place, code, formula.written, name=f"formula-{number}")
            for number, (formula, code) in enumerate(zip(self._printed, codes, strict=True))
        ]
        return [*(Line("the report", Code(code)) for code in preamble), *self._images, *formulas, *self.lines]

    def _converted(self, formula: Formula) -> Code:
        try:
            return self._citation(formula) or self.formulas.convert(formula)
        except ExportError as error:
            return self.give_up_after(error, formula.place, formula.written)

    def _citation(self, formula: Formula) -> Code | None:
        if not (found := REFERENCE.fullmatch(formula.tex)):
            return None
        text = self.formulas.cited(found, formula)
        return self.link(formula.notebook, f"({text.strip('()')})", as_code(text))
