"""Which answers count as written. Nothing is run."""

from pathlib import Path

import pytest

from mlhw.course.project import ABOUT, about_notebook
from mlhw.export.source import Source, read_notebook
from mlhw.hand_in.about import sections_written
from mlhw.hand_in.homework import Homework
from mlhw.hand_in.one_file import names_no_people
from mlhw.hand_in.printing import as_handed_in
from mlhw.hand_in.progress import State, survey

BOX = "Write your answer here"


def done(student, name):
    source = read_notebook(student.path(name))
    return {item.name for item in survey(Homework.of([source]), [source], whole=False) if item.state == State.DONE}


def test_a_note_in_a_lesson_answers_nothing_but_words_under_a_new_heading_do(student):
    student.type_over("08", "## Background", "## Background\n\nDensities. Note: reread this.")
    assert not done(student, "08")
    student.type_over("08", BOX, "## Proof\n\nIt follows.")
    assert done(student, "08") == {"HW2-W2a"}


def test_words_under_a_new_heading_of_about_md_go_with_the_question_above(student):
    text = ABOUT.read_text("utf-8").replace("## How the work", "## My findings\n\nLines win.\n\n## How the work")
    ABOUT.write_text(text, "utf-8")
    written = sections_written(Source(about_notebook(ABOUT, None), ABOUT))
    assert written == {"HW2-R": True, '"How the work was done"': False, '"Sources"': False}


@pytest.mark.parametrize(
    ("code", "is_printed"),
    [("# spam is 1", True), ("from mlhw import my\n\n# K = 5", True), ("# It rises.", True), ("# print(X)", False)],
)
def test_an_answer_in_a_comment_is_printed(student, code, is_printed):
    student.append("08", code)
    last = as_handed_in(read_notebook(student.path("08")), with_code=False)[0].notebook.cells[-1]
    assert (last.cell_type == "raw") == is_printed and code.partition("# ")[2] in last.source


@pytest.mark.parametrize(("code", "is_done"), [("from mlhw import my\n\n# see above", False), ("print(1)", True)])
def test_a_short_cell_without_a_check_needs_some_code(begin, code, is_done):
    def type_and_run(notebook):
        next(cell for cell in notebook.cells if "yours" in cell.metadata.tags).update(source=code, execution_count=1)

    student = begin("a1")
    student.edit("07", type_and_run)
    assert bool(done(student, "07")) == is_done


def test_a_placeholder_for_the_collaborators_is_no_declaration(begin, small_course):
    student = begin("hw2", solved=small_course, one_file=True)
    assert names_no_people(read_notebook(Path("hw2.ipynb")))
    student.type_over("hw2", "**Name:**", "**Name:** A\n\n**People I discussed the work with:** nobody")
    assert not names_no_people(read_notebook(Path("hw2.ipynb")))
