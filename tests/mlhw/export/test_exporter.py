import subprocess
import sys

import nbformat
import pytest
from nbconvert.exporters import get_exporter

from mlhw.export import ExportError


def test_the_registered_exporter_shows_code(make, read_pdf):
    exporter = get_exporter("typstpdf")()
    data, resources = exporter.from_notebook_node(make.notebook("# Title", make.code("Result.")))
    assert read_pdf(data).text == "Title hidden_code() Result. 1"
    assert (resources["output_extension"], exporter.output_mimetype) == (".pdf", "application/pdf")


def test_a_fault_is_a_short_message_in_the_command_and_an_exception_elsewhere(make, tmp_path):
    nbformat.write(notebook := make.notebook(r"$\nosuch$"), tmp_path / "a.ipynb")
    command = [sys.executable, "-m", "nbconvert", "--to", "typstpdf", "a.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, check=False, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "Error: a.ipynb, cell 1: cannot typeset" in done.stderr
    assert "Traceback" not in done.stderr
    with pytest.raises(ExportError):
        get_exporter("typstpdf")().from_notebook_node(notebook)


def test_an_empty_notebook(make, read_pdf):
    assert read_pdf(get_exporter("typstpdf")().from_notebook_node(make.notebook())[0]).text == "1"


def test_nbconvert_with_no_input_from_another_folder(make, read_pdf, tmp_path):
    (folder := tmp_path / "my work").mkdir()
    (folder / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>', encoding="utf-8"
    )
    nbformat.write(make.notebook("![](dot.svg)", make.code("Result.")), folder / "v1.2 a.ipynb")
    command = [sys.executable, "-m", "nbconvert", "--to", "typstpdf", "--no-input", "my work/v1.2 a.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert read_pdf((folder / "v1.2 a.pdf").read_bytes()).text == "Result. 1"
