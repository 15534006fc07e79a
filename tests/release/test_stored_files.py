"""What users stored with release 1 still runs and builds, unchanged."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pdfplumber
import pytest

from helpers.export import run_notebook

RELEASE = Path(__file__).parent / "v1"
pytestmark = pytest.mark.slow


def test_its_project_builds(tmp_path, course_file):
    data = course_file("a1spam.mat").resolve().parent
    course_file("Cardiotocography.mat"), course_file("processedCardio.mat")
    project = shutil.copytree(RELEASE, tmp_path / "project")
    command = [sys.executable, "-c", "from helpers.cli import app; app()", "report", "--save"]
    environment = os.environ | {"MLHW_DATA": str(data)}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    with pdfplumber.open(project / "report" / "report.pdf") as pdf:
        text = " ".join(" ".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages).split())
    for kept in ["Worked in Full", "How the work was done", "63.4% (60.1–66.6)", "5.3% (4.7–6.1)", "6.3% (5.6–7.1)"]:
        assert kept in text


def test_its_study_notebook_runs():
    path = RELEASE / "notebooks" / "extras" / "your_data.ipynb"
    assert "Read 1,484 rows, 8 features and 10 classes." in str(run_notebook(nbformat.read(path, 4), path))
