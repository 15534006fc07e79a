"""Whatever the student typed is printed, and whatever is missing is said."""

import io
import re
from pathlib import Path

import pdfplumber
import pytest

from mlhw.hand_in.exporter import TypstPDFExporter

pytestmark = pytest.mark.slow
BOX = "Write your answer here"
HW2 = "--assignment", "hw2"


def test_words_are_printed_wherever_they_were_typed(student):
    student.type_over("01", "Double-click", "**Your turn.** Alpha is my answer.")
    student.type_over("04", "Previous:", "Previous: bravo, in a copy of the links.", "Charlie, in another copy.")
    student.type_over("04", 'check(task="gnb_predict', "print('Delta, from a copy of a check')")
    student.type_over("08", BOX, "> **Answer.** Echo.", "## Proof\n\nFoxtrot.", "## Going further\n\nGolf.")
    student.type_over("08", "# Draw your sketch", "# Hotel is an answer in a comment.")
    student.type_over("01", "(HW2-T1a)", "## Data (HW2-T1a)\n\n> **Question.** Say something.\n\nIndia, under it.")
    student.append("04", "solution('HW2-W2a')")
    student.type_over("04", BOX, "> **Answer.** See Bishop, Chapter 4, and Fig. 1.1.")
    about = Path("report/about.md")
    about.write_text(
        about.read_text("utf-8") + "\n[1]: https://example.org/a\n\nwhen 0<p we have it and p>1\n", "utf-8"
    )
    hw2, a1 = student.hand_in(*HW2, "--no-extras"), student.hand_in("--assignment", "a1")
    for words in "Alpha", "bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "example.org/a", "p we have it":
        assert words in hw2.pdf
    assert "Foxtrot" in hw2.blue and "India" in hw2.blue and hw2.blue.count("something") == 1
    assert "Hotel is" in a1.pdf and "Foxtrot" not in a1.pdf and "Hotel" not in hw2.pdf
    assert not re.findall(f"{BOX}|Next:|Hint|Our lesson|worked solution|def |is right on all", hw2.pdf)
    assert "Still to be written: the Answer box of HW2-T1a, HW2-R," in hw2.said
    assert 'Still to be written: A1-1b, the sketch for A1-1e, "How' in a1.said
    assert "Every function passes its check." in hw2.pdf and "is mentioned" not in hw2.said
    assert "See Bishop, Chapter 4, and Fig. 1.1." in hw2.pdf and "Figure 1.1. A picture of lines." in hw2.pdf
    assert hw2.pdf.rindex("1. Data") < hw2.pdf.rindex("4. Bayes") < hw2.pdf.rindex("8. Proofs")
    assert "used: Not answered" not in hw2.pdf and "class: Not answered" in hw2.pdf


def test_the_export_menu_prints_what_was_typed_too(student):
    student.type_over("01", "Double-click", "**Your turn.** Alpha is my answer.")
    pdf, _ = TypstPDFExporter().from_filename(str(student.path("01")))
    with pdfplumber.open(io.BytesIO(pdf)) as pages:
        assert "Alpha" in (text := pages.pages[0].extract_text()) and "Next:" not in text


def test_every_gap_is_listed_on_the_title_page_and_last_on_the_screen(student, right):
    student.type_over("01", "def linear_predict", "def linear_predict(W, X):\n    return 0")
    as_solution_does = "display({'text/markdown': '**Figure 1.2.**'}, raw=True, metadata={'mlhw': {'screen': 1}})"
    student.type_over("01", "'1.2'", as_solution_does)
    student.edit("01", lambda notebook: [cell.metadata.clear() for cell in notebook.cells if "screen" in cell.source])
    student.type_over("01", BOX, "> **Answer.**")
    student.type_over("04", "def gnb_estimate", "def gnb_estimate(X, y, alpha):\n    raise NotImplementedError")
    student.type_over("04", "def gnb_predict", "import helpers\ngnb_predict = lambda *all: helpers.gnb_predict(*all)")
    student.type_over("04", "alphas, sigmas =", "alphas, sigmas = [10^0, 10^1, 10^2], [1, 2]")
    student.type_over("04", BOX)
    student.type_over("08", BOX, "> **Answer.** *Write your answer here.*", "It is beside the box.")
    result = student.hand_in(*HW2)
    after = result.said.partition("Wrote report")[2]
    for gap in (
        "not written yet: gnb_estimate.",
        "do not pass their checks: linear_predict.",
        "borrowed from the worked solution: gnb_predict.",
        "short cells are not right: alphas in HW2-T4.",
        "Still to be written: HW2-T1a, HW2-T4, HW2-R",
        "were deleted: Figure 1.2.",
        "Results are missing under HW2-T1a, HW2-T4.",
    ):
        assert gap in after and gap in result.pdf.partition("Answer index")[0]
    assert "mlhw upgrade OLD NEW" in after and "has no name yet" in after
    assert "Missing. The result that belongs here needs gnb_estimate" in result.pdf
    assert not re.findall("Run All|Tried|Lines|A picture of lines|Every function passes", result.pdf)


def test_a_cell_that_fails_is_a_marked_gap_and_the_status_says_so(student):
    cells = {
        "print('Before it.')\n1 / 0": "ZeroDivisionError",
        "My answer is in a code cell.": "make it a Markdown cell",
        "import os; os._exit(1)": "the kernel died",
    }
    student.append("01", *cells, "print('After it.')")
    student.append("04", "while True: pass")
    saved = student.path("01").read_bytes()
    result = student.hand_in(*HW2, "--timeout", 15, "--save", status=1)
    for cause in [*cells.values(), "time limit of 15 s"]:
        assert cause in result.pdf and cause in result.said.partition("Wrote")[2]
    assert all(words in result.pdf for words in ["Class 1 wins.", "Before it.", "My answer is", "After it."])
    assert result.said.endswith(gap := "A cell failed under HW2-T1a, HW2-T4.") and gap in result.pdf
    assert not re.search(r"cell \d", result.said) and student.path("01").read_bytes() == saved


def test_stored_verdicts_are_used_and_named_when_nothing_is_run(student, right):
    chatty = right["linear_predict"].replace(":\n", ":\n    print('chatter')\n", 1)
    student.type_over("01", "def linear_predict", chatty)
    student.append(
        "01", "!cd .. && mlhw report", "my.hand_in()", f"open({str(Path('ran').absolute())!r}, 'a').write('.');"
    )
    pdf = student.hand_in(*HW2, "--save").pdf
    assert "chatter" not in pdf and pdf.count("Class 1 wins.") == 2 and Path("ran").read_text() == "."
    student.type_over("04", "def gnb_predict", "def gnb_predict(prior, means, sigma, X):\n    return 0")
    student.type_over("04", "alphas, sigmas =", "alphas, sigmas = [3, 2], [1, 2]")
    stored, checked = student.hand_in(*HW2, "--no-execute"), student.command("check", "--no-execute")
    assert "verdicts are those stored" in stored.pdf and "Every function passes" not in stored.pdf
    assert "as they now stand: gnb_predict." in stored.pdf and "as they now stand: alphas in HW2-T4." in stored.pdf
    assert "It also prints." in checked.said and "the ones stored" in checked.said and Path("ran").read_text() == "."


def test_one_file_needs_nothing_else_whatever_its_name(begin, small_course):
    student = begin("hw2", solved=small_course, one_file=True)
    student.finish(solved=small_course)
    student.type_over("hw2", "def gnb_predict", "def gnb_predict(prior, means, sigma, X): raise NotImplementedError")
    student.type_over("hw2", "%pip install", "%pip install --no-index nothing-at-all\n")
    student.type_over("hw2", "**Name:**", "**Name:** A. Student\n\n**People I discussed the work with:** B\n\nIndia.")
    student.type_over("hw2", BOX, "> **Answer.** Juliet.")
    colab = "from google.colab import files\nfiles.upload()\n%cd .\n!mlhw report *.ipynb\nfiles.download('hw2.pdf')"
    student.append("hw2", colab)
    student.path("hw2").rename("Copy of hw2.ipynb")
    Path("Copy of hw2.pdf").write_bytes(b"the course's own")
    result = student.hand_in("Copy of hw2.ipynb")
    assert "Wrote Copy of hw2-2.pdf" in result.said and Path("Copy of hw2.pdf").read_bytes() == b"the course's own"
    assert "not written yet: gnb_predict." in result.said
    assert "Still to be written: HW2-T4, HW2-W2a, HW2-R" in result.said and "no name" not in result.said
    for words in "Homework 2", "A. Student", "With B", "India.", "Juliet.", "Means [[0.5], [5.0]].", "8. Proofs":
        assert words in result.pdf
    assert not any(words in result.pdf for words in ["pip", "nothing-at-all", "What is left", "Name:", "Hint", "Mock"])
    assert result.pdf.count("Homework 2") == 1
