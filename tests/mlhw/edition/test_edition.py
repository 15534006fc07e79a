"""The exercise folder has everything that a student needs, and none of the answers."""

import ast
import builtins
import errno
import inspect
import re
import tomllib
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from helpers.bundled import bundled
from mlhw.checker.judge import check
from mlhw.cli import app
from mlhw.commands import exercises
from mlhw.course.editions import QUESTION, is_exercise, is_outdated, is_withheld, questions, sections, stands_alone
from mlhw.course.project import about_notebook
from mlhw.course.schemes import Scheme
from mlhw.course.supplied import Sheet, fingerprint, supplied_tags
from mlhw.course.teaching import Teaching
from mlhw.edition.blanks import PLACEHOLDER
from mlhw.edition.course import Course, solved_notebooks
from mlhw.edition.folder import START, create_exercises, exercise_files
from mlhw.edition.known import known_sheets, known_tags
from mlhw.export.cells import tags
from mlhw.export.source import read_notebook
from mlhw.tasks import OURS, TASKS
from mlhw.tasks.cells import SHORT_CELLS


def notebooks(folder):
    return [read_notebook(path) for path in sorted(folder.glob("*.ipynb"))]


def cells(sources):
    return [cell for source in sources for cell in source.notebook.cells]


def asked(*solved):
    parts = (section for notebook in solved for section in sections(notebook))
    return {found[1]: section for section in parts if (found := QUESTION.match(section[0].source))}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def ours():
    return solved_notebooks(bundled())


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
    assert all(2 <= len(each.criteria) <= 4 and "Usual mistakes" in each.text for each in schemes)
    assert sorted(name for each in schemes for name in each.task_points) == sorted(TASKS)
    course = Course(None, None)
    assert sum([*course.task_points.values(), *course.marked_points.values()]) == pytest.approx(190)
    assert not [*course.doubts(), *course.own_cells(handed_out=True), *course.own_cells(handed_out=False)]
    assert sorted(name for sheet in course.sheets for name in sheet.cells) == sorted(SHORT_CELLS)


def test_every_heading_of_our_teaching_notebooks_names_something(solved):
    files = Teaching(bundled("notebooks")).files
    headings = {cell.source[3:] for cell in cells(files) if cell.source.startswith("## ")}
    assert solved.keys() - {"HW2-R"} <= headings <= {*solved, *TASKS}


def test_nothing_is_given_away(folder, sources, ours):
    text = "\n".join([*(cell.source for cell in cells(sources)), *(p.read_text("utf-8") for p in folder.rglob("*.md"))])
    secret = [cell.source for cell in cells(ours) if is_withheld(cell) or "yours" in tags(cell)]
    sentences = {part.strip("> ") for source in secret for part in re.split(r"\n|(?<=\.) ", source)}
    prose = {part for part in sentences if len(re.findall(r"\b[a-z]{2,} [a-z]", part)) >= 5}
    assert len(prose) > 200
    assert [part for part in prose if part in text] == []
    for name in TASKS:
        function = ast.parse(inspect.getsource(OURS[name])).body[0]
        assert [line for each in function.body[1:] if (line := ast.unparse(each)) in text and len(line) > 25] == []
    assert not re.search(r"Going further|What we learned|show_source\(|answer\(|worked solution|Marking scheme", text)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells(sources))


def test_no_cell_needs_one_that_was_dropped_and_no_import_is_idle(sources, ours):
    text = "\n".join(cell.source for cell in cells(sources))
    calls = (
        call for cell in cells(sources) for call in re.findall(r'(?s)\b(figure|table)\(.*?"(\d\.\d+)"', cell.source)
    )
    numbered = {(kind.title(), number) for kind, number in calls}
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
        idle -= {"pd", "figure", "table", "plain_warnings"}
        assert not idle and imported.isdisjoint(TASKS), source.path.name


def test_links_seed_and_title_page_suit_the_folder(folder, sources):
    text = "\n".join(cell.source for cell in cells(sources))
    assert set(re.findall(r"\(([^()]+\.ipynb)\)", text)) == {f"../{START}", *(source.path.name for source in sources)}
    chosen = [cell.source for cell in cells(sources) if "parameters" in tags(cell)]
    assert all(source.startswith("seed = 7") and not re.search("lams|alphas|sigmas", source) for source in chosen)
    settings = tomllib.loads((folder / "report/settings.toml").read_text())
    assert (settings["author"], str(settings.get("assignment"))) == ("", folder.name)
    assert ("HW2-R" in (folder / "report/about.md").read_text("utf-8")) == (folder.name != "a1")
    steps, *others = read_notebook(folder / START).notebook.cells
    links = re.findall(r"\]\((.*?)\)", "\n".join(cell.source for cell in [steps, *others]))
    assert len(links) == len(sources) + 2 and all((folder / link).is_file() for link in links)
    assert f"def {re.search(r'my.borrow..(.*?).[)]', steps.source)[1]}(" in text and "solution(" not in steps.source
    assert [cell.source.split()[-1] for cell in others if cell.cell_type == "code"] == ["my.progress()", "my.hand_in()"]
    readme = (folder / "README.md").read_text("utf-8")
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert set(re.findall(r"(?m)^\| `(.*?)`", readme)) == files - {"README.md"}


def test_each_notebook_names_its_tasks_and_where_the_earlier_ones_are(sources):
    sheets, earlier = [Sheet(**sheet) for sheet in sources[0].notebook.metadata.mlhw.sheets], {}
    for source, sheet in zip(sources, sheets, strict=True):
        code = [cell for cell in source.notebook.cells if cell.cell_type == "code"]
        (call,) = (ast.parse(cell.source).body[-1].value for cell in code if "set-up" in tags(cell))
        assert [ast.literal_eval(each.value) for each in call.keywords] == [sheet.tasks, earlier]
        earlier |= dict.fromkeys(sheet.tasks, sheet.name)
        checked = [re.search('"(.*)"', cell.source)[1] for cell in code if "check" in tags(cell)]
        assert sorted(checked) == sorted([*sheet.tasks, *sheet.cells])
        drawing = {fingerprint(cell.source) for cell in code if re.search(r"(?m)^ *(figure|table)\(", cell.source)}
        assert drawing == sheet.exhibits.keys() and None not in supplied_tags(source.notebook)
        for cell in code:
            assert set(re.findall(r"\bmy\.(\w+)", cell.source)) <= {"start", *earlier}
            assert "my." not in cell.source or "set-up" in tags(cell) or cell.source.startswith("from mlhw import my\n")


@pytest.mark.parametrize("assignment", ["hw2", "a1"])
def test_one_file_has_no_links_that_colab_cannot_follow_and_is_known_without_its_metadata(assignment):
    (notebook,) = exercise_files(assignment, one_file=True).values()
    assert notebook == next(iter(exercise_files(assignment, one_file=True).values()))
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    assert not re.search(r"\]\((#|[^()]*\.ipynb)|(?m:^my\.hand_in)", "\n".join(cell.source for cell in notebook.cells))
    assert known_sheets(assignment, one_file=True) == [Sheet(**sheet) for sheet in notebook.metadata.mlhw.sheets]
    for each in [notebook, *notebook.cells]:
        each.metadata = nbformat.NotebookNode()
    assert is_exercise(notebook) and stands_alone(notebook) and not is_outdated(notebook)
    assert None not in supplied_tags(notebook, known_tags()) and not any(supplied_tags(notebook))


@pytest.mark.parametrize(("arguments", "alone"), [("globals()", False), ("globals(), tasks=[]", True)])
def test_an_exercise_of_an_earlier_format_is_known_as_one(arguments, alone):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(f"my = MyFunctions({arguments})")])
    assert is_exercise(notebook) and is_outdated(notebook) and stands_alone(notebook) == alone


def test_the_command_gives_the_lines_that_open_the_start_notebook(teacher, monkeypatch):
    teacher.ask()
    assert "pip install" not in (said := teacher.hand_out().stdout) and said.endswith(f"jupyter lab {START}\n")
    monkeypatch.setattr(exercises, "find_spec", lambda name: None)
    assert 'pip install "jupyterlab' in teacher.hand_out().stdout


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


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--one-file"], "needs --assignment"), (["--from", "nowhere"], "holds no solved notebooks")],
)
def test_a_request_that_cannot_work_is_refused(tmp_path, options, message):
    result = run("exercises", tmp_path / "new", *options)
    assert result.exit_code == 1 and message in result.stderr and not list(tmp_path.iterdir())
