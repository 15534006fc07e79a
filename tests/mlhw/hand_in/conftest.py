import re
import runpy
from pathlib import Path

import nbformat
import pdfplumber
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from typer.testing import CliRunner

from mlhw.cli import app
from mlhw.edition.folder import create_exercises
from mlhw.export.execute import run_notebook

FINISH = runpy.run_path(str(Path(__file__).parents[2] / "finish.py"))


@pytest.fixture(scope="session")
def right():
    return FINISH["row_loops"]()


def text(source, *tags, **metadata):
    return new_markdown_cell(source, metadata={"tags": list(tags), **metadata})


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def asked(title, question, *cells):
    heading = text(f"## {title} ({question})\n\n> **Question.** Say something of {title.lower()}.", "question")
    return [heading, *cells, text("> **Answer.** Ours.", "answer")]


@pytest.fixture
def small_course(tmp_path):
    """A solved project with the shape of ours, whose notebooks run in no time."""
    opening = [code("seed = 0", "parameters"), code("from helpers.notebook import figure, say, show_source")]
    predict = 'say(f"Class {linear_predict(np.eye(2), np.array([[1.0, 2]]))[0]} wins.")'
    train = "prior, means = gnb_estimate(np.array([[0.0], [1], [5]]), np.array([0, 0, 1]), 0)"
    picture = "from matplotlib.figure import Figure\nfigure(Figure((1, 1)), '{}', 'A picture of {}.')"
    lams = {"prompt": "Choose them.", "sets": ["alphas", "sigmas"]}
    notebooks = {
        "01_synthetic_data": [
            text("# 1. Data"),
            *opening,
            text("## Lines\n\nOur lesson on lines."),
            code(picture.format("1.1", "lines")),
            code("show_source(linear_predict)", "source"),
            *asked("Data", "HW2-T1a", code(predict, "given"), code(picture.format("1.2", "data"), "given")),
        ],
        "04_gnb": [
            text("# 4. Bayes"),
            *opening,
            code("show_source(gnb_estimate, gnb_predict)", "source"),
            *asked(
                "Grid",
                "HW2-T4",
                code("alphas, sigmas = [0, 1], [1, 2]", "yours", mlhw=lams),
                code('say(f"Tried {alphas}.")', "given"),
                *(code(each, "given") for each in [train, 'say(f"Means {means.tolist()}.")', predict]),
            ),
        ],
        "08_derivations": [
            text("# 8. Proofs"),
            *opening,
            *asked("Loss", "HW2-W2a"),
            text("## Background\n\nDensities.", "a1"),
            *asked("Uniforms", "A1-1b", code("show_source(bayes_error_uniform)", "source")),
            *asked("Sketch", "A1-1e"),
        ],
    }
    (tmp_path / "solved/notebooks").mkdir(parents=True)
    for name, cells in notebooks.items():
        nbformat.write(new_notebook(cells=cells), tmp_path / f"solved/notebooks/{name}.ipynb")
    return tmp_path / "solved"


class Student:
    """Works in a folder of exercises. A notebook is named by the beginning of its file's name."""

    def __init__(self, folder):
        self.folder = folder

    def path(self, name):
        return next(self.folder.rglob(f"{name}*.ipynb"))

    def edit(self, name, change):
        notebook = nbformat.read(self.path(name), 4)
        change(notebook)
        for number, cell in enumerate(notebook.cells):
            cell.id = f"c{number}" if any(cell.id == other.id for other in notebook.cells[:number]) else cell.id
        nbformat.write(notebook, self.path(name))

    def type_over(self, name, old, *sources):
        """Replaces the text of the first cell that holds `old`. More texts become copies of that cell."""

        def change(notebook):
            at = next(at for at, cell in enumerate(notebook.cells) if old in cell.source)
            notebook.cells[at : at + 1] = [nbformat.from_dict({**notebook.cells[at], "source": s}) for s in sources]

        self.edit(name, change)

    def append(self, name, *sources):
        self.edit(name, lambda notebook: notebook.cells.extend(map(new_code_cell, sources)))

    def finish(self, functions=None, solved=None):
        FINISH["finish"](self.folder, functions, solved)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def run(self, name, allow_errors=False):
        """All that the notebook shows after Run All, in a real kernel."""
        notebook = nbformat.read(self.path(name), 4)
        for cell in notebook.cells if allow_errors else []:
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "raises-exception"]
        return self.shown(*run_notebook(notebook, self.path(name), timeout=300).cells)

    @staticmethod
    def shown(*cells):
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        forms = [{"text/plain": o.get("text") or o.get("ename", ""), **o.get("data", {})} for o in outputs]
        return " ".join(" ".join(form.get("text/markdown", form["text/plain"]) for form in forms).split())

    def command(self, *arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        result.said = " ".join(result.output.split())
        return result

    def hand_in(self, *options, status=0):
        """The command's result, with the PDF's text as `pdf`."""
        result = self.command("report", *options)
        assert result.exit_code == status, result.output
        with pdfplumber.open(re.search(r"Wrote (.+\.pdf)", result.stdout)[1]) as pdf:
            result.pdf = " ".join(" ".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages).split())
            blue = (each for page in pdf.pages for each in page.chars if each["non_stroking_color"][-1] > 0.6)
            result.blue = "".join(each["text"] for each in blue)
        return result


@pytest.fixture
def begin(tmp_path, monkeypatch):
    """Makes a folder of exercises, goes into it, and returns its student."""

    def make(*arguments, **options):
        create_exercises(tmp_path / "my work", *arguments, **options)
        monkeypatch.chdir(tmp_path / "my work")
        return Student(tmp_path / "my work")

    return make


@pytest.fixture
def student(begin, small_course):
    """All the programming is done, and no answer is written."""
    student = begin(solved=small_course)
    student.finish(solved=small_course)
    return student


@pytest.fixture(scope="session")
def student_in():
    return Student
