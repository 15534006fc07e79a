"""What users stored with a release opens whole, through `mlhw upgrade`."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pdfplumber
import pytest
from nbformat import v4

from mlhw.course.editions import questions
from mlhw.edition.course import Course
from mlhw.edition.folder import create_exercises
from mlhw.export.source import read_notebook
from mlhw.scaffold import create_project
from mlhw.upgrade.folder import upgrade
from mlhw.upgrade.releases import advice

pytestmark = pytest.mark.slow
LOGREG, PERCEPTRON = "03_logreg.ipynb", "02_perceptron.ipynb"


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new one"


@pytest.fixture
def course(course_file, monkeypatch):
    course_file("Cardiotocography.mat"), course_file("processedCardio.mat")
    monkeypatch.setenv("MLHW_DATA", str(course_file("a1spam.mat").resolve().parent))


def mlhw(folder, *arguments, status=0):
    """All that the command prints."""
    command = [sys.executable, "-c", "from mlhw.cli import app; app()", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text(x_tolerance=1.5) for page in pdf.pages).split())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder): nbformat.read(p, 4).cells if p.suffix == ".ipynb" else p.read_bytes() for p in files}


@contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook.cells
    nbformat.write(notebook, path)


def at(cells, sign):
    """The first cell with this tag, or else with this text."""
    tagged = [at for at, cell in enumerate(cells) if sign in cell.metadata.get("tags", [])]
    return next(iter(tagged or (at for at, cell in enumerate(cells) if sign in cell.source)))


def strip(folder):
    for path in folder.rglob("*.ipynb"):
        cells = [{**cell, "metadata": {}} for cell in nbformat.read(path, 4).cells]
        cells = [{key: value for key, value in cell.items() if key != "id"} for cell in cells]
        nbformat.write(nbformat.from_dict({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}), path)


def delete_question(cells, question):
    start = at(cells, f"({question})\n")
    if "\n## " in cells[start].source:  # format 1 has several in a cell
        cells[start].source = "## " + cells[start].source.partition("\n## ")[2]
    else:
        del cells[start : next(at for at, cell in enumerate(cells) if at > start and cell.source.startswith("## "))]


@pytest.mark.parametrize("is_stripped", [False, True])
@pytest.mark.parametrize(
    ("format", "kind", "options"),
    [
        *((format, "solved", None) for format in (1, 2, 3)),
        *((format, "hw2", {"assignment": "hw2", "seed": 7}) for format in (2, 3)),
        *((format, "graded", {"assignment": "hw2", "nbgrader": True}) for format in (2, 3)),
        (3, "both", {}),
        (3, "alone", {"assignment": "a1", "seed": 7, "one_file": True}),
    ],
)
def test_what_nobody_changed_becomes_todays_edition(format, kind, options, is_stripped, stored, new, tmp_path):
    old, fresh = stored(format, kind), tmp_path / "fresh"
    create_project(fresh) if options is None else create_exercises(fresh, **options)
    if is_stripped:
        strip(old)
    before = contents(old)
    assert upgrade(old, new) == ["00_start_here.ipynb was not there, so it is blank."] * (
        (format, kind) == (2, "graded")
    )
    assert contents(new) == contents(fresh) and contents(old) == before
    for folder, is_old in (old, True), (new, False):
        assert bool(advice([read_notebook(path) for path in folder.rglob("*.ipynb")])) == is_old


@pytest.mark.parametrize("is_stripped", [False, True])
@pytest.mark.parametrize(("format", "kind"), [(2, "hw2"), (3, "both"), (3, "alone")])
def test_all_that_a_student_typed_is_under_its_question(format, kind, is_stripped, stored, new):
    old, typed = stored(format, kind), {}
    for path in old.rglob("*.ipynb"):
        with editing(path) as cells:
            for cell in cells:
                question = (questions(v4.new_notebook(cells=cells[: cells.index(cell) + 1])) or [""])[-1]
                if role := {"source", "yours", "answer"} & {*cell.metadata.tags} or (not cell.source and {None}):
                    typed[work := f"work_{len(typed)}_"] = (*role, "" if role == {"source"} else question)
                    cell.source += f"\n{work}"
    if is_stripped:
        strip(old)
    assert upgrade(old, new) == []
    found = []
    for path in new.rglob("*.ipynb"):
        question = ""
        for cell in nbformat.read(path, 4).cells:
            question = (questions(v4.new_notebook(cells=[cell])) or [question])[-1]
            role = next(iter(cell.metadata.tags), None)
            found += [
                (work, (role, "" if role == "source" else question)) for work in re.findall(r"work_\d+_", cell.source)
            ]
    assert sorted(found) == sorted(typed.items())


def test_a_careless_students_finished_folder_passes_and_is_handed_in(stored, old_python, new, course):
    old = stored(3, "both")
    old_python("release/tests/mlhw/exercises/finish.py", old, "")
    for path in old.rglob("*.ipynb"):
        with editing(path) as cells:
            for cell in cells:
                cell.source = cell.source.replace("*Write your answer here.*", "My own words.")
    with editing(old / "notebooks" / LOGREG) as cells:
        cells[at(cells, "MyFunctions")].source += "\nimport math"
        cells[at(cells, "experiment")].source += "\nfrom helpers.forwarded import forward\nimport operator"
        cells[at(cells, 'check(task="logreg_nll")')].source += "\nprint(math.pi, operator.add)"
        stub = cells[at(cells, "def logreg_accuracies")]
        cells.insert(cells.index(stub) + 2, v4.new_code_cell(stub.source))
        stub.source = "def logreg_accuracies(X, y, X_test, y_test, lams):\n    return 0"
        del cells[at(cells, "figure(")]
    (old / "notebooks" / PERCEPTRON).rename(old / "notebooks" / "Copy of mine.ipynb")
    (old / "report" / "settings.toml").write_text('author = "A student"\n')
    about = old / "report" / "about.md"
    about.write_text(about.read_text("utf-8").replace("*Write your answer here.*", "All by myself."), "utf-8")

    assert "mlhw upgrade" in mlhw(old, "check", status=1) + mlhw(old, "report", "--assignment", "hw2", status=1)
    printed = mlhw(old.parent, "upgrade", old.name, new.name)
    assert "helpers.forwarded.forward. CHANGELOG.md" in printed and "It was called Copy of mine.ipynb" in printed
    assert "Warning" not in mlhw(new, "check")
    mlhw(new, "report", "--assignment", "hw2", "-o", "mine.pdf")
    text = text_of(new / "mine.pdf")
    assert text.count("My own words.") == 13 and "All by myself." in text and "A student" in text
    assert re.search(r"\(HW2-T3\) Question\..*?Figure 3\.\d+\. ", text) and "Hint 1" not in text


def test_the_eleven_functions_of_format_2_pass(stored, new):
    """That release's folder, finished, is among the tests of the next."""
    from mlhw.checker.judge import check

    old = stored(3, "release/tests/release/v2/exercises")
    upgrade(old, new)
    namespace, passed = {}, []
    exec("import numpy as np", namespace)
    for cell in (cell for path in sorted(new.glob("notebooks/*.ipynb")) for cell in nbformat.read(path, 4).cells):
        if "source" in cell.metadata.tags and "NotImplementedError" not in cell.source:
            exec(cell.source, namespace)
            passed.append(check(namespace[cell.metadata.mlhw.task]).passed)
    assert passed == [True] * 11
    assert len(set(re.findall(r"My answer to [\w.-]+", str(contents(new))))) == 38
    assert (new / "report/settings.toml").read_bytes() == (old / "report/settings.toml").read_bytes()


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_teachers_edits_stay_in_force(format, stored, new):
    old = stored(format, "solved")
    with editing(old / "notebooks" / "08_derivations.ipynb") as cells:
        delete_question(cells, "HW2-W2b")
        heading = cells[at(cells, "(HW2-W1)\n")]
        heading.source = heading.source.replace("**Question.**", "**Question.** In my words:")
        added = ["## Margins (HW2-W9)\n\n> **Question.** What is one?", "> **Answer.** A secret."]
        function = v4.new_code_cell("def margin(w):\n    return w", metadata={"tags": ["solution"]})
        cells[at(cells, "(HW2-W2c)\n") : 0] = [*map(v4.new_markdown_cell, added), function]
    (old / "notebooks" / "04_gnb.ipynb").unlink()
    (note,) = (each for each in upgrade(old, new) if "is yours" in each)
    assert "def margin" in note and "retag it `source`" in note
    course, ours = Course(new, "hw2"), Course(None, "hw2")
    expected = [each.replace("HW2-W2b", "HW2-W9") for each in ours.schemes if each != "HW2-T4"]
    assert list(course.schemes) == expected
    assert all(course.schemes[each] == ours.schemes[each] for each in expected if each != "HW2-W9")
    handed_out = str(course.exercises["08_derivations.ipynb"].cells)
    assert "In my words:" in handed_out and "A secret." not in handed_out


def test_an_edited_marking_scheme_hint_prompt_or_tag_stays_in_force(stored, new, tmp_path):
    old = stored(3, "solved")
    with editing(old / "notebooks" / LOGREG) as cells:
        scheme = cells[at(cells, "Marking scheme")]
        scheme.source = "<details><summary>Marking scheme</summary>\n\n- **40 points.** Neat.\n\n</details>"
        cells[at(cells, "hints")].source += "\n\nAsk me."
        cells[at(cells, "yours")].metadata.mlhw.prompt = "Take three values."
        cells[0].metadata["tags"] = ["solution"]
    with editing(old / "notebooks" / PERCEPTRON) as cells:
        bonus = v4.new_markdown_cell("- **2 points.** A bonus.", metadata={"tags": ["marking"]})
        cells.insert(at(cells, "Marking scheme"), bonus)
    upgrade(old, new)
    upgrade(new, again := tmp_path / "again")
    for course in Course(new, "hw2"), Course(again, "hw2"):
        assert course.schemes["HW2-T3"].points == 40
        assert course.schemes["HW2-T2"].points == Course(None, "hw2").schemes["HW2-T2"].points + 2
        handed_out = str(course.exercises[LOGREG].cells)
        assert "Ask me." in handed_out and "Take three values." in handed_out and "# 3. " not in handed_out
    assert "Neat." in (new / "notebooks" / "teaching" / LOGREG).read_text("utf-8")


def test_an_upgraded_solved_copy_builds_with_its_settings_and_its_own_data(stored, new, course_file, monkeypatch):
    old = stored(2, "solved")
    for path in old.glob("notebooks/0[13-578]*"):
        path.unlink()
    with editing(old / "notebooks" / PERCEPTRON) as cells:
        cells[at(cells, "parameters")].source = "seed = 3\npoints = 60"
        cells[at(cells, "answer")].source += "\nprint(set_by_a_cell_that_is_gone)"
        cells.insert(at(cells, "answer"), v4.new_code_cell('print(f"I chose {points} points.")'))
    (old / "report" / "settings.toml").write_text('title = "My own title"\n')
    (old / "report" / "about.md").write_text("# About this report\n\nI changed two settings.\n")
    (old / "data").mkdir()
    for name in "Cardiotocography.mat", "processedCardio.mat":
        shutil.copy(course_file(name), old / "data")
    monkeypatch.delenv("MLHW_DATA", raising=False)

    assert "mlhw upgrade" in mlhw(old, "report", status=1)
    assert "is kept as a comment" in " ".join(upgrade(old, new))
    assert "# print(set_by_a_cell_that_is_gone)" in (new / "notebooks" / PERCEPTRON).read_text("utf-8")
    mlhw(new, "report")
    text = text_of(new / "report" / "report.pdf")
    for kept in "My own title", "I chose 60 points.", "I changed two settings.", "HW2-T6":
        assert kept in text


@pytest.mark.parametrize("format", [1, 3])
def test_an_old_solved_copy_still_prints_its_stored_outputs(format, stored):
    old = stored(format, "solved")
    mlhw(old, "report", "--no-execute", "notebooks/06_cardio.ipynb", "-o", "old.pdf")
    assert "63.4%" in text_of(old / "old.pdf")


@pytest.mark.parametrize("change", ["reworded", "deleted", "a setting"])
def test_exercises_from_a_teachers_copy_need_that_copy(change, stored, old_python, new, tmp_path):
    solved, old = stored(3, "solved"), tmp_path / "handed out"
    with editing(solved / "notebooks" / "08_derivations.ipynb") as cells:
        if change == "deleted":
            delete_question(cells, "HW2-W2b")
        else:
            cells[at(cells, "(HW2-W1)\n" if change == "reworded" else "parameters")].source += "\nmy_own = 1"
    old_python("-c", "from mlhw.cli import app; app()", "exercises", old, "--assignment", "hw2", "--from", solved)
    with pytest.raises(ValueError, match="teacher's own copy"):
        upgrade(old, new)
    with pytest.raises(ValueError, match="Upgrade it first"):
        upgrade(old, new, solved)
    upgrade(solved, tmp_path / "today")
    (old / "README.md").unlink()  # it lists the teacher's questions, so it would be kept as the student's
    assert upgrade(old, new, tmp_path / "today") == []
    create_exercises(tmp_path / "fresh", "hw2", 0, solved=tmp_path / "today")
    assert contents(new) == contents(tmp_path / "fresh")


@pytest.mark.parametrize("is_stripped", [False, True])
@pytest.mark.parametrize("format", [2, 3])
def test_a_students_copy_from_nbgrader_gains_no_solutions(format, is_stripped, stored, released, new, tmp_path):
    old, mine = stored(format, "graded"), "def logreg_nll(W, X, y, lam):\n    ### BEGIN SOLUTION\n    return 1"
    create_exercises(fresh := tmp_path / "fresh", "hw2", nbgrader=True)
    for path in [*old.iterdir(), *fresh.iterdir()]:
        nbformat.write(released(nbformat.read(path, 4)), path)
        if path.name == LOGREG:
            with editing(path) as cells:
                cells[at(cells, "def logreg_nll")].source = mine
    if is_stripped:
        strip(old)
    upgrade(old, new)
    upgrade(new, tmp_path / "again")

    def as_graded(folder):
        cells = (cell for _, cells in sorted(contents(folder).items()) for cell in cells)
        return [(cell.source.split(), cell.metadata.get("nbgrader", {}).get("grade_id")) for cell in cells]

    assert as_graded(new) == as_graded(fresh) == as_graded(tmp_path / "again")


def test_an_instructors_points_and_tests_stay_in_nbgraders_source(stored, released, new):
    old = stored(3, "graded")
    with editing(old / LOGREG) as cells:
        check = cells[at(cells, 'check(task="logreg_nll")')]
        check.metadata.nbgrader.points = 77
        check.source += "\nassert 2 > 1"
        cells[at(cells, "(HW2-T3)")].metadata.nbgrader.points = 55
    upgrade(old, new)
    cells = released(nbformat.read(new / LOGREG, 4)).cells
    assert cells[at(cells, "assert 2 > 1")].metadata.nbgrader.points == 77
    assert cells[at(cells, "question")].metadata.nbgrader.points == 55


@pytest.mark.parametrize("calls_it", [False, True])
def test_solutions_come_along_only_for_a_learner_whose_cells_show_them(calls_it, stored, new):
    old = stored(3, "hw2")
    with editing(old / "notebooks" / LOGREG) as cells:
        cells += [v4.new_code_cell('solution("HW2-T3")')] * calls_it
    upgrade(old, new)
    assert (new / "notebooks" / "solutions.json").exists() == calls_it
