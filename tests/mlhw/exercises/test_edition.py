"""The exercise folder has everything that a student needs, and none of the answers."""

import ast
import builtins
import inspect
import re
import tomllib

import nbformat
import pytest
from typer.testing import CliRunner

import helpers
from helpers.bundled import bundled
from mlhw import check
from mlhw.cli import app
from mlhw.exercises.definitions import read_definitions
from mlhw.exercises.folder import create_exercises
from mlhw.exercises.names import MY, bound, free
from mlhw.exercises.progress import unfinished
from mlhw.exercises.tasks import TASKS
from mlhw.export.cells import tags
from mlhw.export.settings import Settings
from mlhw.export.source import read_notebook
from mlhw.report.editions import questions


def notebooks(folder):
    return [read_notebook(path) for path in sorted(folder.glob("*.ipynb"))]


def cells(sources):
    return [cell for source in sources for cell in source.notebook.cells]


@pytest.fixture(scope="module")
def ours():
    return notebooks(bundled("notebooks"))


@pytest.fixture(scope="module", params=[None, "hw2", "a1"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises") / str(request.param)
    create_exercises(folder, request.param, seed=7)
    return folder


@pytest.fixture(scope="module")
def sources(folder):
    return notebooks(folder / "notebooks")


def test_every_question_has_a_blank_and_every_task_a_stub(folder, sources, ours):
    prefix = {"None": "", "hw2": "HW2", "a1": "A1"}[folder.name]
    asked = [question for source in ours for question in questions(source.notebook) if question.startswith(prefix)]
    (reminder,) = unfinished(sources, Settings(author="A"))
    assert reminder.startswith(f"Still to be written: {', '.join(asked)}. Replace")
    found = [read_definitions(source.path) for source in sources]
    verdicts = {task: check(each.load(task)) for each in found for task in each.tasks}
    assert list(verdicts) == [name for name, task in TASKS.items() if task.question in asked]
    assert not any(verdict.written for verdict in verdicts.values())


def test_nothing_is_given_away(folder, sources, ours):
    text = "\n".join([*(cell.source for cell in cells(sources)), *(p.read_text("utf-8") for p in folder.rglob("*.md"))])
    secret = [cell.source for cell in cells(ours) if {"answer", "solution", "summary", "extra"} & set(tags(cell))]
    sentences = {part.strip("> ") for source in secret for part in re.split(r"\n|(?<=\.) ", source)}
    prose = {part for part in sentences if len(re.findall(r"\b[a-z]{2,} [a-z]", part)) >= 5}
    assert len(prose) > 200
    assert [part for part in prose if part in text] == []
    for name in TASKS:
        function = ast.parse(inspect.getsource(getattr(helpers, name))).body[0]
        assert [line for each in function.body[1:] if (line := ast.unparse(each)) in text and len(line) > 25] == []
    assert not re.search(r"Going further|What we learned|show_source\(|answer\(|worked solution", text)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells(sources))


def test_no_cell_needs_one_that_was_dropped(sources):
    text = "\n".join(cell.source for cell in cells(sources))
    numbered = {(kind.title(), number) for kind, number in re.findall(r'(?s)\b(figure|table)\(.*?"(\d\.\d+)"', text)}
    assert set(re.findall(r"(Figure|Table) (\d\.\d+)", text)) <= numbered
    for source in sources:
        nbformat.validate(source.notebook)
        code = [cell.source for cell in source.notebook.cells if cell.cell_type == "code"]
        statements = [statement for each in code for statement in ast.parse(each).body]
        defined = [name for statement in statements for name in bound(statement)]
        assert set().union(*map(free, statements)) <= {*defined, *vars(builtins)}, source.path.name
        assert all(defined.count(name) <= 1 for name in (MY, "check", *TASKS)), source.path.name


def test_links_seed_and_title_page_suit_the_folder(folder, sources):
    text = "\n".join(cell.source for cell in cells(sources))
    assert set(re.findall(r"\(([^()]+\.ipynb)\)", text)) == {source.path.name for source in sources}
    assert all(cell.source.startswith("seed = 7") for cell in cells(sources) if "parameters" in tags(cell))
    settings = tomllib.loads((folder / "report/settings.toml").read_text())
    assert (settings["author"], str(settings.get("assignment"))) == ("", folder.name)
    assert ("HW2-R" in (folder / "report/about.md").read_text()) == (folder.name != "a1")


def test_work_is_never_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    result = CliRunner().invoke(app, ["exercises", str(tmp_path)])
    assert result.exit_code == 1
    assert "README.md already exists" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_instructors_version_holds_solutions_that_pass(tmp_path):
    found = [read_definitions(path) for path in create_exercises(tmp_path, nbgrader=True)]
    assert {task: check(each.load(task)).passed for each in found for task in each.tasks} == dict.fromkeys(TASKS, True)
