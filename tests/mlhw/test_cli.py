import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pdfplumber
import psutil
import pytest
from nbformat import v4
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app
from mlhw.export.files import signed_pdf

COMMAND = [sys.executable, "-c", "from mlhw.cli import app; app()"]
REPORT = Path("report", "report.pdf")
STAND_IN = """
data, metadata = {"text/markdown": "> **Stand-in data.** Yeast."}, {"mlhw": {"stand_in": "Fetch the files."}}
display(data, raw=True, metadata=metadata)
"""
LAST_GOOD = signed_pdf(b"last good PDF startxref", "report")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    (folder / "notebooks").mkdir(parents=True)
    (folder / "report").mkdir()
    (folder / REPORT).write_bytes(LAST_GOOD)
    monkeypatch.chdir(folder)
    return folder


def mlhw(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def write_notebook(name, *sources):
    cells = [v4.new_markdown_cell(f"# Chapter {name}"), *map(v4.new_code_cell, sources)]
    nbformat.write(v4.new_notebook(cells=cells), path := Path("notebooks", f"{name}.ipynb"))
    return path


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


@pytest.mark.slow
def test_report_runs_the_notebooks_in_name_order_and_leaves_them_alone():
    write_notebook("b", "print(6 * 7)")
    write_notebook("a", "import os; os.write(2, b'noise'); print(6 * 9)")
    before = files()
    done = subprocess.run([*COMMAND, "report"], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == f"Wrote {REPORT}\n"
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["a.ipynb", "b.ipynb"]
    text = text_of(REPORT)
    assert text.index("54") < text.index("42")
    assert "print" not in text
    assert {path for path, data in files().items() if before.get(path) != data} == {REPORT}


@pytest.mark.slow
def test_save_twice_changes_nothing_and_stored_outputs_give_the_same_pdf():
    path = write_notebook(
        "a",
        "%config InlineBackend.figure_formats = ['png', 'pdf']\nfrom pylab import plot\nplot([1]);",
        "for word in {'u', 'v', 'w', 'x'}: print(word, flush=True)",
        "import ipywidgets; ipywidgets.IntSlider()",
        "import warnings; warnings.warn('careful')",
    )
    ids = [cell.id for cell in nbformat.read(path, 4).cells]
    assert mlhw("report", "--save").exit_code == 0
    first = files()
    assert mlhw("report", "--save").exit_code == 0
    assert files() == first
    assert mlhw("report", "--no-execute").exit_code == 0
    assert files() == first

    saved = nbformat.read(path, 4)
    assert [cell.id for cell in saved.cells] == ids
    assert [(cell.execution_count, len(cell.outputs)) for cell in saved.cells[1:]] == [(n, 1) for n in (1, 2, 3, 4)]
    assert "application/pdf" in saved.cells[1].outputs[0].data
    assert b"model_id" not in first[path]

    assert mlhw("report", "--no-execute", "--with-code", "-o", "code.pdf").exit_code == 0
    assert "IntSlider" in text_of("code.pdf")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise KeyError('[bold]')", "b.ipynb, cell 2: KeyError: '[bold]'"),
        (r"display({'text/markdown': r'$\nosuch$'}, raw=True)", r"b.ipynb, cell 2: cannot typeset $\nosuch$"),
        (STAND_IN, "--save is refused"),
    ],
)
@pytest.mark.slow
def test_a_failure_changes_no_file(source, message):
    write_notebook("a", "1")
    write_notebook("b", source)
    before = files()
    result = mlhw("report", "--save")
    assert result.exit_code == 1
    assert f"Error: {message}" in result.stderr
    assert files() == before


@pytest.mark.slow
def test_one_failure_stops_the_other_notebooks():
    write_notebook("a", "import time; time.sleep(600)")
    write_notebook("b", "1 / 0")
    before = set(psutil.Process().children(recursive=True))
    assert "b.ipynb, cell 2: ZeroDivisionError" in mlhw("report").stderr
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.slow
def test_save_keeps_an_edit_made_during_the_run():
    path = write_notebook("a", "with open('a.ipynb', 'a') as file: file.write('  ')")
    assert "was edited during the run" in mlhw("report", "--save").stderr
    assert path.read_bytes().endswith(b"  ")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_an_interruption_leaves_no_process_and_changes_no_file(tmp_path, stop):
    started = tmp_path / "started"
    write_notebook("a", f"import time; open({str(started)!r}, 'w').close(); time.sleep(600)")
    before = files()
    with subprocess.Popen([*COMMAND, "report", "--save"], stderr=subprocess.PIPE, encoding="utf-8") as command:
        while not started.exists() and command.poll() is None:
            time.sleep(0.05)
        kernels = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(stop)
        messages = command.communicate(timeout=60)[1]
    assert command.returncode == 130
    assert messages.splitlines()[1:] == ["Interrupted."]
    assert kernels
    assert not any(kernel.is_running() for kernel in kernels)
    assert files() == before


def test_the_offline_edition_never_replaces_the_report():
    banner = v4.new_output("display_data", {"text/markdown": "Yeast."}, metadata={"mlhw": {"stand_in": "Why."}})
    cell = v4.new_code_cell("load()", outputs=[banner], execution_count=1)
    nbformat.write(v4.new_notebook(cells=[cell]), "notebooks/a.ipynb")
    assert "Why." in mlhw("report", "--no-execute").stdout
    assert "Offline edition" in text_of("report/report-offline.pdf")
    assert mlhw("report", "--no-execute", "-o", "notebooks/../report/report.pdf").exit_code == 1
    assert REPORT.read_bytes() == LAST_GOOD


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.ipynb"], "gone.ipynb: "),
        (["report/report.pdf"], "is not a Jupyter notebook"),
        (["-o", "notebooks/a.ipynb"], "ends in .pdf"),
        (["--no-execute"], "a.ipynb, cell 2 has not been run"),
        (["--no-execute", "--save"], "cannot go with --no-execute"),
    ],
)
def test_bad_requests_are_refused(arguments, message):
    write_notebook("a", "1")
    before = files()
    result = mlhw("report", *arguments)
    assert (result.exit_code, files()) == (1, before)
    assert message in result.stderr


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", '{"nbformat": 4}', '{"nbformat": 9}', '{"nbformat": 4, "metadata": {}, "cells": [{}]}'],
)
def test_a_damaged_notebook_is_named(text):
    Path("notebooks", "a.ipynb").write_text(text, encoding="utf-8")
    assert "a.ipynb is not a" in mlhw("report").stderr


def test_a_folder_without_notebooks_says_what_to_do():
    assert "mlhw init" in mlhw("report").stderr


def test_init_copies_the_project_and_never_overwrites():
    assert mlhw("init", "new folder").exit_code == 0
    folder = Path("new folder")
    for notebook in bundled("notebooks").glob("*.ipynb"):
        assert (folder / "notebooks" / notebook.name).read_bytes() == notebook.read_bytes()
    settings = folder / "report" / "settings.toml"
    assert settings.read_bytes() == bundled("report", "settings.toml").read_bytes()

    settings.write_text("mine", encoding="utf-8")
    before = files()
    result = mlhw("init", "new folder")
    assert (result.exit_code, files()) == (1, before)
    assert "already exists" in result.stderr


def test_starting_the_command_loads_no_export_library():
    code = "import sys, mlhw.cli; print({'nbconvert', 'nbformat', 'typst'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "set()\n"
