"""The editions of `mlhw report`, on stored outputs."""

import shutil
from pathlib import Path

import nbformat
import pdfplumber
import pytest
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app
from mlhw.course import project
from mlhw.export.settings import read_settings
from mlhw.report.build import Edition, build_report


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, notebook):
    monkeypatch.chdir(tmp_path)
    Path("notebooks").mkdir()
    shutil.copytree(bundled("report"), "report", ignore=shutil.ignore_patterns("*.pdf"))
    book = {"a": ["# 1. Tasks", "## Data (HW2-T1a)"], "b": ["# 7. Mail", "## Spam (A1-3.0)", "> **Answer.** One."]}
    for name, cells in book.items():
        nbformat.write(notebook(*cells).notebook, f"notebooks/{name}.ipynb")


def report(*options):
    return CliRunner().invoke(app, ["report", "--no-execute", *options], catch_exceptions=False)


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages).split())


def test_a_hand_in_has_its_own_file_title_and_sources_and_keeps_its_numbers():
    assert report("--assignment", "A1").exit_code == 0
    text = text_of("report/report-a1.pdf")
    assert "Assignment 1" in text and "7. Mail" in text and "Roweis" in text and "SpamAssassin" not in text
    assert "HW2" not in text and "Yeast" not in text and not Path("report/report.pdf").exists()


def test_the_settings_may_name_the_assignment_and_a_title():
    Path("report/settings.toml").write_text('assignment = "a1"\ntitle = "My own"', encoding="utf-8")
    report()
    assert "My own" in text_of("report/report.pdf") and "Tasks" not in text_of("report/report.pdf")


def test_named_notebooks_bring_the_users_words_and_not_ours():
    report("notebooks/b.ipynb")
    assert "Worked in Full" not in (text := text_of("report/report.pdf")) and "worked solution" not in text
    Path("report/about.md").write_text("# About\n\nI wrote this.", encoding="utf-8")
    report("notebooks/b.ipynb")
    assert "I wrote this." in text_of("report/report.pdf")


def test_our_title_and_statement_are_recognised():
    shipped = bundled("report")
    settings = read_settings(shipped / "settings.toml")
    assert (settings.title, settings.subtitle) == (project.OUR_TITLE, project.OUR_SUBTITLE)
    assert project.OUR_STATEMENT in (shipped / "about.md").read_text(encoding="utf-8")


def test_numbers_are_printed_as_typed(notebook):
    cells = "# 4. Gaps", "## Grid (HW2-T4)", "See Figure 4.7 and (4.3).", ["**Figure 4.7.** A"], r"$$x \tag{4.3}$$"
    nbformat.write(notebook(*cells).notebook, "notebooks/c.ipynb")
    for options, name in ((), "report"), (("--assignment", "hw2"), "report-hw2"):
        report(*options)
        assert all(typed in text_of(f"report/{name}.pdf") for typed in ["4. Gaps", "Figure 4.7 and (4.3)", "4.7. A"])


def test_a_pdf_that_we_did_not_write_is_replaced_only_when_it_is_named():
    Path("report/report.pdf").write_bytes(b"theirs")
    for _ in range(2):
        assert "The new one is report/report-2.pdf" in report().stderr
    assert Path("report/report.pdf").read_bytes() == b"theirs" and len(list(Path("report").glob("*.pdf"))) == 2
    report("-o", "report/report.pdf")
    assert "Tasks" in text_of("report/report.pdf")


def test_a_dangling_mention_is_a_warning():
    result = report()
    assert result.exit_code == 0 and "Warning: about.md, cell 1: chapter 6 is mentioned" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--assignment a1 --with-code", "forbids handing in code"),
        ("--key --with-code", "A key has no code"),
        ("--seed 1", "cannot go with --no-execute"),
        ("notebooks/a.ipynb --assignment a1", "names a question of A1"),
    ],
)
def test_a_request_that_cannot_work_is_refused(options, message):
    result = report(*options.split())
    assert result.exit_code == 1 and message in result.stderr and not list(Path("report").glob("*.pdf"))


def test_a_seed_needs_a_settings_cell():
    assert "no notebook has one" in CliRunner().invoke(app, ["report", "--seed", "1"]).stderr


def test_seed_0_replaces_another_seed_in_the_notebooks():
    cell = nbformat.v4.new_code_cell("seed = 5", metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "notebooks/c.ipynb")
    seen = []

    def run(sources, skip):
        seen.extend(source.notebook.cells[0].source for source in sources)
        return sources

    written = build_report(project.find_notebooks([]), None, Edition(seed=0), run=run, save=False).path
    assert "seed = 0" in seen and written.name == "report-seed-0.pdf" and "uses seed 0" in text_of(written)


def test_an_error_that_keep_going_would_pass_says_so(notebook):
    nbformat.write(notebook(r"$\nosuch$").notebook, "notebooks/c.ipynb")
    assert "add --keep-going" in report().stderr and report("--keep-going").exit_code == 0
