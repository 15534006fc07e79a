"""Reading a class's uploads, and what comes back from a run. No student's code runs here."""

import io
import json
import zipfile
from threading import Event

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from pypdf import PdfReader
from typer.testing import CliRunner

from mlhw.cli import app
from mlhw.course.supplied import Sheet
from mlhw.marking.marks import NOT_TEXT
from mlhw.marking.notebooks import chosen, notebooks_in
from mlhw.marking.student import mark_student
from mlhw.marking.teacher import what_was_set
from mlhw.marking.uploads import Submission, submissions_in
from mlhw.marking.worker import Job


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def upload(tmp_path):
    def write(files):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return tmp_path / "class.zip"

    return write


def unpacked(path, folder):
    with submissions_in(path) as [submission]:
        problems = submission.unpack(folder)
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.*")}, problems


@pytest.mark.parametrize(
    ("name", "student", "file"),
    [
        ("studentone_4411_90210_03_logreg-1.ipynb", ("studentone", "4411", False), "03_logreg-1.ipynb"),
        ("studentone_LATE_4411_90210_03_1_a.ipynb", ("studentone", "4411", True), "03_1_a.ipynb"),
        ("Étudiant Un_77_assignsubmission_file/a/b.ipynb", ("Étudiant Un", "77", False), "a/b.ipynb"),
        ("Student One_77_assignsubmission_file_/b.ipynb", ("Student One", "77", False), "b.ipynb"),
        ("Student One_77_assignsubmission_file_1_2_b.ipynb", ("Student One", "77", False), "1_2_b.ipynb"),
        ("one/notebooks/b.ipynb", ("one", "", False), "notebooks/b.ipynb"),
        ("one.ipynb", ("one", "", False), "one.ipynb"),
    ],
)
@pytest.mark.parametrize("form", ["zip", "zip of a folder", "folder"])
def test_each_file_finds_its_student(name, student, file, form, upload, tmp_path, caplog):
    files = dict.fromkeys([name, "index.html", "__MACOSX/._a.ipynb", "two/.ipynb_checkpoints/a.ipynb"], "")
    path = upload({"all/" * (form == "zip of a folder") + name: "" for name in files})
    if form == "folder":
        with zipfile.ZipFile(path) as archive:
            archive.extractall(path := tmp_path / "class")
    with submissions_in(path) as [found]:
        assert (found.name, found.id, found.is_late) == student
        assert [each.name for each in found.files] == [file]
    assert "index.html belongs to no student" in caplog.text


def test_modules_and_pictures_that_were_uploaded_again_are_found_by_their_first_names(upload, tmp_path):
    files = {"mine-1.py": "new", "mine.py": "old", "photo-1.png": "photo", "plot.png": "plot", "plot-2.png": "other"}
    found, _ = unpacked(upload({f"one_1_1_{name}": text for name, text in files.items()}), tmp_path / "out")
    assert (found["mine.py"], found["photo.png"], found["plot.png"]) == (b"new", b"photo", b"plot")


def test_no_path_leads_out_of_the_submission(upload, tmp_path):
    names = ["../../escaped.txt", "..\\..\\escaped.txt", "kept.txt"]
    files = {"one_1_1_assignsubmission_file/own.zip": zipped(dict.fromkeys(names, "x"))}
    files[f"one_1_1_assignsubmission_file/{tmp_path}/escaped.txt"] = "x"
    found, problems = unpacked(upload(files), tmp_path / "out")
    assert set(found) == {"own.zip", "own/kept.txt"}
    assert ["leads out" in each for each in problems] == [True] * 3
    assert not (tmp_path / "escaped.txt").exists()


def test_a_link_in_a_folder_of_uploads_is_not_followed(tmp_path):
    (student := tmp_path / "class/one").mkdir(parents=True)
    (tmp_path / "private.txt").touch()
    (student / "own.txt").touch()
    (student / "link.txt").symlink_to(tmp_path / "private.txt")
    (student / "all").symlink_to(tmp_path)
    assert set(unpacked(tmp_path / "class", tmp_path / "out")[0]) == {"own.txt"}


def test_a_damaged_notebook_is_not_called_missing_too(tmp_path):
    (tmp_path / "01.ipynb").write_text("{")
    problems, sheets = [], [Sheet("01.ipynb", ["HW2-T1"], []), Sheet("02.ipynb", ["HW2-T2"], [])]
    chosen(list(notebooks_in(tmp_path, problems)), sheets, tmp_path, problems)
    assert problems == ["01.ipynb is damaged, and cannot be read.", "02.ipynb is missing."]


def test_a_damaged_or_huge_zip_is_one_students_problem(upload, tmp_path, monkeypatch):
    monkeypatch.setattr("mlhw.marking.uploads.MOST_BYTES_EACH", 10**6)
    files = {"one_1_1_a.zip": b"PK", "one_1_2_b.zip": zipped({"small.txt": "", "huge.txt": bytes(10**6)})}
    found, [damaged, huge] = unpacked(upload(files), tmp_path / "out")
    assert "b/small.txt" in found and "b/huge.txt" not in found
    assert "a.zip cannot be unpacked" in damaged and "more than 5,000 files or 1 MB" in huge


def refusal(*arguments):
    result = CliRunner().invoke(app, ["mark", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 1
    return result.stderr


def test_what_cannot_work_is_refused_at_once(upload, tmp_path, monkeypatch):
    out = tmp_path / "marks"
    assert "more than 2,000 submissions" in refusal(upload({f"{at}.ipynb": "" for at in range(2001)}), "-o", out)
    assert "holds no submissions" in refusal(upload({}), "-o", out)
    assert "neither a folder nor a whole zip" in refusal(__file__, "-o", out)
    assert "among the submissions" in refusal(tmp_path, "-o", out)
    assert "may hold marks that you typed" in refusal(path := upload({"one.ipynb": "{}"}), "-o", tmp_path)
    assert "No submission holds a notebook" in refusal(path, "-o", out, "--no-sandbox")
    monkeypatch.setenv("PATH", "")
    assert "With --no-sandbox" in refusal(path, "-o", out)
    monkeypatch.setattr("mlhw.marking.uploads.MOST_BYTES", 1)
    assert "Split it" in refusal(path, "-o", out)
    assert not out.exists()


@pytest.mark.parametrize(
    ("work", "found"),
    [
        ([("HW2-T2", 7), ("A1-1a", 0), ("HW2-T3", 7)], ("hw2", 7)),
        ([("HW2-T2", 3), ("A1-1a", 3)], (None, 3)),
    ],
)
def test_most_of_the_class_decides_what_was_set(work, found, upload):
    cells = ([new_markdown_cell(f"## Q ({asked})"), new_code_cell(f"seed = {seed}")] for asked, seed in work)
    files = {f"{at}.ipynb": nbformat.writes(new_notebook(cells=each)) for at, each in enumerate(cells)}
    with submissions_in(upload(files)) as submissions:
        assert what_was_set(submissions) == found


def test_names_stay_text_in_excel():
    for name in "=1+1", "+a", "-a", "@a", "\t=a", "007", "1-2", "TRUE", "May 5":
        assert NOT_TEXT.sub("'", name) == f"'{name}"
    assert not any(map(NOT_TEXT.match, ["Student One", "student1", "Étudiant", "学生", "May", ""]))


@pytest.mark.parametrize("left", ["a link", "[]", '{"passed": 1}', "nothing"])
def test_what_a_run_leaves_is_not_trusted(left, tmp_path, monkeypatch):
    (private := tmp_path / "private.json").write_text(
        json.dumps({"passed": ["f"], "messages": {}, "problems": [], "failures": []})
    )
    limits = []

    def run(job, folder, *_):
        limits.append(job.timeout)
        if left == "a link":
            (folder / "results.json").symlink_to(private)
        elif left != "nothing":
            (folder / "results.json").write_text(left)
        return "stopped."

    monkeypatch.setattr("mlhw.marking.student._run", run)
    (tmp_path / "supplies").mkdir()
    job = Job({"HW2-T1": ["f"]}, {}, {}, "0", "a4", 300, 1)
    result = mark_student(Submission("one", ""), job, tmp_path / "supplies", False, Event())
    assert (result.passed, result.problems) == ([], ["It could not be run, so no check has passed."])
    assert limits == [300, 10]
    assert "could not be printed" in PdfReader(io.BytesIO(result.pages["HW2-T1"])).pages[0].extract_text()
