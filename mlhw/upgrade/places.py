"""Which of today's cells each old cell stands for. An editor may have dropped IDs and tags, so the text tells too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from nbformat import NotebookNode

from ..course.editions import FORMAT, QUESTION, is_exercise, sections
from ..course.supplied import fingerprint, stamp
from ..edition.blanks import as_id
from ..export.cells import tags
from .releases import SEED, digest, original_of

# What a cell holds, and the place that this gives it. {0} is the match, and {question} the question that it is under.
TEXT_PLACES = {
    r"^## .*\((?:HW2|A1)-[^()\s]+\)[ \t]*$": "question-{question}",
    r"\A#+ .*": "heading-{0}",
    r"\A> \*\*Answer\.\*\*": "answer-{question}",
    r"<summary>Marking scheme": "scheme-{question}",
    r"\A\*\*Name:": "names",
}
CODE_PLACES = {
    r"\b(?:MyFunctions|my\.start)\(": "set-up",
    r"^def (\w+)\(": "write-{0}",
    r'^(?:verdict = )?check\((?:task="|cell=")?([\w:.-]+)': "check-{0}",
    r"^seed *=": "settings",
    r"^# Draw your sketch": "sketch-{question}",
    r"^%pip install --quiet": "install",
}


def places(cell: NotebookNode, question: str = "") -> Iterator[str]:
    for pattern, place in (CODE_PLACES if cell.cell_type == "code" else TEXT_PLACES).items():
        for found in re.findall(pattern, cell.source, re.MULTILINE):
            yield as_id(place.format(found, question=question))
    if "answer" in tags(cell):
        yield as_id(f"answer-{question}")


def questions_above(cells: Sequence[NotebookNode]) -> list[str]:
    above = [""]
    for cell in cells:
        found = QUESTION.search(cell.source) if cell.cell_type == "markdown" else None
        above.append(found[1] if found else above[-1])
    return above[1:]


def one_section_each(notebook: NotebookNode) -> list[NotebookNode]:
    """Format 1 had several questions in one cell. The pieces get no ID, since it would not tell them apart."""
    pieces = [cell for section in sections(notebook) for cell in section]
    counts = Counter(cell.metadata.mlhw.cell for cell in pieces)
    return [cell if counts[cell.metadata.mlhw.cell] == 1 else NotebookNode(cell, id="") for cell in pieces]


class Comparison:
    """`found` gives the index in `new` of each cell of `old` that has a place there."""

    def __init__(self, old: NotebookNode, new: NotebookNode) -> None:
        self.new, self.is_solved = new.cells, not is_exercise(new)
        self.original = original_of(old.cells, self.new, not self.is_solved)
        self.old = one_section_each(old) if self.original.format == 1 else old.cells
        self.was_under, self.is_under = questions_above(self.old), questions_above(self.new)
        self.origins, self.texts = list(map(self.original.of, self.old)), {each.text for each in self.original.cells}
        # A notebook that holds all the chapters tells their cells apart by a suffix.
        self.offers = [
            {cell.id, cell.id.partition("--")[0], *places(cell, question)}
            for cell, question in zip(self.new, self.is_under, strict=True)
        ]
        self._seeds = {seed for cell in self.new for seed in SEED.findall(cell.source)}
        self._blanks = [at for at, cell in enumerate(self.new) if not cell.source or "yours" in tags(cell)]
        self.found: dict[int, int] = {}
        for rule in self._by_origin, self._by_text, self._by_tag_and_position, self._by_tag, self._by_position:
            previous = -1
            for index in range(len(self.old)):
                if index not in self.found and (free := [at for at in rule(index) if at not in self.found.values()]):
                    self.found[index] = next((at for at in free if at > previous), free[0])
                previous = self.found.get(index, previous)

    def is_untouched(self, index: int) -> bool:
        cell = self.old[index]
        is_stamped, has_the_seed = stamp(cell) == fingerprint(cell.source), self._seeds >= {*SEED.findall(cell.source)}
        if is_stamped and self.original.format == FORMAT:
            return True
        return has_the_seed and (is_stamped or digest(cell.source) in self.texts or not cell.source.strip())

    def is_revised(self, index: int) -> bool:
        """Whether today's cell may differ from the one that the user began with."""
        cell, today = self.old[index], self.new[self.found[index]]
        if stamp(cell) and self.original.format == FORMAT:
            return stamp(cell) != stamp(today)
        return digest(today.source) not in {each.text for each in self.origins[index]}

    def name(self, index: int) -> str:
        where = f"Under {self.was_under[index]}, the" if self.was_under[index] else "The"
        return f"{where} cell “{shorten(self.old[index].source, 50, placeholder='…')}”"

    def _by_origin(self, index: int) -> list[int]:
        """Blanks look alike, so only an ID tells which one a cell was."""
        wanted = {each.place for each in self.origins[index]}
        found = [at for at, offer in enumerate(self.offers) if wanted & offer]
        is_blank = any(at in self._blanks or "answer" in tags(self.new[at]) for at in found)
        return [] if is_blank and len(found) > 1 else found

    def _by_text(self, index: int) -> list[int]:
        wanted = {*places(self.old[index], self.was_under[index])}
        return [at for at, offer in enumerate(self.offers) if wanted & offer]

    def _by_tag(self, index: int) -> list[int]:
        yours = [at for at in self._blanks if "yours" in tags(self.new[at]) and "yours" in tags(self.old[index])]
        return [at for at in yours if self.is_under[at] == self.was_under[index]]

    def _by_position(self, index: int) -> list[int]:
        following = [at for at in self._blanks if at - 1 == self.found.get(index - 1) and not self.is_solved]
        return [at for at in following if self.new[at].cell_type == self.old[index].cell_type]

    def _by_tag_and_position(self, index: int) -> list[int]:
        return [at for at in self._by_tag(index) if at in self._by_position(index)]
