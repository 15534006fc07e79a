"""Plain nbconvert, with none of our code, on each committed notebook."""

import io
import re
import shutil
from pathlib import Path

import nbformat
import pdfplumber
import pytest
from nbconvert import HTMLExporter, PDFExporter

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
pytestmark = pytest.mark.slow
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def shown_text(path):
    cells = nbformat.read(path, 4).cells
    outputs = [output.data.get("text/markdown", "") for cell in cells for output in cell.get("outputs", [])]
    return "\n".join([*(cell.source for cell in cells), *outputs])


def count_of(kind, text):
    return len(re.findall(rf"^\*\*{kind} \d", text, flags=re.MULTILINE))


def tables_in(path):
    """The numbered tables, and the small ones of the examples by hand, which are typed in Markdown cells."""
    typed = "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    return count_of("Table", shown_text(path)) + len(re.findall(r"^\|[-:| ]+\|$", typed, flags=re.MULTILINE))


def pictures_in(path):
    return count_of("Figure", shown_text(path)) + shown_text(path).count("*The sliders appear here.*")


@each_notebook
def test_html_without_input_has_every_table_and_figure_and_no_code(path):
    html, _ = HTMLExporter(exclude_input=True).from_filename(path)
    body = html.partition("<body")[2]
    assert "import" not in re.findall(r"\w+", body) and "application/vnd" not in body
    assert html.count("<table>") == tables_in(path)
    assert html.count('src="data:image/png') == pictures_in(path)


@each_notebook
@pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pandoc")), reason="needs xelatex and pandoc")
@pytest.mark.filterwarnings("ignore:You are using an unsupported version of pandoc")
def test_xelatex_sets_real_tables_and_loses_no_symbol(path):
    class Recording(PDFExporter):
        def run_latex(self, filename, **options):
            succeeded = super().run_latex(filename, **options)
            self.tex, self.latex_log = (Path(filename).with_suffix(s).read_bytes() for s in (".tex", ".log"))
            return succeeded

    exporter = Recording(latex_count=1)
    data, _ = exporter.from_filename(path)
    assert not re.findall(rb"Missing character.*|^! .*", exporter.latex_log, flags=re.MULTILINE)
    assert exporter.tex.count(rb"\begin{longtable}") == tables_in(path)
    assert exporter.tex.count(b".pdf}") == count_of("Figure", shown_text(path))
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        assert "What we learned" in "".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages[-2:])
