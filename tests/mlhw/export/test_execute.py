import asyncio
import socket
import sys

import psutil
import pytest
from jupyter_client.provisioning import LocalProvisioner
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


def test_a_kernel_whose_port_was_taken_is_started_again(tmp_path, monkeypatch):
    launch, launches = LocalProvisioner.launch_kernel, []

    async def launch_after_a_rival(provisioner, *args, **kwargs):
        launches.append(provisioner.connection_info["shell_port"])
        if len(launches) == 1:
            rival.bind(("127.0.0.1", launches[0]))
            rival.listen()
        return await launch(provisioner, *args, **kwargs)

    monkeypatch.setattr(LocalProvisioner, "launch_kernel", launch_after_a_rival)
    with socket.socket() as rival:
        rival.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        done = run_notebook(notebook_of("print(6 * 7)"), tmp_path / "work.ipynb")
    assert done.cells[0].outputs[0].text == "42\n" and len(launches) >= 2


def test_a_kernel_that_never_starts_is_reported(tmp_path):
    with pytest.raises(ExportError, match=r"work\.ipynb: the kernel did not start"):
        run_notebook(notebook_of("1"), tmp_path / "work.ipynb", env={"PYTHONHOME": str(tmp_path)})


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


def test_files_left_open_are_written_when_the_kernel_ends(tmp_path):
    source = "import types; loop = types.SimpleNamespace(file=open('left.txt', 'w')); loop.itself = loop"
    run_notebook(notebook_of(source, "loop.file.write('kept')"), tmp_path / "work.ipynb")
    assert (tmp_path / "left.txt").read_text(encoding="utf-8") == "kept"


def test_a_notebook_imports_from_its_own_folder_and_not_from_the_exporters(tmp_path):
    (tmp_path / "words.py").write_text("WHOSE = 'mine'", encoding="utf-8")
    source = "import importlib.util, words; print(words.WHOSE, importlib.util.find_spec('floats'))"
    assert run_notebook(notebook_of(source), tmp_path / "work.ipynb").cells[0].outputs[0].text == "mine None\n"
