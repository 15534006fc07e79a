"""Whatever the student typed is printed, and whatever is missing is said."""

import io
import re
import shutil
from pathlib import Path

import nbformat
import pdfplumber
import pytest

from mlhw.hand_in.exporter import TypstPDFExporter

pytestmark = pytest.mark.slow
BOX = "Write your answer here"
HW2 = "--assignment", "hw2"


def lose_metadata(notebook):
    notebook.metadata = {}
    for cell in notebook.cells:
        cell.metadata = {}


def test_words_are_printed_wherever_they_were_typed(student, right):
    student.write(right)
    student.type_over("01", "Double-click", "**Your turn.** Alpha is my answer.")
    student.type_over("04", "Previous:", "Previous: bravo, in a copy of the links.", "Charlie, in another copy.")
    student.type_over("04", 'check(task="gnb_predict', "print('Delta, from a copy of a check')")
    student.type_over("08", BOX, "> **Answer.** Echo.", "## Proof\n\nFoxtrot.", "## Going further\n\nGolf.")
    student.type_over("08", "# Draw your sketch", "# Hotel is an answer in a comment.")
    student.type_over("01", "(HW2-T1a)", "## Data (HW2-T1a)\n\n> **Question.** Say something.\n\nIndia, under it.")
    student.append("04", "solution('HW2-W2a')")
    about = Path("report/about.md")
    about.write_text(
        about.read_text("utf-8") + "\n[1]: https://example.org/a\n\nwhen 0<p we have it and p>1\n", "utf-8"
    )
    hw2, a1 = student.hand_in(*HW2, "--no-extras"), student.hand_in("--assignment", "a1")
    for words in "Alpha", "bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "example.org/a", "p we have it":
        assert words in hw2.pdf
    assert "Foxtrot" in hw2.blue and "India" in hw2.blue and "something" not in hw2.blue
    assert "Hotel is" in a1.pdf and "Foxtrot" not in a1.pdf and "Hotel" not in hw2.pdf
    assert not re.findall(f"{BOX}|Next:|Hint|worked solution|def |is right on all", hw2.pdf)
    assert (
        "Still to be written: the Answer box of HW2-T1a, HW2-T4, HW2-R," in hw2.said
        and 'Still to be written: A1-1b, the sketch for A1-1e, "How' in a1.said
    )
    assert "Every function passes its check." in hw2.pdf


def test_the_export_menu_prints_what_was_typed_too(student):
    student.type_over("01", "Double-click", "**Your turn.** Alpha is my answer.")
    pdf, _ = TypstPDFExporter().from_filename(str(student.path("01")))
    with pdfplumber.open(io.BytesIO(pdf)) as pages:
        assert "Alpha" in (text := pages.pages[0].extract_text()) and "Next:" not in text


def test_the_warnings_list_every_gap_and_come_last(student):
    student.type_over("01", "def linear_predict", "def linear_predict(W, X):\n    return 0")
    student.type_over("01", BOX, "> **Answer.**")
    student.type_over("04", BOX)
    student.type_over("08", BOX, "> **Answer.** *Write your answer here.*", "It is beside the box.")
    result = student.hand_in(*HW2)
    after = result.said.partition("Wrote report")[2]
    assert (
        "not written yet: gnb_estimate, gnb_predict." in after and "do not pass their checks: linear_predict." in after
    )
    assert "Still to be written: HW2-T1a, HW2-T4, HW2-R" in after and "has no name yet" in after
    assert "Missing. The result that belongs here needs gnb_estimate" in result.pdf and "Run All" not in result.pdf


@pytest.mark.parametrize("edition", ["today's", "version 2"])
def test_notebooks_that_lost_their_metadata_get_the_same_warnings_and_text(begin, student_in, edition):
    student = begin("a1")
    if edition == "version 2":
        released = Path(__file__).parents[2] / "release/v2/exercises/notebooks"
        for name in "07", "08":
            shutil.copy(next(released.glob(f"{name}*")), student.path(name))
        student.type_over("08", "def bayes_error_uniform", "def bayes_error_uniform(l0, u0, l1, u1):\n    return 0")
    student.type_over("08", "Double-click", "Some words.")
    before = student.hand_in()
    for name in "07", "08":
        student.edit(name, lose_metadata)
    after = student.hand_in()
    assert "bayes_error_uniform" in before.said.partition("Wrote")[2] and "Your turn" not in after.pdf
    assert before.said.partition("Wrote")[2] == after.said.partition("Wrote")[2]
    assert before.pdf.split(". ") == after.pdf.split(". ")


def test_a_forgotten_print_is_mentioned_and_kept_out_of_the_pdf(student, right):
    student.write(right | {"linear_predict": right["linear_predict"].replace(":\n", ":\n    print('chatter')\n", 1)})
    assert "It also prints." in student.command("check").said
    assert "chatter" not in (pdf := student.hand_in(*HW2).pdf) and pdf.count("Class 1 wins.") == 2


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("print('Before it.')\n1 / 0", "ZeroDivisionError"),
        ("My answer is in a code cell.", "SyntaxError"),
        ("while True: pass", "time limit of 20 s"),
        ("import os; os._exit(1)", "the kernel died"),
    ],
    ids=["crash", "words", "loop", "death"],
)
def test_keep_going_gets_past_a_failing_cell(student, right, cell, cause):
    student.write(right)
    student.append("01", cell, "print('After it.')")
    stopped = student.command("report", student.path("01"), "--timeout", 20)
    assert stopped.exit_code == 1 and cause in stopped.said and "--keep-going" in stopped.said
    assert ("make it a Markdown cell" in stopped.said) == (cause == "SyntaxError")
    saved = student.path("01").read_bytes()
    result = student.hand_in(student.path("01"), "--timeout", 20, "--keep-going", "--save")
    assert all(words in result.pdf for words in ["A cell failed here.", cause, "Class 1 wins.", "After it."])
    assert ("Before it." in result.pdf, "My answer is" in result.pdf) == ("Before" in cell, "My" in cell)
    assert cause in result.said.partition("Wrote")[2] and student.path("01").read_bytes() == saved


def test_one_file_needs_nothing_else_whatever_its_name(begin, small_course, right):
    student = begin("hw2", solved=small_course, one_file=True)
    student.write({name: right[name] for name in ("linear_predict", "gnb_estimate")})
    student.type_over("hw2", "%pip install", "%pip install --no-index nothing-at-all\n")
    student.type_over("hw2", "**Name:**", "**Name:** A. Student\n\n**People I discussed the work with:** B\n\nIndia.")
    student.type_over("hw2", BOX, "> **Answer.** Juliet.")
    student.append("hw2", '!mlhw report "Copy of hw2.ipynb"')
    (path,) = student.folder.iterdir()
    first, *_ = nbformat.read(path.rename("Copy of hw2.ipynb"), 4).cells
    assert "%pip install" in first.source
    assert "2 of 3 passed." in student.command("check", "Copy of hw2.ipynb").said
    result = student.hand_in("Copy of hw2.ipynb", "--with-code")
    assert "Wrote Copy of hw2.pdf" in result.said and "not written yet: gnb_predict." in result.said
    assert "Still to be written: HW2-T4, HW2-W2a, HW2-R" in result.said and "no name" not in result.said
    for words in (
        "Homework 2",
        "A. Student",
        "With B",
        "India.",
        "Juliet.",
        "Means [[0.5], [5.0]].",
        "1. Proofs",
        "2. Data",
    ):
        assert words in result.pdf
    assert not any(words in result.pdf for words in ["pip", "nothing-at-all", "How to get your PDF", "Name:"])
