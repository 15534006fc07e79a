"""The report built afresh, as a user would: in each edition, without the course files, and with other settings."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pdfplumber
import pytest

from mlhw.course.editions import questions, with_settings
from mlhw.scaffold import create_project

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    create_project(tmp_path)
    return tmp_path


@pytest.fixture
def course(course_file):
    course_file("Cardiotocography.mat"), course_file("processedCardio.mat")
    return {"MLHW_DATA": str(course_file("a1spam.mat").resolve().parent)}


def build(project, *options, **environment):
    """The text of each page that `mlhw report` writes."""
    command = [sys.executable, "-c", "from mlhw.cli import app; app()", "report", *options]
    done = subprocess.run(command, cwd=project, env=os.environ | environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    with pdfplumber.open(project / re.search(r"Wrote (\S+\.pdf)", done.stdout)[1]) as pdf:
        return [" ".join(page.extract_text(x_tolerance=1.5).split()) for page in pdf.pages]


def notebooks(project):
    return {path: nbformat.read(path, 4) for path in sorted(project.glob("notebooks/*.ipynb"))}


def outputs(project):
    return [output for nb in notebooks(project).values() for cell in nb.cells for output in cell.get("outputs", [])]


def test_the_contents_lead_to_every_answer(project, course):
    pages = build(project, "--save", **course)
    assert {output.output_type for output in outputs(project)} == {"display_data"}
    contents = next(page for page in pages if page.startswith("Contents"))
    for question in (question for notebook in notebooks(project).values() for question in questions(notebook)):
        page = re.search(rf"\({re.escape(question)}\)[ .]*(\d+)", contents)
        assert f"({question})" in pages[int(page[1]) - 1]
    assert len(pages) <= 56 and "viagra" in " ".join(pages) and "def " not in " ".join(pages)


def test_the_offline_edition_claims_nothing_about_the_course_data(project):
    if any((ROOT / "data").glob("*.mat")):
        pytest.skip("the course files in data/ cannot be hidden")
    hidden = {name: str(project / "nothing") for name in ("MLHW_DATA", "XDG_CACHE_HOME")}
    text = " ".join(build(project, **hidden))
    if (project / "report" / "report.pdf").exists():
        assert sys.platform != "linux"
        pytest.skip("the course files in the user's cache cannot be hidden")
    chapters = text.rpartition("How the work was done")[0]
    assert text.count("Stand-in data.") == 2 and "Yeast" in chapters and "SpamAssassin" in chapters
    assert not re.search("Roweis|viagra|fetus|fetal|flat-sinusoidal|Cardiotocography:", chapters)


def test_another_seed_is_named_on_the_title_page_and_changes_the_results(project):
    chapter = "notebooks/04_gnb.ipynb", "--key", "-o", "key.pdf"  # the next test runs them all with other seeds
    first, second = (" ".join(build(project, *chapter, *how)) for how in (["--seed", "1"], ["--no-execute"]))
    assert "seed 1" in first and "seed 0" in second
    assert re.findall(r"[\d.]+%", first) != re.findall(r"[\d.]+%", second)


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": 2, "points": 40, "lams": [10, 0, 0.1], "alphas": [5, 0], "sigmas": [1], "ks": [4, 1], "lam": 0.01},
        {"seed": 3, "points": 500, "lams": [1], "lam": 0.0001},
    ],
    ids=["few points", "many points"],
)
def test_other_settings_run_to_the_end_with_no_warning(project, course, settings):
    for path, notebook in notebooks(project).items():
        nbformat.write(with_settings(notebook, **settings), path)
    assert not re.search(r"\bnan\b", " ".join(build(project, "--save", **course)))
    assert {output.output_type for output in outputs(project)} == {"display_data"}


@pytest.mark.parametrize(
    ("assignment", "title", "other"), [("hw2", "Homework 2", r"\bA1\b|CSC2515"), ("a1", "Assignment 1", "HW2|Homework")]
)
def test_a_hand_in_has_its_own_title_and_back_matter(project, assignment, title, other):
    pages = build(project, "--no-execute", "--assignment", assignment, "--no-extras")
    assert title in pages[0] and "How the work was done" in " ".join(pages)
    assert not re.search(f"{other}|Going further|SpamAssassin|Yeast", " ".join(pages))
    assert len(pages) <= {"hw2": 26, "a1": 20}[assignment]


def test_the_key_fits_in_sixteen_pages(project):
    pages = build(project, "--no-execute", "--key")
    assert len(pages) <= 16 and " ".join(pages).count("Answer.") == " ".join(pages).count("Usual mistakes.") == 38
