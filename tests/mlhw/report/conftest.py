from pathlib import Path

import pytest
from nbformat import v4

from mlhw.export.source import Source


@pytest.fixture
def notebook():
    """Makes a notebook. Text is a Markdown cell, a list is a code cell's outputs, and a tuple adds tags to either."""

    def cell(content, *tags):
        if isinstance(content, str):
            return v4.new_markdown_cell(content, metadata={"tags": list(tags)})
        data = [item if isinstance(item, dict) else {"text/markdown": item} for item in content]
        outputs = [v4.new_output("display_data", item) for item in data]
        return v4.new_code_cell("show()", outputs=outputs, execution_count=1, metadata={"tags": list(tags)})

    def make(*contents, name="a.ipynb"):
        cells = [cell(*content) if isinstance(content, tuple) else cell(content) for content in contents]
        return Source(v4.new_notebook(cells=cells), Path(name))

    return make


@pytest.fixture
def texts():
    """Lists all the Markdown of some notebooks, typed or computed."""

    def of(cell):
        if cell.cell_type == "markdown":
            return [cell.source.strip()]
        return [output.data.get("text/markdown", "a picture") for output in cell.outputs]

    return lambda sources: [text for source in sources for cell in source.notebook.cells for text in of(cell)]
