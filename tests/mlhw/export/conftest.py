import base64
import io
from functools import cached_property

import pdfplumber
import pytest
import typst
from matplotlib.figure import Figure
from nbformat import v4

from mlhw.export.document import notebook_pdf
from mlhw.export.source import Source

LEFT, RIGHT, BOTTOM = 79.2, 532.8, 730.8


class Pdf:
    """The text and the positions in a PDF."""

    def __init__(self, data):
        self.document = pdfplumber.open(io.BytesIO(data))
        self.pages = self.document.pages

    @cached_property
    def texts(self):
        return [" ".join(page.extract_text(x_tolerance=1.5).split()) for page in self.pages]

    @property
    def text(self):
        return " ".join(self.texts)

    @property
    def chars(self):
        return [char for page in self.pages for char in page.chars]

    @property
    def glyphs(self):
        """The characters in the order drawn, without spaces."""
        return "".join("".join(char["text"] for char in self.chars).split())

    def char(self, text):
        return next(char for char in self.chars if char["text"] == text)

    @cached_property
    def words(self):
        """The last occurrence of each word."""
        return {
            word["text"]: word | {"page": page.page_number}
            for page in self.pages
            for word in page.extract_words(x_tolerance=1.5)
        }

    def word(self, text):
        return self.words[text]

    @property
    def links(self):
        return [note for page in self.pages for note in page.annots]

    def within_margins(self):
        # Punctuation may hang a little into the margin.
        return all(
            char["x0"] > LEFT - 1 and char["x1"] < RIGHT + 4 and (char["top"] < BOTTOM or char["text"].isdigit())
            for char in self.chars
            if char["text"].strip()
        )


class Cells:
    """Makes stored cells and outputs, so that most tests need no kernel."""

    markdown = staticmethod(v4.new_markdown_cell)

    @staticmethod
    def code(*outputs, source="hidden_code()", tags=()):
        outputs = [Cells.output({"text/markdown": item}) if isinstance(item, str) else item for item in outputs]
        return v4.new_code_cell(source, outputs=outputs, execution_count=1, metadata={"tags": list(tags)})

    @staticmethod
    def output(data, **metadata):
        return v4.new_output("display_data", data, metadata=metadata)

    @staticmethod
    def image(kind="png", size=(2, 1), text=""):
        figure, file = Figure(figsize=size), io.BytesIO()
        figure.text(0.1, 0.5, text, size=9)
        figure.savefig(file, format=kind)
        return base64.b64encode(file.getvalue()).decode()

    @staticmethod
    def notebook(*cells):
        return v4.new_notebook(cells=[v4.new_markdown_cell(c) if isinstance(c, str) else c for c in cells])


@pytest.fixture(scope="session")
def make():
    return Cells


@pytest.fixture(scope="session")
def read_pdf():
    return Pdf


@pytest.fixture
def pdf_of(tmp_path):
    def typeset(*cells, with_code=False, **options):
        return Pdf(notebook_pdf(Source(Cells.notebook(*cells), tmp_path / "work.ipynb"), with_code, **options))

    return typeset


@pytest.fixture
def no_system_fonts(monkeypatch):
    fonts = typst.Fonts
    monkeypatch.setattr(typst, "Fonts", lambda include_system_fonts, **rest: fonts(False, **rest))
