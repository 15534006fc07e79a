"""The exercise folder has everything that a student needs, and none of the answers."""

import ast
import builtins
import errno
import inspect
import re
import tomllib
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from typer.testing import CliRunner

import helpers
from helpers.bundled import bundled
from mlhw import check, solution
from mlhw.cli import app
from mlhw.commands import exercises
from mlhw.course.editions import QUESTION, questions, sections, with_settings
from mlhw.course.project import about_notebook
from mlhw.course.schemes import CRITERION, Scheme
from mlhw.edition.blanks import PLACEHOLDER, UNWRITTEN
from mlhw.edition.folder import create_exercises
from mlhw.export.cells import tags
from mlhw.export.source import read_notebook
from mlhw.kernel import solutions
from mlhw.kernel.student import Experiment
from mlhw.kernel.work import Work
from mlhw.scaffold import create_project
from mlhw.tasks import TASKS


def notebooks(folder):
    return [read_notebook(path) for path in sorted(folder.glob("*.ipynb"))]


def cells(sources):
    return [cell for source in sources for cell in source.notebook.cells]


def text_of(folder):
    return "\n".join(cell.source for cell in cells(notebooks(folder)))


def asked(*solved):
    parts = (section for notebook in solved for section in sections(notebook))
    return {found[1]: section for section in parts if (found := QUESTION.match(section[0].source))}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def ours():
    return notebooks(bundled("notebooks"))


@pytest.fixture(scope="module")
def solved(ours):
    return asked(*(source.notebook for source in ours), about_notebook(bundled("report", "about.md"), None))


@pytest.fixture(scope="module", params=[None, "hw2", "a1"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises") / str(request.param)
    create_exercises(folder, request.param, seed=7)
    return folder


@pytest.fixture(scope="module")
def sources(folder):
    return notebooks(folder / "notebooks")


def test_every_question_has_points_hints_and_a_blank_and_every_task_a_stub(folder, sources, ours, solved):
    prefix = {"None": "", "hw2": "HW2", "a1": "A1"}[folder.name]
    wanted = [question for source in ours for question in questions(source.notebook) if question.startswith(prefix)]
    found = asked(*(source.notebook for source in sources))
    assert list(found) == wanted
    for question, (heading, hints, *others) in found.items():
        assert f"*({Scheme.of(solved[question]).points:g} point" in heading.source
        assert tags(hints) == ["hints"] and re.findall("<summary>(.*)</summary>", hints.source) == ["Hint 1", "Hint 2"]
        assert sum(PLACEHOLDER in cell.source for cell in others) == 1
    stubs = {}
    exec("\n".join(cell.source for cell in cells(sources) if "source" in tags(cell)), stubs)
    tasks = [name for sheet in sources[0].notebook.metadata.mlhw.sheets for name in sheet.tasks]
    assert sorted(tasks) == sorted(name for name, task in TASKS.items() if task.question in wanted)
    assert not any(check(stubs[name]).written for name in tasks)


def test_the_points_add_up_as_the_handout_says_and_every_check_earns_some(solved):
    def total(prefix):
        return sum(Scheme.of(section).points for question, section in solved.items() if question.startswith(prefix))

    assert [total("A1-1"), total("A1-2"), total("A1-3"), total("HW2")] == [15, 15, 60, 100]
    schemes = [Scheme.of(section) for section in solved.values()]
    assert all(2 <= len(CRITERION.findall(each.text)) <= 4 and "Usual mistakes" in each.text for each in schemes)
    assert sorted(name for each in schemes for name in each.task_points) == sorted(TASKS)


def test_nothing_is_given_away(folder, sources, ours):
    text = "\n".join([*(cell.source for cell in cells(sources)), *(p.read_text("utf-8") for p in folder.rglob("*.md"))])
    hidden = {"answer", "solution", "summary", "extra", "marking", "yours"}
    secret = [cell.source for cell in cells(ours) if hidden & set(tags(cell))]
    sentences = {part.strip("> ") for source in secret for part in re.split(r"\n|(?<=\.) ", source)}
    prose = {part for part in sentences if len(re.findall(r"\b[a-z]{2,} [a-z]", part)) >= 5}
    assert len(prose) > 200
    assert [part for part in prose if part in text] == []
    for name in TASKS:
        function = ast.parse(inspect.getsource(getattr(helpers, name))).body[0]
        assert [line for each in function.body[1:] if (line := ast.unparse(each)) in text and len(line) > 25] == []
    assert not re.search(r"Going further|What we learned|show_source\(|answer\(|worked solution|Marking scheme", text)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells(sources))


def test_no_cell_needs_one_that_was_dropped_and_no_import_is_idle(sources, ours):
    text = "\n".join(cell.source for cell in cells(sources))
    numbered = {(kind.title(), number) for kind, number in re.findall(r'(?s)\b(figure|table)\(.*?"(\d\.\d+)"', text)}
    assert set(re.findall(r"(Figure|Table) (\d\.\d+)", text)) <= numbered
    chosen = {name for cell in cells(ours) for name in cell.metadata.get("mlhw", {}).get("sets", [])}
    for source in sources:
        nbformat.validate(source.notebook)
        nodes = [
            n for cell in source.notebook.cells if cell.cell_type == "code" for n in ast.walk(ast.parse(cell.source))
        ]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        imported = {(node.asname or node.name) for node in nodes if isinstance(node, ast.alias)}
        bound = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {
            n.arg for n in nodes if isinstance(n, ast.arg)
        }
        bound |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        assert {node.id for node in names} <= {*bound, *imported, *chosen, *vars(builtins)}, source.path.name
        offered = " ".join(cell.source for cell in source.notebook.cells if {"prompt", "source"} & set(tags(cell)))
        idle = imported - {node.id for node in names} - set(re.findall(r"\w+", offered)) - {"np", "check", "solution"}
        assert not idle and imported.isdisjoint(TASKS), source.path.name


def test_links_seed_and_title_page_suit_the_folder(folder, sources):
    text = "\n".join(cell.source for cell in cells(sources))
    assert set(re.findall(r"\(([^()]+\.ipynb)\)", text)) == {source.path.name for source in sources}
    chosen = [cell.source for cell in cells(sources) if "parameters" in tags(cell)]
    assert all(source.startswith("seed = 7") and not re.search("lams|alphas|sigmas", source) for source in chosen)
    settings = tomllib.loads((folder / "report/settings.toml").read_text())
    assert (settings["author"], str(settings.get("assignment"))) == ("", folder.name)
    assert ("HW2-R" in (folder / "report/about.md").read_text("utf-8")) == (folder.name != "a1")
    readme = (folder / "README.md").read_text("utf-8")
    assert all(words in readme for words in ["pip install", "jupyter lab\n", "solution(", "my.borrow("])
    examples = re.findall(r'`(?:my\.borrow\("|solution\("|my\.)([\w-]+)', readme)
    assert len(examples) == 3 and all(example in text for example in examples)


def test_without_jupyterlab_the_command_gives_the_line_that_installs_it(tmp_path, monkeypatch, small_course):
    assert "pip install" not in run("exercises", tmp_path / "a", "--from", small_course).stdout
    monkeypatch.setattr(exercises, "find_spec", lambda name: None)
    assert 'pip install "jupyterlab' in run("exercises", tmp_path / "b", "--from", small_course).stdout


def test_work_is_never_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    result = run("exercises", tmp_path)
    assert result.exit_code == 1 and "README.md already exists" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("command", ["exercises", "init"])
def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch, command):
    write, room = Path.write_bytes, iter(range(3))

    def fill_up(path, contents):
        write(path, contents[:10])
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    result = run(command, tmp_path / "new" / "folder")
    assert result.exit_code == 1 and re.search(r"new.folder.*: No space left", result.stderr)
    assert list(tmp_path.iterdir()) == []


def test_a_teachers_edits_carry_through(tmp_path, monkeypatch):
    create_project(tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    assert "--from" not in run("exercises", tmp_path / "before").stderr
    notebook = with_settings(nbformat.read(path := Path("notebooks/01_synthetic_data.ipynb"), 4), seed=5)
    kept = [cell for section in sections(notebook) if "HW2-T1b" not in section[0].source for cell in section]
    kept[next(at for at, cell in enumerate(kept) if "HW2-T1a)" in cell.source)].source += " Be quick."
    scheme = (
        "<details><summary>Marking scheme</summary>\n\n- **1.5 points.** Doubles.\n- **1 point.** Halves.\n\n</details>"
    )
    notebook.cells = [
        *kept,
        new_markdown_cell("## Doubling (HW2-T9)\n\n> **Question.** Double it.\n\n> **Answer.** Secret."),
        new_code_cell('def double(x):\n    """Twice x."""\n    return 2 * x\n\n\nprint(double(1))'),
        new_code_cell("show_source(double)", metadata={"tags": ["source"]}),
        new_code_cell("def halve(x, by=2):\n    return x / by", metadata={"tags": ["solution"]}),
        new_markdown_cell(scheme, metadata={"tags": ["marking"]}),
    ]
    for cell in notebook.cells[-4:-1]:
        cell.execution_count = 1
    nbformat.write(notebook, path)
    run("exercises", tmp_path / "zero", "--from", ".", "--seed", 0)
    assert "seed = 5" not in text_of(tmp_path / "zero/notebooks")
    assert "add `--from .`" in run("exercises", tmp_path / "ignored").stderr
    for form, options in {"notebooks": [], ".": ["--nbgrader"]}.items():
        assert not run("exercises", tmp_path / f"to{form}", "--from", ".", "--assignment", "hw2", *options).stderr
        text = text_of(tmp_path / f"to{form}" / form)
        assert all(
            words in text for words in ["Be quick.", "Double it. *(2.5 points)*", "seed = 5", "print(double(1))"]
        )
        assert "def double(x):" in text and "Twice x." in text and "def halve(x, by=2):" in text
        assert "HW2-T1b" not in text and "def noisy_labels" not in text and 'task="double"' not in text
        assert [words in text for words in ["Secret", "2 * x", "x / by", "Halves"]] == [bool(options)] * 4
    assert f"def halve(x, by=2):\n    {UNWRITTEN}" in text_of(tmp_path / "tonotebooks/notebooks")


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--one-file"], "needs --assignment"), (["--from", "nowhere"], "holds no solved notebooks")],
)
def test_a_request_that_cannot_work_is_refused(tmp_path, options, message):
    result = run("exercises", tmp_path / "new", *options)
    assert result.exit_code == 1 and message in result.stderr and not list(tmp_path.iterdir())


def test_an_experiment_hands_over_copies_and_hides_what_is_printed(monkeypatch, capsys):
    def vandal(W, X):
        print("chatter")
        X[:] = 0
        return [1.0, 0.0]

    monkeypatch.setattr(Work, "active", SimpleNamespace(require=lambda name: vandal))
    result = Experiment("linear_predict")(np.eye(2), X := np.eye(2))
    assert (result.tolist(), result.dtype.kind, X.sum(), capsys.readouterr().out) == ([1, 0], "i", 2, "")


def test_solution_shows_one_questions_answer_and_scheme(monkeypatch, solved):
    shown = []
    monkeypatch.setattr(solutions, "display", lambda data, raw, metadata: shown.append((data, metadata)))
    for question in "HW2-W2a", "a1-3.1b", "HW2-R":
        shown.clear()
        solution(question)
        text = "\n".join(data.get("text/markdown", "") for data, _ in shown)
        assert text.count("**Answer.**") == text.count("**Question.**") == text.count("Usual mistakes") == 1
        assert "Hint 1" not in text and all(metadata["mlhw"] == {"screen": True} for _, metadata in shown)
    with pytest.raises(ValueError, match="The IDs are in the headings: HW2-T1a"):
        solution("W9")
