import numpy as np
import pandas as pd
import pdfplumber
import pytest
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.cli import app


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["study", *map(str, arguments)])


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


def test_the_readme_example(study):
    result = study(bundled("data", "yeast.csv"), "--label", "site")
    assert result.exit_code == 0 and "Majority class" in result.output and "'protein' (identifier)" in result.output
    text = text_of("yeast-study.pdf")
    assert "1,484 labelled rows with 8 features" in text and "Left out (identifier): protein" in text
    assert "Warning" not in text and "Table 5." in text


def test_the_cardio_workbook(study, course_file):
    result = study(course_file("CTG.xls"), "--sheet", "raw data", "--label", "class", "--drop", "b,e", "-o", "out.pdf")
    assert result.exit_code == 0 and "'SUSP'" in result.output and "`" not in result.output
    text = text_of("out.pdf")
    assert "2,126 labelled rows" in text and "(dropped on request): b and e" in text
    assert "read off A, B, C, D, E, AD, DE, LD, FS and SUSP" in text and "NSP can be read off the label" in text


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


def test_a_refusal_is_one_line_and_keeps_the_last_pdf(study, tmp_path):
    (last := tmp_path / "yeast-study.pdf").write_bytes(b"last good")
    result = study(bundled("data", "yeast.csv"), "--label", "sight")
    assert result.exit_code == 1 and result.stderr.count("\n") == 1 and "'nuc', 'site'" in result.stderr
    assert last.read_bytes() == b"last good"
