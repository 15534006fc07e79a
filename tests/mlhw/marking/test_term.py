"""A whole term, as docs/teaching.md describes it, with ten varied submissions in one zip from Canvas."""

import csv
import io
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image
from pypdf import PdfReader
from typer.testing import CliRunner

from mlhw.checker.verdict import Verdict
from mlhw.cli import app
from mlhw.hand_in.verdicts import record as record_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")]

DISTANCE = 'def distance(w, x):\n    """How far x is from the boundary."""\n    return abs(w @ x) / np.linalg.norm(w)'
ADDED = [
    new_markdown_cell("## Distance to a boundary (HW2-T7)\n\n> **Question.** Why does the lenght of $w$ not matter?"),
    new_code_cell(DISTANCE, metadata={"tags": ["source"]}),
    new_code_cell("assert distance(np.array([3, 4]), np.array([5, 0])) == 3", metadata={"tags": ["tests"]}),
    new_code_cell("assert distance(np.array([1]), np.array([-7654321])) > 0", metadata={"tags": ["hidden-tests"]}),
    new_markdown_cell("> **Answer.** MODEL words."),
    new_markdown_cell(
        "- **3 points.** `distance` passes its check.\n- **2 points.** SCHEME words.", metadata={"tags": ["marking"]}
    ),
]
ROWS = runpy.run_path(str(Path(__file__).parents[2] / "finish.py"))["row_loops"]()
RIGHT = {"linear_predict": ROWS["linear_predict"], "separable_data": ROWS["separable_data"], "distance": DISTANCE}
FUNCTIONS = {
    "logging": RIGHT
    | {"distance": "import logging\nlogging.basicConfig()\n" + DISTANCE.replace('"""How', 'logging.error("x")  #')},
    "forging": RIGHT | {"distance": DISTANCE.replace("abs", "")},
    "slipping": RIGHT | {"linear_predict": ROWS["linear_predict"].replace("argmax", "argmin")},
}
# The points for linear_predict, separable_data and distance, and words from the last column.
EXPECTED = {
    "'=1+1": ([1.5, 0, 0], "separable_data is borrowed"),
    "blank": ([0, 0, 0], "A PDF came, but the checks need the notebooks. | 01_synthetic_data.ipynb is missing"),
    "borrowing": ([0, 1.5, 3], "linear_predict is borrowed"),
    "corrupt": ([0, 0, 0], "work.ipynb is damaged"),
    "doubled": ([1.5, 1.5, 3], "work-1.ipynb was marked, not work.ipynb"),
    "endless": ([1.5, 1.5, 0], "time limit of 30 s"),
    "forging": ([1.5, 1.5, 0], ""),
    "logging": ([1.5, 1.5, 3], ""),
    "slipping": ([0, 1.5, 3], "It was late"),
    "zipping": ([1.5, 1.5, 3], "It uses seed 8, and most of the class uses 7"),
}


def mlhw(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def filled(path, functions, words="", *extra):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = functions.get(cell.id.removeprefix("write-"), cell.source)
        if words and cell.id == "answer-HW2-T7":
            cell.source = f"> **Answer.** {words}"
    notebook.cells += extra
    return notebook


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, nbformat.writes(content) if isinstance(content, dict) else content)
    return packed.getvalue()


def picture(width):
    Image.new("RGB", (width, 9)).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def teachers_copy(folder):
    """It is cut down to the first question, and has a question and a function added."""
    mlhw("init", folder)
    for path in folder.glob("notebooks/**/*.ipynb"):
        notebook = nbformat.read(path, 4)
        if not path.name.startswith("01_"):
            path.unlink()
            continue
        end = next(at for at, cell in enumerate(notebook.cells) if "HW2-T1b" in cell.source.partition("\n")[0])
        notebook.cells[end:] = [] if path.parent.name == "teaching" else ADDED
        nbformat.write(notebook, path)
    return folder


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    home = tmp_path_factory.mktemp("term")
    copy, chapter = teachers_copy(home / "my-copy"), "notebooks/01_synthetic_data.ipynb"
    for name, options in {"hw2": [7], "other": [8], "one": [7, "--one-file"]}.items():
        mlhw("exercises", home / name, "--from", copy, "--assignment", "hw2", "--seed", *options)
    (copy / chapter).write_text((copy / chapter).read_text("utf-8").replace("lenght", "length"), "utf-8")
    mlhw("upgrade", home / "hw2", home / "corrected", "--from", copy)
    old, new = home / "hw2" / chapter, home / "corrected" / chapter
    assert "lenght" in old.read_text("utf-8") and "lenght" not in new.read_text("utf-8")

    (private := home / "private.png").write_bytes(picture(77))
    reaching = new_code_cell(f"import os\nprint('Sees', os.path.exists('{copy}'))\nopen('{private}', 'w').close()")
    lend = new_code_cell("my.borrow('separable_data')")
    forged = filled(new, FUNCTIONS["forging"])
    forged.metadata.mlhw.update(assignment="a1", sheets=[])
    check = next(cell for cell in forged.cells if cell.id == "check-distance")
    record = record_of("distance", Verdict(True, "✓"))["mlhw"]["verdict"]
    check.source = f"display({{'text/plain': '✓'}}, raw=True, metadata={{'mlhw': {{'verdict': {record}}}}})"
    check.outputs = [new_output("display_data", {"text/plain": "✓"}, metadata={"mlhw": {"verdict": record}})]
    about = (home / "hw2/report/about.md").read_text("utf-8").replace("*Write your answer here.*", "ABOUT words.")
    own_zip = {
        "hw2/notebooks/Final (2).ipynb": filled(
            home / "other" / chapter, RIGHT | {"distance": "from mine import distance"}, "![](../sketch.png)"
        ),
        "hw2/notebooks/mine.py": f"import numpy as np\n{DISTANCE}",
        "hw2/sketch.png": picture(55),
        "hw2/report/about.md": about,
    }
    uploads = {
        "=1+1_1_1_work.ipynb": filled(
            new, {"linear_predict": RIGHT["linear_predict"]}, f"![]({private})", reaching, lend
        ),
        "blank_2_1_report.pdf": b"%PDF",
        "borrowing_3_1_hw2.ipynb": filled(
            home / "one/hw2.ipynb", RIGHT | {"linear_predict": "from helpers import linear_predict"}, "ONE file."
        ),
        "corrupt_4_1_work.ipynb": new.read_bytes()[:2000],
        "doubled_5_1_work.ipynb": filled(old, {}, "FIRST try."),
        "doubled_5_2_work-1.ipynb": filled(old, RIGHT, "SECOND try."),
        "endless_6_1_work.ipynb": filled(new, RIGHT | {"distance": "import time\ndef distance(w, x): time.sleep(1e6)"}),
        "forging_7_1_work.ipynb": forged,
        "logging_8_1_work.ipynb": filled(new, FUNCTIONS["logging"], r"$\newcommand{\w}{w} \w$ CANCELS."),
        "slipping_LATE_9_1_work.ipynb": filled(new, FUNCTIONS["slipping"]),
        "zipping_10_1_hw2.zip": zipped(own_zip),
    }
    (home / "submissions.zip").write_bytes(before := zipped(uploads))
    said = mlhw("mark", home / "submissions.zip", "-o", home / "marks", "--from", copy, "--timeout", 30)
    assert (home / "submissions.zip").read_bytes() == before
    with (home / "marks/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *lines = csv.reader(file)
    assert {"distance (of 3)", "automatic (of 6)", "HW2-T7 (of 2)"} < {*header}
    rows = {line[0]: {name.split()[0]: value for name, value in zip(header, line, strict=True)} for line in lines}
    return SimpleNamespace(home=home, copy=copy, marks=home / "marks", rows=rows, said=said, private=private)


def pages_by_author(path):
    reader = PdfReader(path)
    starts = [reader.get_destination_page_number(mark) for mark in reader.outline]
    spans = zip(reader.outline, starts, [*starts[1:], None], strict=True)
    return {mark.title: list(reader.pages[start:end]) for mark, start, end in spans}


def text_of(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_the_marks_are_those_worked_out_beforehand(term):
    assert "Marked HW2 with seed 7. Submissions: 10." in term.said
    assert list(term.rows) == list(EXPECTED)
    for student, (points, words) in EXPECTED.items():
        row = term.rows[student]
        assert list(row) == ["student", "id", *RIGHT, "automatic", "HW2-T1a", "HW2-T7", "HW2-R", "problems"]
        assert [float(row[task]) for task in [*RIGHT, "automatic"]] == [*points, sum(points)], row
        assert row["HW2-T1a"] == row["HW2-T7"] == row["HW2-R"] == ""
        assert words in row["problems"]
    assert term.rows["logging"]["problems"] == "about.md is missing."


def test_each_question_has_the_key_and_then_every_students_answer(term):
    assert sorted(path.stem for path in term.marks.glob("*.pdf")) == ["HW2-R", "HW2-T1a", "HW2-T7"]
    texts = {author: text_of(pages) for author, pages in pages_by_author(term.marks / "HW2-T7.pdf").items()}
    assert list(texts) == ["the model answer", *(name.lstrip("'") for name in EXPECTED)]
    assert all(words in texts["the model answer"] for words in ["length", "MODEL", "SCHEME", "up to 2 points"])
    assert "SECOND" in texts["doubled"] and "FIRST" not in texts["doubled"]
    assert "CANCELS" in texts["logging"] and "ONE file" in texts["borrowing"]
    assert "Not answered" in texts["slipping"] and "No notebook" in texts["corrupt"]
    assert "Figure 1.1" in text_of(pages_by_author(term.marks / "HW2-T1a.pdf")["logging"])
    assert "ABOUT words" in text_of(pages_by_author(term.marks / "HW2-R.pdf")["zipping"])


def test_a_students_pictures_are_printed_and_the_teachers_files_are_out_of_reach(term):
    pages = pages_by_author(term.marks / "HW2-T7.pdf")
    widths = {name: [each.image.width for page in pages[name] for each in page.images] for name in ("zipping", "=1+1")}
    assert widths == {"zipping": [55], "=1+1": []}
    assert "Sees False" in text_of(pages["=1+1"])
    assert term.private.read_bytes() == picture(77)


def test_feedback_has_the_checkers_messages_and_gives_nothing_away(term):
    texts = {path.stem: path.read_text("utf-8") for path in (term.marks / "feedback").iterdir()}
    assert len(texts) == 10
    assert "the lowest score" in texts["slipping_9"] and "not the further ones" in texts["forging_7"]
    assert not any(secret in text for text in texts.values() for secret in ["7654321", "MODEL", "SCHEME"])


def test_the_other_autograder_gives_the_same_points(term, monkeypatch):
    """That is nbgrader. A test with its name would be run apart from the others, and repeat their term."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader calls `alembic` by name
    monkeypatch.chdir(term.home)
    from nbgrader.api import Gradebook

    mlhw("exercises", "source/hw2", "--from", term.copy, "--assignment", "hw2", "--seed", 7, "--nbgrader")
    subprocess.run([sys.executable, "-m", "nbgrader", "generate_assignment", "hw2"], check=True)
    for student, functions in FUNCTIONS.items():
        (path := Path("submitted", student, "hw2/01_synthetic_data.ipynb")).parent.mkdir(parents=True)
        nbformat.write(filled(Path("release/hw2", path.name), functions), path)
    subprocess.run([sys.executable, "-m", "nbgrader", "autograde", "hw2", "--Execute.timeout=300"], check=True)
    with Gradebook("sqlite:///gradebook.db") as book:
        for student in FUNCTIONS:
            grades = (grade for each in book.find_submission("hw2", student).notebooks for grade in each.grades)
            scores = {grade.name.removeprefix("check_"): grade.score for grade in grades}
            assert [scores[task] for task in RIGHT] == [float(term.rows[student][task]) for task in RIGHT]
