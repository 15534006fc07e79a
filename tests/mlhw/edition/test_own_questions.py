"""What a teacher's own cells become, and what never leaves their copy."""

import ast
import re
import tomllib

import nbformat
import pytest

from mlhw.course.editions import sections
from mlhw.edition.blanks import UNWRITTEN
from mlhw.edition.course import Course
from mlhw.edition.folder import exercise_files
from mlhw.scaffold import create_project
from mlhw.tasks import TASKS

FORMS = [[], ["--one-file"], ["--nbgrader"]]
MARGIN = ("|def margin(w):\n    return 2 * w", "source")
TESTS, HIDDEN = ("|assert margin(1) == 2", "tests"), ("|assert margin(4321) == 8642", "hidden-tests")
WIDTH = ("|def width(w):\n    return 3 * w", "source")
SCHEME = ("- **3 points.** `margin` passes its check.\n- **2 points.** Says why.", "marking")


@pytest.fixture
def untried(monkeypatch):
    """Trying the teacher's solution takes a kernel, and has a slow test of its own."""
    monkeypatch.setattr("mlhw.edition.folder.try_own_functions", lambda exercise: None)


@pytest.mark.parametrize("form", FORMS)
def test_an_answer_stays_behind_however_it_is_spelled(teacher, form):
    answers = ["> **Answer:** SECRET", "**Answer.** SECRET", "**Proof.** SECRET", "So SECRET.", "|print('SECRET')"]
    tagged = [("SECRET", "given", "solution"), ("SECRET", "source"), ("SECRET", "hidden-tests", "given")]
    teacher.ask(*answers, *tagged, ("Look.", "given"), ("|print('look')", "given"), ("Think.", "hints"))
    result = teacher.hand_out(*form)
    assert "SECRET" not in result.text and all(words in result.sources for words in ["Look.", "'look'", "Think."])
    listed = [line.split(":")[0].strip() for line in result.stdout.splitlines() if "SECRET" in line]
    assert listed == [f"01_own.ipynb, cell {number}" for number in range(4, 12)]


@pytest.mark.parametrize(
    "rest", ["\n\n> **Answer:** SECRET", "\n>\n> **Answer**: SECRET", "\nSECRET", "\n\nSECRET", " **Proof.** SECRET"]
)
def test_of_a_questions_cell_students_get_the_heading_and_the_box(teacher, rest):
    heading = teacher.cell(f"{teacher.ASKED} ![](attachment:a%20b.png){rest} ![](attachment:key.png)")
    heading.attachments = {"a b.png": {"image/png": "U0hPV04="}, "key.png": {"image/png": "SECRET"}}
    heading.metadata["note"] = "SECRET"
    teacher.ask(heading=heading)
    result = teacher.hand_out()
    assert "SECRET" not in result.text and "U0hPV04=" in result.text
    assert result.cells[heading.id].source == f"{teacher.ASKED} ![](attachment:a%20b.png) *(1 point)*"
    assert "cell 3: all but the question box" in result.stdout and "no marking scheme" in result.stderr


@pytest.mark.parametrize(
    "label",
    ["**Model answer.**", "**Sample solution:**", "**Answer (b).**", "_My answer_", "Model answer:", "### Solution"],
)
def test_another_label_of_an_answer_within_the_box_is_refused(teacher, label):
    teacher.ask(heading=f"{teacher.ASKED}\n>\n> {label} SECRET")
    assert "cell 3: students would get" in teacher.refusal()


def test_a_question_loses_its_comments_and_nothing_else(teacher):
    asked = f'{teacher.ASKED} Is $x_1$ a solution, or $x_2$? **Prove** your answer *fully*.\n> <img src="a.png">'
    teacher.ask(("Look.<!-- SECRET -->", "given"), heading=f"{asked} <!-- SECRET\n\nSECRET -->\n>")
    result = teacher.hand_out()
    assert "SECRET" not in result.text and f"{asked} *(1 point)*" in result.sources


def test_each_test_counts_for_the_function_that_it_uses(teacher):
    tests = "|w = 1\ngot = margin(w)\nassert got == 2\ngot = width(w)\ngot = int(got)\nassert got == 3"
    hidden = "|assert margin(-w) == -2; assert width(-w) == -3"
    teacher.ask(MARGIN, WIDTH, (tests, "tests"), (hidden, "hidden-tests"))
    stubs = Course(teacher.copy, "hw2").exercises["01_own.ipynb"].stubs
    assert {name: (stub.tests, stub.hidden) for name, stub in stubs.items()} == {
        "margin": ("w = 1\ngot = margin(w)\nassert got == 2", "assert margin(-w) == -2"),
        "width": ("w = 1\ngot = width(w)\ngot = int(got)\nassert got == 3", "assert width(-w) == -3"),
    }


def test_our_stubs_fit_a_small_window_and_keep_every_word():
    stubs = {name: stub for each in Course(None, None).exercises.values() for name, stub in each.stubs.items()}
    for name, task in TASKS.items():
        assert max(map(len, stubs[name].opening.splitlines())) <= 72
        assert stubs[name].opening.split('"""')[1].split() == task.description.split()


def test_the_box_may_have_a_cell_of_its_own_and_lines_that_begin_with_answer(teacher):
    teacher.ask(box := "> **Question:** Think.\n> Answer in words.", heading="## Margins (HW2-T7)")
    assert f"## Margins (HW2-T7)\n\n{box} *(1 point)*" in teacher.hand_out().sources


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["## More (T8)\n\n> **Question.** Why?"], "cell 4 holds a question or an answer, but its heading names no"),
        (["## Solution", "Two."], "cell 4 holds a question or an answer"),
        (["## Working", "> **Answer:** Two."], "cell 5 holds a question or an answer"),
        (["## More (HW2-T8)\n\nWhy?"], "cell 4: HW2-T8 needs a box"),
        (["## More (HW2-T7)\n\n> **Question.** Why?"], "HW2-T7 is set twice"),
        ([("|%%time\ndef margin(w):\n    return w", "source")], "cell 4 cannot become a stub, because it has `%%time`"),
        ([("|class Margin:\n    w = 2", "source")], "cell 4 cannot become a stub, because it has `class Margin:`"),
        ([("|margin = lambda w: 2 * w", "source")], "cell 4 cannot become a stub, because it has `margin = lambda"),
        ([("|def margin(w):\n    return w\nW = 2", "source")], "cell 4 cannot become a stub, because it has `W = 2`"),
        (["|margin = lambda w: w", ("|show_source(margin)", "source")], "no `def` in the notebook defines `margin`"),
        ([("|def maximise(f):\n    return f", "source")], "`maximise` is a task of ours"),
        ([TESTS, MARGIN], "cell 4 tests no function of yours"),
        ([MARGIN, ("|print(margin(1) == 2)", "tests")], "cell 5 must hold plain Python, with at least one `assert`"),
        ([MARGIN, ("|%%time\nassert margin(1)", "tests")], "cell 5 must hold plain Python"),
        ([MARGIN, ("|def test_it():\n    assert margin(1)", "tests")], "cell 5 defines `test_it` but never calls it"),
        ([MARGIN, TESTS, ("|class Test:\n    assert margin", "hidden-tests")], "cell 6 defines `Test` but never"),
        ([MARGIN, WIDTH, ("|m = margin(1)\nassert width(m)", "tests")], "cell 6 uses `margin` and `width` in one"),
        ([MARGIN, WIDTH, ("|for w in 1, 2:\n    assert margin(w)\n    assert width(w)", "tests")], "in one test"),
        ([MARGIN, TESTS, (HIDDEN[0], "hidden_tests")], "cell 6 is tagged `hidden_tests`. Write `hidden-tests`."),
        (["## Working", ("Two.", "Solutions")], "cell 5 is tagged `Solutions`. Write `solution`."),
        ([MARGIN, HIDDEN], "cell 5 needs a cell tagged `tests` too"),
        ([MARGIN, SCHEME], "gives points if `margin` passes its check, but it has none"),
        ([("Three points for the idea.", "marking")], "The marking scheme of HW2-T7 lists no criteria"),
    ],
)
def test_what_could_leak_or_be_misread_is_refused_by_name(teacher, cells, message):
    teacher.ask(*cells)
    assert message in teacher.refusal()


def test_cells_under_no_question_are_handed_out_and_listed(teacher):
    teacher.ask(
        "## Background",
        "Plain.",
        ("SECRET", "solution"),
        "|answer('SECRET')\nprint(1)",
        ("## Working", "solution"),
        "SECRET",
    )
    result = teacher.hand_out()
    assert "SECRET" not in result.text and "Plain." in result.sources and "print(1)" in result.sources
    assert "cell 5: Plain." in result.stdout.partition("so they were handed out")[2]


@pytest.mark.parametrize(
    ("opening", "body"),
    [
        (
            'def margin(W: Matrix, *, norm: bool = True) -> float:\n    r"""The least $\\gamma$.\n\n    Or 0.\n    """',
            "\n    # SECRET\n    return SECRET",
        ),
        ("@cache\ndef margin(\n    a, /, key=lambda x: x[1:], *rest, **named\n):", "  # SECRET\n    return SECRET"),
        ("def margin(w={'a': 1}):", " return SECRET"),
    ],
)
def test_a_stub_keeps_the_whole_signature_and_the_docstring(teacher, opening, body):
    imports = "from functools import cache\nfrom numpy import ndarray as Matrix\nfrom math import tau as SECRET\n"
    teacher.ask((f"|{imports}{opening}{body}", "source"))
    result = teacher.hand_out()
    assert result.cells["write-margin"].source == f"{opening}\n    {UNWRITTEN}" and "SECRET" not in result.text
    code = [cell.source for cell in result.cells.values() if {"experiment", "source"} & {*cell.metadata.tags}]
    exec("\n".join(code), {})


def test_an_import_that_is_given_or_named_in_a_docstring_is_kept(teacher):
    source = '|from math import dist, fsum\n\ndef margin(w):\n    """Use dist."""\n    return fsum(w)'
    teacher.ask(("|import statistics", "given"), (source, "source"))
    text = teacher.hand_out().sources
    assert "import statistics\n" in text and "from math import dist\n" in text


def test_a_shown_function_is_taken_out_of_the_cell_that_defines_it(teacher):
    teacher.ask(("|def margin(w):\n    return SECRET\n\nprint(1)", "given"), ("|show_source(margin)", "source"))
    result = teacher.hand_out()
    assert "SECRET" not in result.text and "print(1)" in result.sources and "It has no check" in result.sources


def test_a_function_with_tests_is_a_task_whose_hidden_tests_only_markers_get(teacher, untried):
    awkward = ('|assert margin("\\n") == """\n\n"""', "tests")
    teacher.ask(MARGIN, TESTS, awkward, HIDDEN, ("|print(margin(3))", "given"), SCHEME)
    for form in [*FORMS, ["--with-solutions"]]:
        result = teacher.hand_out(*form)
        assert (
            "4321" not in result.text and "print(my.margin(3))" in result.sources and "no points" not in result.stderr
        )
    course = Course(teacher.copy, "hw2")
    assert (course.task_points, course.marked_points["HW2-T7"]) == ({"margin": 3}, 2)
    assert course.sheets[0].tasks == ["margin"]
    files = exercise_files("hw2", solved=teacher.copy, one_file=True, hidden_tests=True)
    (check,) = (cell for each in files.values() for cell in each.cells if "check" in cell.metadata.tags)
    given = {each.arg: each.value.value.strip() for each in ast.parse(check.source).body[-1].value.keywords}
    assert given == {"task": "margin", "tests": f"{TESTS[0][1:]}\n{awkward[0][1:]}", "hidden": HIDDEN[0][1:]}


def test_points_that_no_check_awards_go_to_a_marker_with_a_warning(teacher, untried):
    teacher.ask(MARGIN, TESTS, ("- **3 points.** `gnb_mle` passes its check.", "marking"))
    said, course = teacher.hand_out().stderr, Course(teacher.copy, "hw2")
    assert "`gnb_mle` has no `source` cell" in said and "No criterion says that `margin` passes its check" in said
    assert (course.task_points, course.marked_points["HW2-T7"]) == ({"margin": 0}, 3)


@pytest.mark.slow
def test_the_teachers_own_solution_must_pass_with_only_what_students_get(teacher):
    helper = ("|from math import floor\n\ndef twice(w):\n    return floor(2 * w)", "solution")
    source = ("|def margin(w):\n    return twice(w) + linear_predict(np.eye(1), np.eye(1))[0]", "source")
    teacher.ask(helper, source, TESTS, HIDDEN)
    assert teacher.hand_out().exit_code == 0
    teacher.ask(helper, source, TESTS, ("|assert margin(2) == 5", "hidden-tests"))
    assert "assert margin(2) == 5" in teacher.refusal()
    teacher.ask(MARGIN, "|one = 1", ("|assert margin(one) == 2", "tests"))
    said = teacher.refusal()
    assert all(words in said for words in ["'one' is not defined", "into its `hidden-tests` cell", "`given` only if"])
    teacher.ask(MARGIN, ("|assert margin(1) is not None", "tests"))
    assert "`margin` passes its `tests` even if" in teacher.refusal()


def test_a_whole_copy_follows_its_edits(teacher, monkeypatch):
    create_project(teacher.copy)
    monkeypatch.chdir(teacher.copy)
    assert not teacher.command("exercises", teacher.folder / "before").stderr
    notebook = nbformat.read(path := teacher.copy / "notebooks/08_derivations.ipynb", 4)
    kept = [cell for section in sections(notebook) if "(HW2-W2b)" not in section[0].source for cell in section]
    added = [teacher.ASKED, "> **Answer.** SECRET", ("* 2 points: Says why.", "marking")]
    notebook.cells = [*kept, *map(teacher.cell, added)]
    nbformat.write(notebook, path)
    title = 'ML "310" & Co, $pring 2031'
    (teacher.copy / "report/settings.toml").write_text(f"title = '{title}'\npaper = 'a4'\nauthor = 'SECRET'")
    assert "add `--from .`" in teacher.command("exercises", teacher.folder / "ignored").stderr
    for form in reversed(FORMS):
        result = teacher.hand_out(*form)
        assert not re.search(r'HW2-W2b([)\]",]|</span>)', result.text)
        assert (
            "SECRET" not in result.text and "Fall 2015:" not in result.text and "How wide? *(2 points)*" in result.text
        )
        assert '# ML "310" \\& Co, <span>$</span>pring 2031\n' in result.sources
        assert [line.split(": ", 1)[1] for line in result.stdout.splitlines() if ", cell " in line] == [
            *(added[1], added[2][0])
        ]
    assert not result.stderr and f"[HW2-T7](08_derivations.ipynb#cell-id={notebook.cells[-3].id})" in result.sources
    start = nbformat.read(result.folder / "00_start_here.ipynb", 4)
    assert "HW2-T7" in start.cells[0].source and "HW2-T7" in (result.folder / "README.md").read_text("utf-8")
    assert (start.metadata.mlhw.title, start.metadata.mlhw.own_copy) == (title, True)
    settings = tomllib.loads((result.folder / "report/settings.toml").read_text("utf-8"))
    assert (settings["title"], settings["paper"], settings["author"]) == (title, "a4", "")


def test_a_copy_from_before_the_tag_given_is_sent_to_upgrade(teacher):
    create_project(teacher.copy)
    for path in (teacher.copy / "notebooks").glob("*.ipynb"):
        path.write_text(path.read_text("utf-8").replace('"given"', '"other"'), "utf-8")
    assert "`mlhw upgrade`" in teacher.refusal()
