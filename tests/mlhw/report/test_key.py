from mlhw.course.schemes import Scheme
from mlhw.report.key import answer_key

PICTURE = {"image/png": ""}


def test_the_key_has_each_question_its_box_and_what_the_box_cites(notebook, texts):
    source = notebook(
        "# 7. Spam\n\nTeaching.",
        "## Best K (A1-3.1b)\n\n> **Question.** Which?\n\nMethod.",
        [PICTURE, "**Figure 7.1.** Cited.", "**Table 7.1.** Not cited."],
        ["> **Answer.** One.\n>\n> See Figure 7.1.", "Discussion of Table 7.1."],
        "## Plot (A1-3.plot)",
        "> **Answer.** Figure 7.1 again.\n\n**Proof.** No.",
    )
    assert texts(answer_key([source], "a1")) == [
        "## Best K (A1-3.1b)\n\n> **Question.** Which?",
        *("> **Answer.** One.\n>\n> See Figure 7.1.", "a picture", "**Figure 7.1.** Cited."),
        *("## Plot (A1-3.plot)", "> **Answer.** Figure 7.1 again."),
    ]


def test_the_combined_key_takes_one_assignment_after_the_other(notebook, texts):
    book = [notebook("## T (HW2-T2)"), notebook("## S (A1-3.0)"), notebook("## W (HW2-W1)", "## B (A1-1a)")]
    assert [text.split()[1] for text in texts(answer_key(book, None))] == ["Homework", "W", "T", "Assignment", "B", "S"]


def test_a_scheme_gives_the_points_and_is_printed_with_what_to_accept(notebook, texts):
    scheme = "- **1.5 points.** `f` and `g` pass their checks.\n- **1 point.** Says why."
    source = notebook(
        "## Best K (A1-3.1b)\n\n> **Question.** Which?",
        ("<details><summary>Hint 1</summary>Think.</details>", "hints"),
        "> **Answer.** One.",
        (f"<details><summary>Marking scheme</summary>\n\n{scheme}\n\n</details>", "marking"),
        (["**Accept.** 1 or 3."], "marking"),
    )
    total, *rest = texts(answer_key([source], "a1"))
    assert total.startswith("**2.5 points in all.**")
    assert rest == [
        "## Best K (A1-3.1b)\n\n> **Question.** Which? *(2.5 points)*",
        "> **Answer.** One.",
        scheme,
        "**Accept.** 1 or 3.",
    ]
    assert Scheme.of(source.notebook.cells).task_points == {"f": 0.75, "g": 0.75}
