from datetime import date

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlhw.tables import load_table

ROWS = [["a", "y"], [1.5, "u"], [2, "v"]]


def test_offset_table_with_typed_text_and_error_cells(workbook):
    rows = [
        ["Title"],
        [],
        [None, "a", 2024, "seen", "ok", "y"],
        [None, 1.234, "2,5", date(2024, 1, 31), True, 1],
        [None, "#DIV/0!", 3, date(2024, 2, 1), False, "2"],
    ]
    table = load_table(workbook({"S": rows}), "y")
    assert list(table.features) == ["a", "2024", "ok"]
    assert_array_equal(table.features, [[1.234, 2.5, 1], [np.nan, 3, 0]])
    assert (table.labels.tolist(), table.left_out) == ([1, 2], {"seen": "date or time"})


def test_a_merged_label_covers_its_rows(workbook):
    path = workbook({"S": [["a", "y"], [1, "u"], [2], [3, "v"]]}, lambda sheet: sheet.merge_cells("B2:B3"))
    assert load_table(path, "y").labels.tolist() == ["u", "u", "v"]


def test_the_only_sheet_with_the_label_is_chosen(workbook):
    assert load_table(workbook({"Notes": [["Read me"]], "Empty": [], "Data": ROWS}), "Y").sheet == "Data"


def test_several_sheets_need_a_choice(workbook):
    path = workbook({"One": ROWS, "Two": ROWS})
    assert load_table(path, "y", sheet=" two").sheet == "Two"
    with pytest.raises(ValueError, match=r"'One', 'Two'.*--sheet"):
        load_table(path, "y")
    with pytest.raises(ValueError, match=r"no sheet 'Three'\. The sheets are 'One', 'Two'"):
        load_table(path, "y", sheet="Three")
    with pytest.raises(ValueError, match="Sheet 'Two': The columns are 'a', 'y'"):
        load_table(path, "z")


def test_content_decides_the_format(workbook, save):
    for path in [workbook({"S": ROWS}, name="a.csv"), save("a\ty\n1.5\tu\n2\tv\n", "b.xls")]:
        assert load_table(path, "y").features["a"].tolist() == [1.5, 2]


def test_a_truncated_workbook_is_refused(workbook):
    path = workbook({"S": ROWS})
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValueError, match="damaged"):
        load_table(path, "y")


def test_cardiotocography_workbook(course_file):
    raw = load_table(course_file("CTG.xls"), "CLASS", sheet="Raw Data")
    assert raw.features.shape == (2126, 36)
    assert list(raw.left_out) == ["FileName", "Date", "SegFile"]
    assert (raw.account.blank_rows, raw.account.unlabelled_rows) == (2, 2)
    data = load_table(course_file("CTG.xls"), "class", sheet="Data", drop=["B"])
    assert data.labels.equals(raw.labels)
    assert data.features[["b", "AC", "LB"]].equals(raw.features[["b", "AC", "LB"]])
