from mlhw.report.numbering import dangling, duplicates


def test_duplicates_and_dangling_mentions_are_reported_with_their_cells(notebook):
    source = notebook("# 2. T", ["**Table 2.1.** A"], ["**Table 2.1.** B"], "Table 2.2, chapter 9, Figure 3 of a book.")
    assert list(duplicates([source])) == ["a.ipynb, cell 3: Table 2.1 is used twice."]
    assert list(dangling([source])) == [
        "a.ipynb, cell 4: Table 2.2 is mentioned, but is not in this PDF.",
        "a.ipynb, cell 4: chapter 9 is mentioned, but is not in this PDF.",
    ]


def test_results_and_code_are_no_mentions(notebook):
    source = notebook("# 8. W", r"$$f(8.4) \tag{8.3}$$ By (8.3) and `(8.5)`, 25% is.", ["Length (8.6)."])
    assert not list(dangling([source]))


def test_each_notebook_may_have_its_own_table_1(notebook):
    assert not list(duplicates([notebook("# 1. T", ["**Table 1.** B"]), notebook("# 2. U", ["**Table 1.** C"])]))
