from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pdfplumber
import pytest
from nbclient import NotebookClient
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app
from mlhw.export.files import signed_pdf


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["study", *map(str, arguments)])


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


@pytest.mark.slow
def test_the_readme_example(study):
    pd.read_csv(bundled("data", "yeast.csv")).iloc[:5, -2::-1].to_csv("new.csv", index=False)
    for name in "yeast-study.pdf", "new-predictions.csv":
        Path(name).write_text("mine")
    result = study(bundled("data", "yeast.csv"), "--label", "site", "--predict", "new.csv")
    for name in "yeast-study.pdf", "new-predictions.csv":
        assert Path(name).read_text() == "mine" and f"{name} is not as a study" in result.output
    assert pd.read_csv("new-predictions-2.csv")["predicted site"].isin(["MIT", "NUC", "CYT"]).sum() == 5
    assert result.exit_code == 0 and "Majority class" in result.output and "'protein' (identifier)" in result.output
    text = text_of("yeast-study-2.pdf")
    assert "1,484 labelled rows with 8 features" in text and "Left out (identifier): protein" in text
    assert "Warning" not in text and "Table 5." in text


@pytest.mark.slow
def test_the_cardio_workbook(study, course_file):
    result = study(course_file("CTG.xls"), "--sheet", "raw data", "--label", "class", "--drop", "b,e", "-o", "out.pdf")
    assert (
        result.exit_code == 0 and "'SUSP'" in result.output and "--keep" in result.output and "`" not in result.output
    )
    text = text_of("out.pdf")
    assert "2,126 labelled rows" in text and "(dropped on request): b and e" in text
    assert "(indicator of a class): A, B, C, D, E, AD, DE, LD, FS and SUSP" in text
    assert "NSP can be read off the label" in text


@pytest.mark.slow
def test_names_stay_text(study, tmp_path):
    rng, classes = np.random.default_rng(0), ["$a^$", "#read(1)", "<b>|`", "None"]
    y = np.repeat(range(4), 20)
    columns = {r"\frac{*x*}_@y": y + rng.normal(size=80), "a,b": y, "again": y, "'''\U000e0100": rng.normal(size=80)}
    pd.DataFrame(columns | {'y"{0}': np.array(classes)[y]}).to_csv("it's $5 & #1.csv", index=False)
    last = Path("it's $5 & #1-study.pdf")  # This run also shows that our own last output is replaced.
    name = "it's $5 & #1.csv"
    last.write_bytes(signed_pdf(b"%PDF startxref", f"study of {Path(name).resolve()}"))
    result = study(name, "--label", 'y"{0}', "--drop", "a,b", "--keep", "again", "--encoding", "utf-8")
    assert result.exit_code == 0, result.output
    text = text_of(last)
    assert "read off again" in text
    assert "shown by its Unicode number" in text
    for name in [*classes, r"\frac{*x*}_@y", "'''<U+E0100>", "it's $5 & #1.csv", 'y"{0}', "request): a,b"]:
        assert name in text


@pytest.mark.slow
def test_a_refusal_is_one_line_and_keeps_the_last_pdf(study, tmp_path):
    (last := tmp_path / "yeast-study.pdf").write_bytes(b"last good")
    result = study(bundled("data", "yeast.csv"), "--label", "sight")
    assert result.exit_code == 1 and result.stderr.count("\n") == 1 and "'nuc', 'site'" in result.stderr
    assert last.read_bytes() == b"last good"


@pytest.mark.parametrize("arguments", ["d.pdf", "t.csv --test d.pdf", "t.csv --predict d.pdf"])
def test_the_output_never_replaces_an_input(study, tmp_path, arguments):
    (table := tmp_path / "d.pdf").write_text("x,y\n1,u\n")
    result = study(*arguments.split(), "--label", "y", "-o", "d.pdf")
    assert "would replace the input" in result.stderr and table.read_text() == "x,y\n1,u\n"


@pytest.mark.slow
def test_a_bad_setting_gives_one_line_in_the_notebook_s_terms_and_nothing_of_the_last_run(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{i}.5,{i // 10}\n" for i in range(20)))
    (tmp_path / "bad.csv").write_text("x,y\n1.5,u\n2.5,v\nabout 3,u\n")
    notebook = nbformat.read(bundled("notebooks", "extras", "your_data.ipynb"), 4)
    notebook.cells[2].source += '\npath, label = "t.csv", "y"'
    again = [nbformat.v4.new_code_cell(cell.source) for cell in notebook.cells[3:] if cell.cell_type == "code"]
    first_run = len(notebook.cells)
    notebook.cells += [nbformat.v4.new_code_cell('path = "bad.csv"'), *again]
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    kinds = {output.output_type for cell in notebook.cells[:first_run] for output in cell.get("outputs", [])}
    assert "display_data" in kinds and "error" not in kinds
    (error,) = (output for cell in again for output in cell.outputs)
    (line,) = error.traceback
    assert line.startswith("Error: bad.csv: Column 'x', row 4") and line.endswith("with drop = [...].")
