import errno
import json
import os
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
import typst

from mlhw.export import ExportError
from mlhw.export.files import free_name, has_receipt, is_our_pdf, signed_pdf, with_receipt, write_atomically
from mlhw.export.source import read_notebook
from mlhw.export.writing import check_output


@pytest.fixture
def old(tmp_path):
    """A PDF and a notebook from an earlier run."""
    paths = tmp_path / "a.pdf", tmp_path / "a.ipynb"
    for path in paths:
        path.write_bytes(b"old")
    return paths


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_output_may_not_be_an_input_under_any_name(old, tmp_path):
    pdf, notebook = old
    (link := tmp_path / "link.pdf").symlink_to(notebook)
    (twin := tmp_path / "twin.pdf").hardlink_to(notebook)
    for output, source in [(link, notebook), (twin, notebook), (pdf, tmp_path / ".." / tmp_path.name / "a.pdf")]:
        with pytest.raises(ExportError, match="would replace the input"):
            check_output(output, [source])
    with pytest.raises(ExportError, match="which is not a PDF"):
        check_output(link)
    check_output(pdf, [notebook, tmp_path / "absent.md"])


def test_a_read_only_notebook_stops_every_write(old, tmp_path):
    old[1].chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*a\.ipynb"):
        write_atomically(dict.fromkeys(old, b"new"))
    assert contents(tmp_path) == {"a.pdf": b"old", "a.ipynb": b"old"}


def test_a_read_only_folder_is_named_before_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(PermissionError, match=r"folder .* is read-only") as caught:
        check_output(output := tmp_path / "new" / "a.pdf")
    assert caught.value.filename == str(output)


def test_a_full_disk_names_the_file_asked_for_and_changes_nothing(old, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space left") as caught:
        write_atomically(dict.fromkeys(old, b"new"))
    assert caught.value.filename == str(old[0])
    assert contents(tmp_path) == {"a.pdf": b"old", "a.ipynb": b"old"}


def test_a_pdf_that_a_viewer_has_locked_is_kept_under_a_free_name(old, tmp_path, monkeypatch):
    def refuse(path, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    for name, data in {"a-new.pdf": b"1", "a-new2.pdf": b"2"}.items():
        with pytest.raises(PermissionError, match=f"another program has it open.*{name}"):
            write_atomically(dict.fromkeys(old, data))
    assert contents(tmp_path) == {"a.pdf": b"old", "a.ipynb": b"old", "a-new.pdf": b"1", "a-new2.pdf": b"2"}


def notebook_with(**fields):
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []} | fields)


def cell_with(**fields):
    return {"cell_type": "markdown", "metadata": {}, "source": "a"} | fields


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        pytest.param("[" * 100_000, id="deep"),
        notebook_with()[:-5],
        notebook_with(nbformat=9),
        notebook_with(nbformat=3),
        notebook_with(nbformat_minor="x"),
        notebook_with(metadata=None),
        notebook_with(cells=None),
        notebook_with(cells=[1]),
        notebook_with(cells=[cell_with(source=None)]),
        notebook_with(cells=[cell_with(cell_type="code")]),
        notebook_with(cells=[cell_with(metadata={"tags": "a"})]),
        notebook_with(editor="other", cells=[cell_with(own=1), cell_with(source=3)]),
    ],
)
def test_a_malformed_notebook_gets_a_message(tmp_path, text):
    (path := tmp_path / "a.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(ExportError, match=r"a\.ipynb is not a (Jupyter|valid) notebook"):
        read_notebook(path)


@pytest.mark.parametrize("minor", [4, 5])
def test_extra_keys_and_missing_or_repeated_ids_do_no_harm(tmp_path, minor):
    cells = [cell_with(own=1), cell_with(id="x"), cell_with(id="x")]
    (path := tmp_path / "a.ipynb").write_text(notebook_with(nbformat_minor=minor, editor="e", cells=cells), "utf-8-sig")
    assert [cell.source for cell in read_notebook(path).notebook.cells] == ["a"] * 3


def test_a_free_name_passes_over_all_that_is_not_ours(tmp_path):
    path = tmp_path / "a.b.pdf"
    assert free_name(path, lambda _: False) == path
    path.touch()
    (tmp_path / "a.b-2.pdf").mkdir()
    (tmp_path / "a.b-3.pdf").symlink_to(tmp_path / "nowhere")
    assert free_name(path, lambda name: is_our_pdf(name, "a")).name == "a.b-4.pdf"
    assert free_name(path, has_receipt).name == "a.b-4.pdf"
    assert free_name(path, lambda _: True) == path


def test_a_pdf_is_ours_only_if_it_is_unchanged_and_from_the_same_source(tmp_path):
    plain, path = typst.compile(b"Hello"), tmp_path / "a.pdf"
    signed = signed_pdf(plain, "a.ipynb")
    path.write_bytes(signed)
    assert is_our_pdf(path, "a.ipynb")
    assert not is_our_pdf(path, "b.ipynb")
    with pdfplumber.open(path) as opened:
        assert opened.pages[0].extract_text() == "Hello"
    assert pypdfium2.PdfDocument(signed)[0].get_textpage().get_text_range() == "Hello"
    for other in [plain, signed + b"\n9 0 obj (a marker's note) endobj", signed.replace(b"Typst", b"Other"), b""]:
        path.write_bytes(other)
        assert not is_our_pdf(path, "a.ipynb")


def test_a_receipt_holds_until_the_file_is_edited(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(b"x\n1\n")
    assert not has_receipt(path)
    write_atomically(with_receipt(path, b"x\n1\n"))
    assert has_receipt(path)
    path.write_bytes(b"x\n2\n")
    assert not has_receipt(path)
