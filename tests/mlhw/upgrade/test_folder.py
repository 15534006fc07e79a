"""Upgrading what is in today's format: corrections, lost cells and files, and what is refused."""

import shutil
from contextlib import contextmanager

import nbformat
import pytest
from nbformat import v4
from typer.testing import CliRunner

from mlhw.cli import app
from mlhw.edition.folder import create_exercises
from mlhw.scaffold import create_project
from mlhw.upgrade.folder import upgrade

PROOFS, LOGREG = "notebooks/08_derivations.ipynb", "notebooks/03_logreg.ipynb"
MARGINS = "## Margins (HW2-T7)\n\n> **Question.** Is it {}?"
STUB = 'def margin(w):\n    """The {} margin."""\n    return 1'


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    create_exercises(folder := tmp_path_factory.mktemp("blank"), "hw2", seed=7)
    return folder


@pytest.fixture
def old(blank, tmp_path):
    return shutil.copytree(blank, tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new"


@contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook.cells
    nbformat.write(notebook, path)


def cell(cells, name):
    return next(each for each in cells if name in (each.id, *each.metadata.get("tags", [])))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_lost_cells_and_files_come_back_and_other_files_come_along(old, new, blank):
    with editing(old / LOGREG) as cells:
        del cells[3:]
    (old / PROOFS).unlink()
    (old / "notebooks" / "__pycache__").mkdir()
    own = {"notebooks/mine.py": b"x = 1", "data/a1spam.mat": b"\xff", "report/settings.toml": b'author = "A student"'}
    own |= {"notebooks/scratch.ipynb": nbformat.writes(v4.new_notebook()).encode(), ".git/HEAD": b"ref"}
    for name, text in own.items():
        (old / name).parent.mkdir(exist_ok=True)
        (old / name).write_bytes(text)
    before = contents(old)
    assert upgrade(old, new) == ["08_derivations.ipynb was not there, so it is blank."]
    assert contents(new) == contents(blank) | own and contents(old) == before
    assert not (new / "notebooks" / "__pycache__").exists()


def test_both_copies_of_a_notebook_are_upgraded_and_listed(old, new):
    shutil.copy(old / LOGREG, copy := old / "notebooks" / "03_logreg-Copy1.ipynb")
    with editing(copy) as cells:
        cell(cells, "answer").source = "In the copy."
    assert ["several copies" in note for note in upgrade(old, new)] == [True, True]
    assert contents(new) == contents(old)


def test_a_linked_folder_of_notebooks_is_not_written_through(old, new, tmp_path):
    (old / "notebooks").rename(real := tmp_path / "real")
    (old / "notebooks").symlink_to(real)
    (real / "03_logreg.ipynb").unlink()
    upgrade(old, new)
    assert (new / LOGREG).exists() and not (real / "03_logreg.ipynb").exists()


def test_a_one_file_notebook_keeps_its_name_its_work_and_its_solutions(new, tmp_path):
    (path,) = create_exercises(tmp_path / "old", "hw2", one_file=True, with_solutions=True)
    path = path.rename(path.with_name("Copy of hw2.ipynb"))
    with editing(path) as cells:
        cell(cells, "names").source = "**Name:** A student"
    upgrade(path, new), upgrade(path, tmp_path / "mine.ipynb")
    assert path.read_bytes() == (new / path.name).read_bytes() == (tmp_path / "mine.ipynb").read_bytes()


@pytest.mark.parametrize("kind", ["solved copy", "exercises"])
def test_a_teachers_correction_reaches_a_student_who_has_begun(kind, new, tmp_path):
    solved, old = tmp_path / "solved", tmp_path / "old"
    create_project(solved)
    for path in solved.glob("notebooks/0[1-7]*"):
        path.unlink()
    with editing(solved / PROOFS) as cells:
        cells += [
            v4.new_markdown_cell(MARGINS.format("wdie"), id="margins"),
            v4.new_markdown_cell("> **Answer.** Hush."),
        ]
        cells.append(v4.new_code_cell(STUB.format("largest"), id="margin", metadata={"tags": ["source"]}))
    create_exercises(old, "hw2", solved=solved)
    with editing(old / PROOFS) as cells:
        for name in "answer-HW2-T7", "answer-HW2-W2b", "write-margin":
            cell(cells, name).source = f"'Mine, in {name}.'"
    with editing(solved / PROOFS) as cells:
        cell(cells, "margins").source, cell(cells, "margin").source = MARGINS.format("wide"), STUB.format("narrowest")
        start, end = (next(at for at, c in enumerate(cells) if f"(HW2-W2{part})\n" in c.source) for part in "bc")
        del cells[start:end]
    create_exercises(tmp_path / "exercises", "hw2", solved=solved)

    with pytest.raises(ValueError, match="--from"):
        upgrade(old, new)
    notes = " ".join(upgrade(old, new, solved if kind == "solved copy" else tmp_path / "exercises"))
    assert "HW2-W2b is no longer set" in notes and "has a new description" in notes
    text = "\n".join(each.source for each in nbformat.read(new / PROOFS, 4).cells)
    assert "wdie" not in text and "Hush" not in text and "(HW2-W2b)" not in text
    order = [
        "Kept from HW2-W2b",
        "in answer-HW2-W2b",
        "(HW2-W2c)",
        "wide?",
        "narrowest",
        "in write-margin",
        "in answer-HW2-T7",
    ]
    assert sorted(order, key=text.index) == order


def test_a_solved_copy_keeps_its_edits_and_loses_only_stale_outputs(new, tmp_path):
    create_project(old := tmp_path / "old")
    with editing(old / LOGREG) as cells:
        cell(cells, "parameters").source += "\nseed = 5"
    with editing(old / "notebooks/teaching/03_logreg.ipynb") as cells:
        cell(cells, "marking").source += " More."
        cells.remove(cell(cells, "hints"))
    with editing(old / PROOFS) as cells:
        cells.append(v4.new_markdown_cell(MARGINS.format("wide")))
    (old / "notebooks/04_gnb.ipynb").rename(old / "notebooks/09_last.ipynb")
    assert upgrade(old, new) == []
    assert [name for name, text in contents(new).items() if text != contents(old)[name]] == [LOGREG]
    assert contents(new).keys() == contents(old).keys()
    assert b"seed = 5" in contents(new)[LOGREG] and b"output_type" not in contents(new)[LOGREG]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("old old", "already exists"),
        ("old old/new", "lies inside"),
        ("old nowhere/new", "no folder nowhere"),
        ("nothing new", "nothing: No such file"),
        ("old/report new", "holds no notebooks"),
        ("old/notebooks new", "folder above"),
        (f"old/{LOGREG} new", "Name the folder"),
        ("old new --from nothing", "nothing: No such file"),
        ("broken new", "x.ipynb is not a Jupyter notebook"),
        ("other new", "nothing to upgrade"),
        ("other new --from old", "--from is for exercises"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, cause, old, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"broken": "{", "other": nbformat.writes(v4.new_notebook())}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "x.ipynb").write_text(text)
    before = sorted(tmp_path.rglob("*"))
    done = CliRunner().invoke(app, ["upgrade", *arguments.split()])
    assert done.exit_code == 1 and cause in done.output
    assert sorted(tmp_path.rglob("*")) == before


def test_a_failure_while_copying_leaves_nothing(old, new, tmp_path, monkeypatch):
    def full(*arguments, **options):
        raise OSError("No space left")

    (old / "photo.png").touch()
    monkeypatch.setattr(shutil, "copy2", full)
    with pytest.raises(OSError, match="No space"):
        upgrade(old, new)
    assert list(tmp_path.iterdir()) == [old]
