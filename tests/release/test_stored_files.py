"""What users stored with a release still runs and builds, unchanged."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pdfplumber
import pytest

from mlhw.export import run_notebook

RELEASES = Path(__file__).parent
EXERCISES = RELEASES / "v2" / "exercises"
# The test accuracy of L2 logistic regression on cardiotocography, and the two test errors of A1's models on spam.
RESULTS = {"hw2": ["63.4% (55.2–71.1)"], "a1": ["5.3% (4.7–6.1)", "6.3% (5.6–7.1)"]}
pytestmark = pytest.mark.slow


@pytest.fixture
def course(course_file, monkeypatch):
    course_file("Cardiotocography.mat"), course_file("processedCardio.mat")
    monkeypatch.setenv("MLHW_DATA", str(course_file("a1spam.mat").resolve().parent))


def mlhw(folder, *arguments):
    """All that the command prints."""
    command = [sys.executable, "-c", "from mlhw.cli import app; app()", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages).split())


@pytest.mark.parametrize(("release", "accuracy"), [("v1", "63.4% (60.1–66.6)"), ("v2", *RESULTS["hw2"])])
def test_its_project_builds(release, accuracy, tmp_path, course):
    project = shutil.copytree(RELEASES / release, tmp_path / "project")
    mlhw(project, "report", "--save")
    text = text_of(project / "report" / "report.pdf")
    for kept in ["Worked in Full", "How the work was done", accuracy, *RESULTS["a1"]]:
        assert kept in text


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_its_study_notebook_runs(release):
    path = RELEASES / release / "notebooks" / "extras" / "your_data.ipynb"
    assert "Read 1,484 rows, 8 features and 10 classes." in str(run_notebook(nbformat.read(path, 4), path))


def test_a_finished_exercise_folder_passes_its_eleven_checks(tmp_path):
    assert "11 of 11 passed." in mlhw(shutil.copytree(EXERCISES, tmp_path / "mine"), "check", "notebooks")


@pytest.mark.parametrize(("assignment", "questions"), [("hw2", 14), ("a1", 24)])
def test_a_finished_exercise_folder_gives_a_whole_hand_in_and_no_warning(assignment, questions, tmp_path, course):
    folder = shutil.copytree(EXERCISES, tmp_path / "mine")
    printed = mlhw(folder, "report", "--assignment", assignment, "-o", "mine.pdf")
    assert "warning" not in printed.lower()
    text = text_of(folder / "mine.pdf")
    assert len(set(re.findall(rf"My answer to ({assignment.upper()}-\S+)", text))) == questions
    assert all(result in text for result in RESULTS[assignment]) and "A student" in text
