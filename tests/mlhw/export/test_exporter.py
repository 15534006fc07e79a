import ast
import logging
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pypdfium2
import pytest
from nbconvert.exporters import get_exporter
from traitlets.config import Config

import mlhw.export
from mlhw.export import ExportError, TypstPDFExporter

CASES = Path(__file__).with_name("cases")


@pytest.fixture
def export(read_pdf):
    def pdf_of(notebook, **traits):
        exporter = TypstPDFExporter(log=logging.getLogger("test"), **traits)
        if isinstance(notebook, str):
            return read_pdf(exporter.from_filename(str(CASES / f"{notebook}.ipynb"))[0])
        return read_pdf(exporter.from_notebook_node(notebook)[0])

    return pdf_of


def nbconvert(folder, *arguments):
    command = [sys.executable, "-m", "nbconvert", *arguments]
    return subprocess.run(command, cwd=folder, check=False, capture_output=True, encoding="utf-8")


def test_the_registered_exporter_shows_code(make, read_pdf):
    exporter = get_exporter("typstpdf")()
    data, resources = exporter.from_notebook_node(make.notebook("# Title", make.code("Result.")))
    assert read_pdf(data).text == "Title hidden_code() Result. 1"
    assert (resources["output_extension"], exporter.output_mimetype) == (".pdf", "application/pdf")


def test_an_empty_notebook_on_a4(make, export):
    pdf = export(make.notebook(), paper="A4")
    assert (pdf.text, round(pdf.pages[0].height)) == ("1", 842)


@pytest.mark.parametrize(
    ("case", "pages", "warns"),
    [
        ("progress-colour", ["loss 0.111111 1"], False),
        ("pagebreak-newpage", ["One. 1", "Two. 2"], False),
        ("pagebreak-css", ["One. 1", "Two. 2"], False),
        ("raw-cells", ["One. Two. 1"], False),
        ("colab-string", ["'hello' 1"], False),
        ("mathml-beside-latex", ["𝑎 𝑏 1"], False),
        ("animation", ["[Animation: open the notebook to play it.] 1"], True),
        ("missing-image", ["Before. [Not printed: cannot read the image figures/gone.png] A diagram After. 1"], True),
        ("garbled-stderr", ["�� ⟨U+F8AB⟩ ⟨U+082C⟩ not found 1"], True),
    ],
)
def test_notebooks_as_people_save_them(export, no_system_fonts, caplog, case, pages, warns):
    assert export(case, exclude_input=True).texts == pages
    assert [message.partition(":")[0] for message in caplog.messages] == [f"{case}.ipynb, cell 1"] * warns


def test_the_title_and_authors_of_the_metadata(export):
    pdf = export("title-authors")
    assert pdf.text == "Problem set 3 Ann Example Body. 1"
    assert (pdf.document.metadata["Title"], pdf.document.metadata["Author"]) == ("Problem set 3", "Ann Example")


def test_pictures_in_a_table_shrink_to_stand_side_by_side(export):
    images = export("images-in-table").pages[0].images
    assert len(images) == 3
    assert images[0]["x1"] < images[1]["x0"] < images[1]["x1"] < images[2]["x0"] < images[2]["x1"] < 533


def test_a_bmp_is_a_picture(export):
    assert [image["srcsize"] for image in export("image-bmp").pages[0].images] == [(8, 8)]


def test_hundreds_of_long_warnings():
    document = pypdfium2.PdfDocument(TypstPDFExporter().from_filename(str(CASES / "many-warnings.ipynb"))[0])
    assert sum(page.get_textpage().get_text_bounded().count("a" * 118) for page in document) == 600


def test_a_latex_table_is_shown_as_its_source(export):
    assert r"\toprule&a\\\midrule0&1\\\bottomrule" in export("latex-tabular").glyphs


def test_collapsed_cells_stay_collapsed(make, export, pdf_of):
    cells = make.code("Result.", source="first()"), make.code("Noise.", source="second()"), make.markdown("Hint.")
    for cell, part in zip(cells, ["source", "outputs", "source"], strict=True):
        cell.metadata.jupyter = {f"{part}_hidden": True}
    note = "[Collapsed in the notebook.]"
    assert export(make.notebook(*cells)).text == f"Result. second() {note} {note} 1"
    assert pdf_of(*cells, with_code=True).text == "first() Result. second() Noise. Hint. 1"


def test_a_warning_counts_the_cells_that_nbconvert_removed(make, export, caplog):
    config = Config({"TagRemovePreprocessor": {"remove_cell_tags": ["drop"]}})
    pdf = export(make.notebook(make.code("Gone.", tags=["drop"]), "![](gone.png)"), config=config)
    assert "Gone." not in pdf.text
    assert caplog.messages == ["Notebook.ipynb, cell 2: cannot read the image gone.png"]


def test_a_malformed_notebook_is_an_exception_in_a_server(make, export):
    notebook = make.notebook("a", "b")
    notebook.cells[1].source = None
    with pytest.raises(ExportError, match="not a valid notebook: cell 2"):
        export(notebook)


def test_the_exporter_imports_nothing_from_helpers():
    for file in Path(mlhw.export.__file__).parent.rglob("*.py"):
        depth = len(file.relative_to(Path(mlhw.export.__file__).parent).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert getattr(node, "level", 0) <= depth, file
                assert not re.match(r"\w+ (helpers|mlhw)\b", ast.unparse(node)), file


@pytest.mark.slow
def test_nbconvert_beside_a_students_own_helpers_file(make, read_pdf, tmp_path):
    (tmp_path / "helpers.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    (folder := tmp_path / "my work").mkdir()
    (folder / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>', encoding="utf-8"
    )
    nbformat.write(make.notebook("![](dot.svg)", make.code("Result."), "![](gone.png)"), folder / "v1.2 a.ipynb")
    assert nbconvert(tmp_path, "--to", "html", "my work/v1.2 a.ipynb").returncode == 0

    (tmp_path / "cut.ipynb").write_text('{"cells": [', encoding="utf-8")
    done = nbconvert(tmp_path, "--to", "typstpdf", "--no-input", "my work/v1.2 a.ipynb", "cut.ipynb")
    pdf = read_pdf((folder / "v1.2 a.pdf").read_bytes())
    assert pdf.text == "Result. [Not printed: cannot read the image gone.png] 1"
    assert "WARNING | v1.2 a.ipynb, cell 3: cannot read" in done.stderr
    assert done.returncode == 1
    assert "Error: cut.ipynb is not a Jupyter notebook" in done.stderr
    assert "Traceback" not in done.stderr
