from mlhw.report.numbering import faults, renumber


def test_an_added_figure_takes_its_place_and_mentions_follow(notebook, texts):
    first = notebook("# 2. T", "See Figure 2.1a, Figure 2.2 and Figure 1.", *FIGURES)
    second = notebook("# 3. U", "As in Figure 2.2 of chapter 2.")
    assert not faults([first, second])
    renumber([first, second])
    assert texts([first, second]) == [
        *("# 2. T", "See Figure 2.3, Figure 2.4 and Figure 2.1."),
        *("**Figure 2.1.** A", "**Figure 2.2.** B", "**Figure 2.3.** C", "**Figure 2.4.** D"),
        *("# 3. U", "As in Figure 2.4 of chapter 2."),
    ]


FIGURES = [[f"**Figure {number}.** {text}"] for number, text in zip(["1", "2.1", "2.1a", "2.2"], "ABCD", strict=True)]


def test_chapters_are_counted_from_one_and_results_and_code_are_left_alone(notebook, texts):
    written = notebook("# 8. W", r"$$f(8.3) \tag{8.3}$$ By (8.3), `(8.3)` and chapter 1, 25% is.", ["Length (8.3)."])
    tasks = notebook("# 1. T", "Chapters 1 and 8 cost $5.")
    renumber([written, tasks], from_one=True)
    assert texts([written, tasks]) == [
        *("# 1. W", r"$$f(8.3) \tag{1.1}$$ By (1.1), `(8.3)` and chapter 2, 25% is.", "Length (8.3)."),
        *("# 2. T", "Chapters 2 and 1 cost $5."),
    ]


def test_numbers_that_do_not_go_by_chapter_are_kept(notebook, texts):
    source = notebook("# 2. Mine", "Table 7", ["**Table 7.** A"])
    renumber([source])
    assert texts([source]) == ["# 2. Mine", "Table 7", "**Table 7.** A"]


def test_duplicates_and_dangling_mentions_are_reported_with_their_cells(notebook):
    source = notebook("# 2. T", ["**Table 2.1.** A"], ["**Table 2.1.** B"], "Table 2.2, chapter 9, Figure 3 of a book.")
    assert faults([source]) == [
        "a.ipynb, cell 3: Table 2.1 is used twice.",
        "a.ipynb, cell 4: Table 2.2 is mentioned, but is not in this PDF.",
        "a.ipynb, cell 4: chapter 9 is mentioned, but is not in this PDF.",
    ]


def test_a_notebooks_own_number_comes_before_the_same_one_in_another(notebook, texts):
    first = notebook("# 1. T", ["**Table 1.1.** A"], ["**Table 1.** B"], "See Table 1.")
    second = notebook("# 2. U", ["**Table 1.** C"], ["**Table 2.1.** D"], "See Table 1.")
    renumber([first, second])
    assert (texts([first])[-1], texts([second])[-1]) == ("See Table 1.2.", "See Table 2.1.")
