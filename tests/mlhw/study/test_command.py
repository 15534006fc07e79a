import nbformat
import numpy as np
import pandas as pd
import pdfplumber
import pytest
from nbclient import NotebookClient
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app
from mlhw.export import ExportError, run_notebook
from mlhw.study.terms import UNFINISHED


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
    result = study(bundled("data", "yeast.csv"), "--label", "site", "--predict", "new.csv")
    assert pd.read_csv("new-predictions.csv")["predicted site"].isin(["MIT", "NUC", "CYT"]).sum() == 5
    assert result.exit_code == 0 and "Majority class" in result.output and "'protein' (identifier)" in result.output
    text = text_of("yeast-study.pdf")
    assert "1,484 labelled rows with 8 features" in text and "Left out (identifier): protein" in text
    assert "Warning" not in text and "Table 5." in text


@pytest.mark.slow
def test_the_cardio_workbook(study, course_file):
    result = study(course_file("CTG.xls"), "--sheet", "raw data", "--label", "class", "--drop", "b,e", "-o", "out.pdf")
    assert (
        result.exit_code == 0 and "'SUSP'" in result.output and "--drop" in result.output and "`" not in result.output
    )
    text = text_of("out.pdf")
    assert "2,126 labelled rows" in text and "(dropped on request): b and e" in text
    assert "read off A, B, C, D, E, AD, DE, LD, FS and SUSP" in text and "NSP can be read off the label" in text


@pytest.mark.slow
def test_names_stay_text(study, tmp_path):
    rng, classes = np.random.default_rng(0), ["$a^$", "#read(1)", "<b>|`", "None"]
    y = np.repeat(range(4), 20)
    columns = {r"\frac{*x*}_@y": y + rng.normal(size=80), "a,b": y, "'''\U000e0100": rng.normal(size=80)}
    pd.DataFrame(columns | {'y"{0}': np.array(classes)[y]}).to_csv("it's $5 & #1.csv", index=False)
    result = study("it's $5 & #1.csv", "--label", 'y"{0}', "--drop", "a,b", "-o", "out.pdf")
    assert result.exit_code == 0, result.output
    text = text_of("out.pdf")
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
def test_the_notebook_refuses_in_one_line_and_in_its_own_terms(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1.5,u\n2.5,v\nabout 3,u\n")
    notebook, shown = nbformat.read(bundled("notebooks", "extras", "your_data.ipynb"), 4), []
    notebook.cells[2].source += '\npath, label = "t.csv", "y"'
    with pytest.raises(ExportError):
        run_notebook(notebook, tmp_path / "your_data.ipynb", on_output=shown.append)
    (line,) = shown[-1].traceback
    assert line.startswith("Error: t.csv: Column 'x', row 4") and line.endswith("with drop = [...].")


@pytest.mark.slow
def test_no_cell_carries_on_with_the_last_run_after_a_misspelt_label(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{i}.5,{i // 10}\n" for i in range(20)))
    notebook = nbformat.read(bundled("notebooks", "extras", "your_data.ipynb"), 4)
    notebook.cells[2].source += '\npath, label = "t.csv", "y"'
    again = [nbformat.v4.new_code_cell(cell.source) for cell in notebook.cells[3:] if cell.cell_type == "code"]
    notebook.cells += [nbformat.v4.new_code_cell('label = "why"'), *again]
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    _imports, reading, *rest = ([output.get("evalue") for output in cell.outputs] for cell in again)
    assert "There is no column 'why'" in reading[0]
    assert rest == [[UNFINISHED]] * len(rest)
