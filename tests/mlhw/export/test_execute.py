import asyncio
import sys

import psutil
import pytest
from nbformat import v4

from mlhw.export import ExportError, run_notebook, write_pdf

pytestmark = pytest.mark.slow


def notebook_of(*sources):
    return v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])


def test_run_and_write_one_notebook(tmp_path, read_pdf):
    notebook = notebook_of(
        "import os, sys; print(os.environ['WORD'], os.environ['OPENBLAS_NUM_THREADS'])",
        "print(sys.executable); print(os.getcwd())",
    )
    notebook.metadata.kernelspec = {"name": "not-installed", "display_name": "Other"}
    seen, path = [], tmp_path / "study.ipynb"
    done = run_notebook(notebook, path, env={"WORD": "hello"}, timeout=60, on_output=seen.append)
    assert "".join(output.text for output in seen) == f"hello 1\n{sys.executable}\n{tmp_path}\n"
    assert notebook.cells[0].outputs == []

    write_pdf(done, path, tmp_path / "new folder" / "study.pdf")
    assert read_pdf((tmp_path / "new folder" / "study.pdf").read_bytes()).text.startswith("hello 1")


def test_what_interact_prints_and_draws_reaches_the_pdf(tmp_path, read_pdf):
    source = """
import ipywidgets, matplotlib.pyplot as plt
print("before")
@ipywidgets.interact(k=(0, 6))
def show(k):
    print("k is", k)
    plt.plot([0, k])
    plt.show()
"""
    done = run_notebook(notebook_of(source), tmp_path / "a.ipynb", timeout=60)
    assert "widgets" not in done.metadata
    write_pdf(done, tmp_path / "a.ipynb", tmp_path / "a.pdf")
    pdf = read_pdf((tmp_path / "a.pdf").read_bytes())
    assert pdf.text == "before [Interactive widget: run the notebook to use it.] k is 3 1"
    assert len(pdf.pages[0].images) == 1


@pytest.mark.parametrize(
    ("source", "timeout", "message"),
    [
        ("1 / 0", 60, "ZeroDivisionError: division by zero"),
        ("input()", 60, "asks for input"),
        ("import os; os._exit(1)", 60, "the kernel died"),
        ("while True: pass", 2, "still running after the time limit of 2 s"),
    ],
)
def test_a_failure_names_its_cell_and_leaves_no_process(tmp_path, source, timeout, message):
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(ExportError, match=rf"^work\.ipynb, cell 2: {message}"):
        run_notebook(notebook_of("", source), tmp_path / "work.ipynb", timeout=timeout)
    assert set(psutil.Process().children(recursive=True)) <= before


def test_kernels_run_on_a_selector_loop_whatever_the_platform_prefers(tmp_path, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", asyncio.BaseEventLoop)
    loops = []
    run_notebook(notebook_of("1"), tmp_path / "a.ipynb", on_output=lambda _: loops.append(asyncio.get_running_loop()))
    assert isinstance(loops[0], asyncio.SelectorEventLoop)
