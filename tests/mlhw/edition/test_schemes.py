"""Reading a marking scheme, and finding it and the hints in `notebooks/teaching`."""

import pytest
from nbformat.v4 import new_output

from mlhw.course.schemes import Scheme
from mlhw.course.teaching import Teaching
from mlhw.edition.course import solved_notebooks
from mlhw.export.source import read_notebook
from mlhw.report.key import answer_key

SOURCE = ("|def margin(w):\n    return w", "source")


def scheme(points):
    return (f"- **{points} points.** Says why.", "marking")


@pytest.mark.parametrize(
    "item",
    [
        *("- **3 points.** Why.", "* **3 points.** Why.", "+ **3 points:** Why.", "- **3 points**: Why."),
        *("1. **3 Points** Why.", "2) 3 pts - why", "- __3 marks__ Why.", "  - *3 points.* Why.", "- (3 points) Why."),
        *("- [3pt] Why.", "- Why (3 points)", "- Why. **(3 points)**", "- Why: 3 points.", "- Why – 3 marks"),
        *("- **3,0 points.** Why.", "- Says why,\n  at length (3 points).", "- **3 points.** Half (1.5 points)"),
        *("- 3 points for saying why.", "- 100 points are plotted (3 marks)"),
        "- **3 points.** Both:\n  - **2 points.** This.\n  - **1 point.** That.",
        "In all:\n\n- **3 points.** Why.\n\n**Usual mistakes.**\n\n- No units (1 point)\n- Guessing",
        "- 3 points: why\n\nCommon mistakes:\n\n- No base case (-1 point)",
        "- **2.5 points.** Why.\n* **.5 points.** How.\n\nAlso:\n\n1. **0 points.** Style.",
    ],
)
def test_points_are_read_from_any_ordinary_list(item):
    assert Scheme(item).points == 3


@pytest.mark.parametrize(
    "text",
    [
        *("Three points for saying why.", "- Says why.", "- **3 points.** Why.\n* **Two points.** How."),
        *("- **1/2 point.** Why.", "- **1-2 points.** Why.", "- Plots 100 points", "- Says why (-1 point)"),
        *("- **3 points.** Why.\n\n**2 points.** How.", "- **2 points each.** Why and how."),
    ],
)
def test_points_are_never_guessed(text):
    with pytest.raises(ValueError, match="The marking scheme of HW2-T7"):
        _ = Scheme(text, "HW2-T7").points


@pytest.mark.parametrize("total", ["Total: 5 points", "**Total: 5 points**", "**5 points.** In all.", "Sum (5 pts)"])
def test_a_total_is_no_criterion(total):
    with pytest.raises(ValueError, match="lists a total"):
        _ = Scheme(f"- 3 points: total variation\n- 2 points: the sum\n- {total}").points


def test_a_criterion_is_automatic_if_it_says_only_that_functions_pass():
    items = ["**3 points.** `f` and `g(x)` pass their tests.", "`f` passes the check (1 point)", "2 pts `h`"]
    items += ["1 point: explains why `f` passes the test on negatives", "1 point if `k` passes its check"]
    assert Scheme("- " + "\n- ".join(items)).task_points == {"f": 2.5, "g": 1.5, "k": 1}


@pytest.mark.parametrize(
    "words", ["f passes its check", "`f` passes the hidden tests", "`f` passes its check, and is vectorised"]
)
def test_a_criterion_that_is_nearly_automatic_is_refused(words):
    with pytest.raises(ValueError, match="who awards"):
        _ = Scheme(f"- **3 points.** {words}.").task_points


def test_hints_and_schemes_go_to_their_question_or_function(teacher):
    teacher.ask(("Look.", "given"), SOURCE)
    own = ["# Notes", "## `margin`", ("Loop.", "hints"), ("## Margins (HW2-T7)\n\nThink.", "hints"), scheme(4), ""]
    teacher.write("teaching/01_own", *own, "## HW2-T3", ("Left from a question of ours.", "hints"))
    result = teacher.hand_out()
    places = [result.sources.index(words) for words in ["*(4 points)*", "Think.", "Look.", "Loop.", "def margin"]]
    assert places == sorted(places) and "Says why" not in result.text and not result.stderr


def test_a_questions_own_cells_take_the_place_of_those_kept_apart(teacher):
    teacher.write("teaching/01_own", "## HW2-T7", ("Apart.", "hints"), scheme(4))
    teacher.ask(("Own.", "hints"), scheme(6))
    text = teacher.hand_out().sources
    assert "Own." in text and "Apart." not in text and "*(6 points)*" in text
    teacher.ask(("|print('Accept 2.')", "marking"))
    assert "*(4 points)*" in teacher.hand_out().sources


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["## HW2-T77", scheme(4)], "teaching/01_own.ipynb, cell 1: no chapter has a question"),
        (["## margins", ("Loop.", "hints")], "that is called 'margins'"),
        (["## HW2-T7", scheme(4)[0]], "cell 2, under HW2-T7, needs the tag hints or marking"),
        (["## margin", scheme(4)], "cell 2, under margin, needs the tag hints."),
        (["## HW2-T7", scheme(4), "## HW2-T7", scheme(5)], "cell 3: HW2-T7 has a heading already"),
        (["### HW2-T7", scheme(4)], "above its first `## ` heading"),
    ],
)
def test_a_cell_that_would_go_unused_is_refused(teacher, cells, message):
    teacher.ask(SOURCE)
    teacher.write("teaching/01_own", *cells)
    assert message in teacher.refusal()


@pytest.mark.parametrize("answer", ["> **Answer:** Two.", "**Proof.** Two."])
def test_the_key_has_a_teachers_answer_in_or_out_of_a_box(teacher, answer):
    teacher.ask(("Think.", "hints"), ("Look.", "given"), answer, scheme(4))
    _, chapter = answer_key(solved_notebooks(teacher.copy), "hw2")
    assert [cell.source for cell in chapter.notebook.cells] == [f"{teacher.ASKED} *(4 points)*", answer, scheme(4)[0]]


def test_the_outputs_of_marking_code_are_stored_where_that_code_is_kept(teacher):
    teacher.ask("|print(1)")
    teacher.write("teaching/01_own", "# Notes", "## HW2-T7", scheme(4), ("|print(2)", "marking"))
    teaching = Teaching(teacher.copy / "notebooks")
    chapter = teaching.merged(read_notebook(teacher.copy / "notebooks/01_own.ipynb"))
    for cell in (cell for cell in chapter.notebook.cells if cell.cell_type == "code"):
        cell.outputs = [new_output("stream", text=cell.source)]
    (file,) = teaching.with_outputs([chapter])
    assert [output.text for cell in file.notebook.cells for output in cell.get("outputs", [])] == ["print(2)"]
    assert not any("mlhw" in cell.metadata for cell in file.notebook.cells)
