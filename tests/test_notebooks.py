"""The eight notebooks: as committed, and run afresh with and without the course files."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pdfplumber
import pytest

from mlhw.scaffold import create_project

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
QUESTIONS = [
    *(f"HW2-{part}" for part in ("W1", "W2a", "W2b", "W2c", "W2d", "W2e", "T1a", "T1b", "T2", "T3", "T4", "T5", "T6")),
    *(f"A1-{task}{part}" for task, parts in {"1": "abcdefg", "2": "abcde", "3.1": "ab"}.items() for part in parts),
    *(f"A1-{task}{part}" for task in ("3.2", "3.3") for part in "abcd"),
    *("A1-3.0", "A1-3.plot", "HW2-R"),
]


def prose(path):
    """All the Markdown that a reader sees, typed or computed."""
    parts = []
    for cell in nbformat.read(path, 4).cells:
        parts += [cell.source] if cell.cell_type == "markdown" else []
        parts += [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
    return "\n\n".join(parts)


def pages_of(path):
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text(x_tolerance=1.5).split()) for page in pdf.pages]


def assert_ran_cleanly(path):
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            assert cell.execution_count, f"{path.name}: not run"
            assert {output.output_type for output in cell.outputs} <= {"display_data"}, f"{path.name}: {cell.outputs}"


def build(folder, *options, **environment):
    create_project(folder)
    command = [sys.executable, "-c", "from mlhw.cli import app; app()", "report", *options]
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_question_has_a_heading_a_question_and_an_answer():
    assert len(NOTEBOOKS) == 8
    text = "\n\n".join([*map(prose, NOTEBOOKS), (ROOT / "report" / "about.md").read_text(encoding="utf-8")])
    sections = re.split(r"^## ", text, flags=re.MULTILINE)
    for question in QUESTIONS:
        (section,) = (section for section in sections if section.split("\n")[0].endswith(f"({question})"))
        assert "> **Question.**" in section and "> **Answer.**" in section, question


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_outputs_are_clean_and_from_the_course_data(path):
    assert_ran_cleanly(path)
    assert "Stand-in data" not in prose(path) and "## What we learned" in prose(path)


@pytest.mark.parametrize(
    ("defined", "cited"),
    [
        (r"\*\*Figure (\d\.\d+)\.\*\*", r"Figure\s+(\d\.\d+)"),
        (r"\*\*Table (\d\.\d+)\.\*\*", r"Table\s+(\d\.\d+)"),
        (r"\\tag\{(\d\.\d+)\}", r"\((\d\.\d+)\)"),
    ],
    ids=["figures", "tables", "equations"],
)
def test_numbers_run_in_order_and_every_mention_has_a_target(defined, cited):
    texts = [prose(path) for path in NOTEBOOKS]
    for chapter, text in enumerate(texts, start=1):
        numbers = re.findall(defined, text)
        assert numbers == [f"{chapter}.{i + 1}" for i in range(len(numbers))]
    assert set(re.findall(cited, "".join(texts))) == set(re.findall(defined, "".join(texts)))


def test_the_course_edition(tmp_path, course_file):
    folder = course_file("a1spam.mat").resolve().parent
    course_file("Cardiotocography.mat"), course_file("processedCardio.mat")
    build(tmp_path, "--save", MLHW_DATA=str(folder))
    for path in (tmp_path / "notebooks").glob("*.ipynb"):
        assert_ran_cleanly(path)
    pages = pages_of(tmp_path / "report" / "report.pdf")
    index = " ".join(pages[:6]).rpartition("Answered under")
    for question in QUESTIONS:
        page = re.search(rf"(?<!\(){re.escape(question)} (?:\S+ )+?(\d+)(?= |$)", index[0] + index[2])
        assert f"({question})" in pages[int(page[1]) - 1]
    assert "viagra" in " ".join(pages) and "def " not in " ".join(pages)


def test_the_offline_edition_claims_nothing_about_the_course_data(tmp_path):
    if any((ROOT / "data").glob("*.mat")):
        pytest.skip("the course files in data/ cannot be hidden")
    hidden = {name: str(tmp_path / "nothing") for name in ("MLHW_DATA", "XDG_CACHE_HOME")}
    if "offline edition" not in build(tmp_path, **hidden):
        assert sys.platform != "linux"
        pytest.skip("the course files in the user's cache cannot be hidden")
    assert not (tmp_path / "report" / "report.pdf").exists()
    text = " ".join(pages_of(tmp_path / "report" / "report-offline.pdf"))
    chapters = text.rpartition("How the work was done")[0]
    assert text.count("Stand-in data.") == 2 and "Yeast: the audit" in text and "SpamAssassin: the error" in text
    assert not re.search("Roweis|viagra|fetus|flat-sinusoidal|Cardiotocography:", chapters)


def test_the_readme_quotes_the_stored_results():
    rates = re.findall(r"[\d.]+% \([\d.–]+\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    summaries = "".join(prose(path).rpartition("What we learned")[2] for path in NOTEBOOKS)
    assert len(rates) == 6 and all(rate in summaries for rate in rates)
