"""The exercise edition of a notebook. Under a question, a cell is handed out only if it is marked for that."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import unquote

from nbformat import NotebookNode

from ..course.editions import QUESTION, WITHHELD, is_withheld, sections, with_cells
from ..course.schemes import FOLDED, QUESTION_BOX, Scheme, with_points
from ..export.cells import tags
from ..export.source import Source
from ..tasks import TASKS
from ..tasks.cells import SHORT_CELLS
from .blanks import HOW_TO_ANSWER, UNWRITTEN, answer_cells, as_id, check_cell, code_cell, prompt_cell, text_cell
from .code import (
    IMPORT_MY,
    calling_mine,
    importing_my,
    imports_in,
    naming_mine,
    settings_in,
    without,
    without_settings,
    without_unused_imports,
)
from .stubs import Stubs

HANDED_OUT = {"given", "hints"}
TAGS = {*HANDED_OUT, *WITHHELD, "source", "tests", "yours", "parameters", "notebook-only", "hw2", "a1"}
FINDINGS = "## What we learned"
ANSWER = re.compile(r"[*_]+(Answer|Solution|Proof)[.:]?[*_]|^> *(Answer|Solution|Proof)[.:]", re.MULTILINE)
SECRET = r"(?i:(?<![a-z])(?:ans|answers?|solutions?|proofs?|marking|rubric)(?![a-z]))"
LABEL = re.compile(  # as in **Model answer (b).**, <b>Solution</b>, ### Answer or Sample solution:
    rf"(?:(?<![\w*$}})])[*_]+(?=[\w(])|<(?:b|i|em|strong|summary)>)[^*_$<\n]*{SECRET}[^*_<\n]*[*_<]"
    rf"|^[> ]*(?:#+ .*{SECRET}|(?=[A-Z])(?:\w+ )?{SECRET}(?: \(?\w\)?)?[.:])",
    re.MULTILINE,
)
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
MISPLACED = re.compile(r"^[> ]*\*\*(Question|Answer)[.:]?\*\*|\A## (Answer|Solution|Proof)s?\W*$", re.MULTILINE)
LINKS = re.compile(r"^(Previous|Next): .*\.ipynb\)$|^Questions: \[.*(\n.+)*", re.MULTILINE)  # the edition has its own
OFFERED = "pd figure table plain_warnings"  # a student's own cells are likely to want these imports


class Exercise:
    """`source` is a solved notebook with its hints and marking schemes, and without its extras."""

    def __init__(self, source: Source, hidden_tests: bool = False) -> None:
        parts = sections(source.notebook)
        self.source = with_cells(source, [cell for section in parts for cell in section])
        self._refuse_mistyped_tags()
        self.stubs, self._hidden_tests = Stubs(self.source), hidden_tests
        self.tasks = [name for name, stub in self.stubs.items() if stub.checked_at is not None]
        self._mine = list(dict.fromkeys([*TASKS, *self.tasks]))
        self.cells: list[NotebookNode] = []
        self.answers: dict[str, str] = {}  # the code that fills each blank, by the cell's ID
        self.left_out: list[int] = []  # the solved cells, or parts of them, that stay behind
        self.outside: list[int] = []  # those that are handed out because they are under no question
        self.asked: dict[int, list[NotebookNode]] = {}  # each question's section, by the index of its heading
        for start, section in zip(accumulate(map(len, parts), initial=0), parts, strict=False):
            (self._add_question if QUESTION.match(section[0].source) else self._add_teaching)(start, section)
        self.short_cells = [cell.metadata.mlhw.cell for cell in self.cells if "cell" in cell.metadata.get("mlhw", {})]
        self._tidy_code()

    def _refuse_mistyped_tags(self) -> None:
        def plain(tag: str) -> str:
            return re.sub(r"[\W_]", "", tag.lower()).removesuffix("s")

        ours = {plain(tag): tag for tag in TAGS}
        for at, cell in enumerate(self.source.notebook.cells):
            for tag in (tag for tag in tags(cell) if tag not in TAGS and plain(tag) in ours):
                raise ValueError(f"{self.source.place(at)} is tagged `{tag}`. Write `{ours[plain(tag)]}`.")

    def _add_teaching(self, start: int, section: list[NotebookNode]) -> None:
        if section[0].source.startswith("## ") and is_withheld(section[0]):  # a heading's tag holds for its section
            self.left_out += range(start, start + len(section))
            return
        for at, cell in enumerate(section, start):
            is_kept = not (is_withheld(cell) or cell.source.startswith(FINDINGS))
            if is_kept and MISPLACED.search(cell.source):
                raise ValueError(
                    f"{self.source.place(at)} holds a question or an answer, but its heading names no question. "
                    "End that with an ID of HW2 or A1, as in `## Margins (HW2-T7)`. Within a question, use `### `."
                )
            self.cells += self._replacements(at, cell, is_kept)
            self.outside += [at] * (is_kept and at not in self.stubs.places and "tests" not in tags(cell))

    def _add_question(self, start: int, section: list[NotebookNode]) -> None:
        self.asked[start] = section
        heading, scheme = section[0].source.partition("\n")[0], Scheme.of(section)
        texts = {at: COMMENT.sub("", cell.source) for at, cell in enumerate(section) if cell.cell_type != "code"}
        boxes = ((at, QUESTION_BOX.search(text)) for at, text in texts.items())
        at, found = next(((at, found) for at, found in boxes if found), (0, None))
        if not found:
            raise ValueError(
                f"{self.source.place(start)}: {scheme.question} needs a box that begins `> **Question.**`."
            )
        box = re.sub(r"\s*(\n[>\s]*)?\Z", "", ANSWER.split(found[0])[0])
        if label := LABEL.search(box):
            raise ValueError(
                f"{self.source.place(start + at)}: students would get {label[0].strip('> ')!r} and all that follows it "
                "in the question's box. Move an answer to a cell of its own. If it is none, reword it in plain type."
            )
        text = with_points(f"{heading}\n\n{box}", scheme.points)
        owner = {*tags(section[0])} & {"hw2", "a1"}
        self.cells.append(_with_pictures(text_cell(self.id_of(start), text, "question", *sorted(owner)), section[at]))
        for place, cell in enumerate(section):
            if place not in (0, at):
                is_kept = not is_withheld(cell) and not HANDED_OUT.isdisjoint(tags(cell))
                self.cells += self._replacements(start + place, cell, is_kept)
            elif cell.source.replace(heading, "").replace(box, "").strip("> \n"):
                self.left_out.append(start + place)
        if not any("answer" in tags(cell) for cell in self.cells):
            self.cells.append(text_cell("how-to-answer", HOW_TO_ANSWER, "notebook-only", "prompt"))
        self.cells += answer_cells(scheme.question, is_sketch="sketch" in text.lower())

    def _replacements(self, at: int, cell: NotebookNode, is_kept: bool) -> Iterator[NotebookNode]:
        """New cells, so that no output or other trace of the solved notebook comes along."""
        name, marks = self.id_of(at), tags(cell)
        if at in self.stubs.places:
            yield from self._functions(at, cell)
        elif cell.cell_type == "code" and {"tests", "hidden-tests"} & {*marks}:
            yield from (self._check(task) for task, stub in self.stubs.items() if stub.checked_at == at)
            self.left_out += [at] * is_withheld(cell)
        elif "yours" in marks:
            yield from self._short_cell(at, cell)
        elif not is_kept or "source" in marks:
            self.left_out.append(at)
        elif cell.cell_type != "code":
            if text := FOLDED.sub("", LINKS.sub("", COMMENT.sub("", cell.source))).strip():
                yield _with_pictures(text_cell(name, text, *marks), cell)
        elif "parameters" in marks:
            chosen = [name for each in self.source.notebook.cells for name in _prompt(each).get("sets", [])]
            yield code_cell(name, without_settings(cell.source, chosen), *marks)
        else:
            own = self.stubs.keys() - TASKS.keys()
            yield code_cell(name, without(cell.source, calls=["answer"], functions=own), *marks, "experiment")

    def _functions(self, at: int, cell: NotebookNode) -> Iterator[NotebookNode]:
        if len(self.cells) > 1 and "hints" in tags(hints := self.cells[-1]) and "question" not in tags(self.cells[-2]):
            hints.source = re.sub(r"(<summary>Hint \d)", r"\1 for the code below", hints.source)
        yield code_cell(self.id_of(at), imports_in(cell.source), "experiment")
        for name in self.stubs.places[at]:
            stub = self.stubs[name]
            then = "then run its cell and the check below it." if name in self.tasks else "and run it. It has no check."
            yield prompt_cell(name, f"Write `{name}`, {then}")
            yield (blank := code_cell(f"write-{name}", f"{stub.opening}\n    {UNWRITTEN}", "source", task=name))
            self.answers[blank.id] = stub.body
            if stub.checked_at == at:
                yield self._check(name)

    def _check(self, name: str) -> NotebookNode:
        stub = self.stubs[name]
        return check_cell("task", name, stub.tests, stub.hidden if self._hidden_tests else "")

    def _short_cell(self, at: int, cell: NotebookNode) -> Iterator[NotebookNode]:
        name, sets = self.id_of(at), _prompt(cell).get("sets", [])
        yield prompt_cell(name, naming_mine(_prompt(cell).get("prompt", "Write this cell."), self._mine))
        yield (blank := code_cell(name, f"{IMPORT_MY}\n\n{UNWRITTEN}", "yours"))
        settings = "\n".join(each.source for each in self.source.notebook.cells if "parameters" in tags(each))
        ours = [ast.unparse(each) for each in settings_in(settings, sets)]
        if cell.cell_type == "code":
            ours += [without_unused_imports(self.stubs.imports, cell.source), cell.source]
        self.answers[blank.id] = calling_mine("\n".join(ours), self._mine)
        asked = (found[1] for each in reversed(self.cells) if (found := QUESTION.match(each.source)))
        if sets and (check := f"{next(asked, '')}:{sets[0]}") in SHORT_CELLS:
            yield check_cell("cell", check)

    def _tidy_code(self) -> None:
        """Our code calls the student's functions, and imports nothing that only the solutions need."""
        experiments = [cell for cell in self.cells if "experiment" in tags(cell)]
        for cell in experiments:
            cell.source = calling_mine(cell.source, self._mine)
        offered = [span for cell in self.cells if "prompt" in tags(cell) for span in re.findall("`.*?`", cell.source)]
        for name, stub in self.stubs.items():  # in our descriptions, a word such as "count" is English
            offered += re.findall(r"\w+_\w+" if name in TASKS else r"\w+", f"{stub.opening} {stub.hidden}")
        code = [cell.source.removesuffix(UNWRITTEN) for cell in self.cells if cell.cell_type == "code"]
        needed = "\n".join([OFFERED, *offered, *code])
        for cell in experiments:
            cell.source = importing_my(
                cell.source if "given" in tags(cell) else without_unused_imports(cell.source, needed)
            )
        self.cells = [cell for cell in self.cells if cell.source or cell.cell_type != "code"]

    def id_of(self, at: int) -> str:
        """A solved cell's ID, which the cell that stands for it keeps. Old notebooks have none."""
        return as_id(self.source.notebook.cells[at].get("id") or f"{at}-{self.source.path.stem}")


def _prompt(cell: NotebookNode) -> dict:
    return cell.metadata.get("mlhw", {}) if "yours" in tags(cell) else {}


def _with_pictures(cell: NotebookNode, solved: NotebookNode) -> NotebookNode:
    """Only those that its text shows: the others may belong to an answer."""
    text = unquote(cell.source)
    pictures = {name: data for name, data in solved.get("attachments", {}).items() if f"attachment:{name}" in text}
    return NotebookNode(cell, attachments=pictures) if pictures else cell
