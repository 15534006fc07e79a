"""Putting what a user made in one notebook into today's edition of it."""

import re
from collections import defaultdict
from copy import deepcopy
from uuid import uuid4

from nbformat import NotebookNode, from_dict, v4

from ..course.editions import FORMAT, QUESTION
from ..course.supplied import fingerprint, stamp
from ..edition.blanks import PLACEHOLDER
from ..export.cells import tags
from .code import GONE, START, commented, is_python, mended, undefined, with_new_settings
from .edits import FILLED_IN, deleted, with_marks
from .places import Comparison, places

SOLUTION = "### BEGIN SOLUTION"
NUMBERED = re.compile(r"cell-\d+")  # the IDs that formats 2 and 3 gave to the cells of exercises
BOX = re.compile(r"[> ]*[*_]+(Question|Answer)\b")
ROLES = {*FILLED_IN, "question", "hints", "prompt", "check", "experiment", "given", "set-up", "notebook-only"}


def carried(old: NotebookNode, new: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """A copy of `new` with the work in `old`, and notes on what the user should look at.

    A student's cell never replaces a check or the set-up, and the cells that are carried have no outputs.
    """
    carrier = _Carrier(old, new)
    metadata = {**new.metadata, **{key: value for key, value in old.metadata.items() if key != "mlhw"}}
    return from_dict({**new, "cells": carrier.cells(), "metadata": metadata}), carrier.notes


class _Carrier(Comparison):
    def __init__(self, old: NotebookNode, new: NotebookNode) -> None:
        super().__init__(old, new)
        self.notes: list[str] = []
        self._is_teachers = self.is_solved or any(SOLUTION in cell.source for cell in self.new)
        self._cells, self._asked = deepcopy(self.new), {"", *self.is_under}
        self._before = defaultdict[int, list[NotebookNode]](list)  # the cells to insert, by the index that follows

    def cells(self) -> list[NotebookNode]:
        for index, cell in enumerate(self.old):
            if not self.is_untouched(index):
                if not self._set_aside(index):
                    (self._place if index in self.found else self._add)(index)
            elif index not in self.found and self._checks(*places(cell)):  # it judges the definition above it
                self._insert(self._gap(index), self._copy(index))
            if index in self.found and self._is_teachers:
                self._cells[self.found[index]] = with_marks(self, index, self._cells[self.found[index]])
        unwanted, cells = deleted(self) if self.is_solved else set(), list[NotebookNode]()
        for at, cell in enumerate(self._cells):
            cells += self._before[at] if at in unwanted else [*self._before[at], cell]
        cells += self._before[len(self.new)]
        if [cell.source for cell in _code(cells)] != [cell.source for cell in _code(self.new)]:
            for cell in _code(cells):  # our stored outputs may not be those that the notebook now gives
                cell.update(outputs=[], execution_count=None)
        return cells

    def _set_aside(self, index: int) -> bool:
        """Old code of ours that the user changed may rest on cells that are gone. It would stop the notebook."""
        cell, at = self.old[index], self.found.get(index, self._gap(index))
        is_experiment = self.is_solved or "experiment" in tags(cell) or not (tags(cell) or index in self.found)
        if not (cell.cell_type == "code" and self.original.format < FORMAT and is_experiment and self._was_ours(index)):
            return False
        above = [*self._cells[:at], *(each for place in range(at + 1) for each in self._before[place])]
        if not (names := undefined(mended(cell.source)[0], (each.source for each in _code(above)))):
            return False
        self._insert(at, v4.new_code_cell(commented(cell.source), metadata={"tags": ["solution"] * self.is_solved}))
        self._note(index, f"is kept as a comment, because today's cells no longer set {', '.join(names)}.")
        return True

    def _was_ours(self, index: int) -> bool:
        return bool(self.origins[index] or stamp(self.old[index]) or NUMBERED.fullmatch(self.old[index].get("id", "")))

    def _place(self, index: int) -> None:
        """A changed cell replaces ours, unless that would cost the notebook something that it needs."""
        cell, at, is_revised = self._copy(index), self.found[index], self.is_revised(index)
        today, is_set_up = self._cells[at], "set-up" in tags(self.new[at])
        is_blank = not today.source or PLACEHOLDER in today.source or not FILLED_IN.isdisjoint(tags(today))
        is_rewording = self._is_teachers and (today.cell_type != "code" or "check" in tags(today))
        if is_set_up or ("check" in tags(today) and not self._is_teachers):
            self._insert(at + is_set_up, cell if is_python(cell.source) else v4.new_raw_cell(cell.source))
            self._note(index, "was changed by you. It stands beside today's, which is the one that counts.")
        elif is_revised and not (is_blank or is_rewording):
            self._insert(at + (cell.cell_type != "code"), cell)
            self._note(index, "was changed by you, and stands beside today's. Delete the one that you do not want.")
        else:
            if "parameters" in tags(today):
                cell.source = with_new_settings(cell.source, today.source)
            self._cells[at] = from_dict({**cell, "id": today.id, "metadata": {**cell.metadata, **today.metadata}})
            if is_revised and self._is_teachers:
                self._note(index, "was changed by you, and replaces today's, which has changed too.")
            elif is_revised and stamp(self.old[index]) and self.original.format == FORMAT and "source" in tags(today):
                self._before[at].append(_description(today))
                self._note(index, "has a new description, which is shown above it.")

    def _add(self, index: int) -> None:
        cell, at, question = self.old[index], self._gap(index), self.was_under[index]
        if not self._is_teachers and question not in self._asked:
            self._asked.add(question)
            self._insert(at, v4.new_markdown_cell(f"## Kept from {question}, which is no longer set"))
            self.notes.append(f"{question} is no longer set. Your work on it is kept under a heading that says so.")
        self._insert(at, self._copy(index))
        if self._was_ours(index):
            self._note(index, "was changed or copied by you, and has no place of its own now. It is kept all the same.")
        elif self.is_solved and self.original.format < FORMAT:
            if cell.cell_type == "code" and "solution" in tags(cell) and re.search(r"(?m)^def ", cell.source):
                self._note(index, "is yours. Students now get stubs of its functions only if you retag it `source`.")
            elif question and not tags(cell) and not (QUESTION.match(cell.source) or BOX.match(cell.source)):
                self._note(index, "is yours. Under a question, students now get a cell only if you tag it `given`.")
        if self.original.format < FORMAT:  # a definition below its check used to count
            defined = (place.replace("write-", "check-") for place in places(cell) if place.startswith("write-"))
            for check in (check for check in self._checks(*defined) if check < at):
                self._insert(at, v4.new_code_cell(self.new[check].source))

    def _checks(self, *names: str) -> list[int]:
        return [at for at, cell in enumerate(self.new) if cell.id in names and "check" in tags(cell)]

    def _gap(self, index: int) -> int:
        """As late as its neighbours and its section allow, so that code finds the variables that it used."""
        is_code = self.old[index].cell_type == "code"
        anchors = {
            old: new
            for old, new in sorted(self.found.items())
            if is_code or self._is_teachers or self.is_under[new] == self.was_under[old]
        }
        start = 1 + next((new for old, new in reversed(anchors.items()) if old < index), -1)
        following = next((new for old, new in anchors.items() if old > index), -1)
        if is_code and index + 1 in anchors and "source" in tags(self.new[following]):
            return following
        for at, cell in enumerate(self.new[start:], start):
            opens_section = cell.cell_type == "markdown" and cell.source.startswith(("# ", "## "))
            if at == following or opens_section or (at == start and "check" in tags(cell)):
                return at
        return len(self.new)

    def _copy(self, index: int) -> NotebookNode:
        """The cell, able to run today, and without the marks that would make it one of ours."""
        cell = deepcopy(self.old[index])
        cell.metadata.pop("id", None)
        if not self.is_solved:
            cell.metadata.pop("mlhw", None)
            cell.metadata["tags"] = [tag for tag in tags(cell) if tag not in ROLES]
            if not self._is_teachers or index in self.found:
                cell.metadata.pop("nbgrader", None)
        if cell.cell_type == "code":
            cell.update(source=START.sub("", cell.source), outputs=[], execution_count=None)
        if cell.cell_type == "code" and self.original.format < FORMAT:
            cell.source, gone = mended(cell.source)
            if gone:
                self._note(index, GONE.format(", ".join(gone)))
        return cell

    def _insert(self, at: int, cell: NotebookNode) -> None:
        """It keeps its ID if it can, since exercises made from a teacher's cell know it by that."""
        taken = {each.id for cells in [self.new, *self._before.values()] for each in cells}
        is_free = cell.get("id") and cell.id not in taken and not NUMBERED.fullmatch(cell.id)
        self._before[at].append(NotebookNode(cell, id=cell.id if is_free else uuid4().hex[:8]))

    def _note(self, index: int, text: str) -> None:
        self.notes.append(f"{self.name(index)} {text}")


def _description(stub: NotebookNode) -> NotebookNode:
    text = f"The description of this function now reads:\n\n````python\n{stub.source}\n````"
    return v4.new_markdown_cell(text, metadata={"tags": ["notebook-only"], "mlhw": {"supplied": fingerprint(text)}})


def _code(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]
