import openpyxl
import pytest

from mlhw.tables import load_table


@pytest.fixture
def save(tmp_path):
    def write(text, name="t.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def load(save):
    """Loads a text as a table whose label is y."""
    return lambda text, label="y", **options: load_table(save(text), label, **options)


@pytest.fixture
def column(load):
    """Loads cells as the second column of a table with semicolons."""

    def load_cells(cells, name="x"):
        return load(f"k;{name};y\n" + "".join(f"0;{cell};{i % 2}\n" for i, cell in enumerate(cells)))

    return load_cells


@pytest.fixture
def workbook(tmp_path):
    """Saves {sheet name: rows}, after an optional edit of the first sheet."""

    def write(sheets, edit=lambda sheet: None, name="t.xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        edit(book.worksheets[0])
        book.save(tmp_path / name)
        return tmp_path / name

    return write
