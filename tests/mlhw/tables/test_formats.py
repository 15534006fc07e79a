"""Tables without a header, ARFF files, and rows to predict."""

from pathlib import Path

import pytest

import helpers
from mlhw.tables import load_table, read_table
from mlhw.tables.unlabelled import read_new_rows

CASES = Path(__file__).parent / "cases"
ARFF = "% A comment\n@RELATION r\n@attribute 'x, cm' real\n@attribute g {1,2}\n@attribute y {'très bon',R&D}\n@data\n"


def test_a_table_without_a_header():
    features, labels = helpers.read_table(CASES / "headerless-words.data", "3", header=False)
    assert list(features) == ["1", "2"] and labels.tolist() == ["bad", "ok", "bad", "ok"]


@pytest.mark.parametrize("label", ["bad", "3"])
def test_a_missing_header_is_suspected(label):
    with pytest.raises(ValueError, match="--no-header"):
        read_table(CASES / "headerless-words.data", label)


def test_a_row_that_equals_the_column_numbers_is_data(load):
    assert load("1,2,3\n4,5,1\n1,2,3\n", 3, header=False).labels.tolist() == [3, 1, 3]


def test_a_header_read_as_data_is_pointed_out(load):
    assert "Row 1 looks like column names" in load("c,y\n" + "red,u\nblue,v\n" * 3, "2", header=False).notes[0]


def test_a_workbook_without_a_header(workbook):
    table = load_table(workbook({"Empty": [], "Data": [["u", 1.5], ["v", 2.5]]}), "1", header=False)
    assert table.features.to_dict("list") == {"2": [1.5, 2.5]} and table.sheet == "Data"


def test_a_doubled_tab_is_named():
    with pytest.raises(ValueError, match=r"Row 3 .* two tabs in a row"):
        read_table(CASES / "double-tab.txt", "y")


def test_arff():
    features, labels = read_table(CASES / "plants.arff", "class")
    assert features["height"].tolist() == [1.5, 0.4, 1.7, 0.3] and labels.tolist() == ["tall", "short"] * 2


def test_arff_keeps_accents_gaps_and_declared_categories(load):
    table = load(ARFF + "1.234,1,'très bon'\r\n\n?,2,R&D\n% Skipped\n3,?,R&D\n4,1,?\n")
    assert table.labels.tolist() == ["très bon", "R&D", "R&D"] and table.features["x, cm"][0] == 1.234
    assert table.features["g"].cat.categories.tolist() == ["1", "2"]
    assert (table.account.missing, table.account.unlabelled_rows) == ({"x, cm": 1, "g": 1}, 1)


@pytest.mark.parametrize(("written", "name"), [('"leaf size"', "leaf size"), ("'x'", "x"), (r"'o\'s'", "o's")])
def test_arff_takes_every_way_of_quoting(load, written, name):
    head = f"""@relation t\n@attribute {written} numeric\n@attribute 'y' {{ tall , "a, b" , 'c\\'s' , 5%}}\n@data\n"""
    table = load(head + """1.5,tall\n0.2 , 'a, b'\n1.7,\t"c's"\n0.3\t'tall'\n1e+2,5%,\n""")
    assert table.features[name].tolist() == [1.5, 0.2, 1.7, 0.3, 100]
    assert table.labels.tolist() == ["tall", "a, b", "c's", "tall", "5%"]


def test_arff_dates_are_left_out(load):
    head = '@relation t\n@attribute d date "yyyy-MM-dd HH:mm"\n@attribute x real\n@attribute y {u}\n@data\n'
    assert load(head + '"2024-01-31 08:00",1.5,u\n').left_out == {"d": "date or time"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF, "no rows"),
        (ARFF + "1,1,R&D,5", "Row 7 has 4 values"),
        (ARFF + "1,1", "Row 7 has 2 values"),
        (ARFF + "{0 1}", "sparse"),
        (ARFF + "1,7,R&D", "7 value not in"),
        (ARFF.replace("real", "string") + "a,1,R&D", "String attributes"),
    ],
)
def test_arff_refusals(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_new_rows_are_matched_by_name_and_none_is_lost(load, save):
    table = load("x,c,y\n1.5,red,u\n2.5,blue,v\n3.5,red,u\n")
    new = read_new_rows(save("Title\nid;C;X;y\n007;blue;;\n008;?;4,5;?\n", "new.csv"), table)
    assert new.features.to_csv(index=False).split() == ["x,c", ",blue", "4.5,"]
    assert new.cells["id"].tolist() == ["007", "008"]
    with pytest.raises(ValueError, match=r"^new\.csv: There is no column 'c'"):
        read_new_rows(save("x,z\n1,2\n", "new.csv"), table)


def test_new_rows_of_one_column_are_no_footnotes(load, save):
    assert read_new_rows(save("x\n1\n2\n3\n", "new.csv"), load("x,y\n1.5,u\n")).features["x"].tolist() == [1, 2, 3]


@pytest.mark.parametrize("text", ["7.5,8.5\n", "?,7.5,8.5\n"])
def test_new_rows_without_a_header_may_lack_the_label(load, save, text):
    table = load("u,1.5,2.5\nv,3.5,4.5\n", "1", header=False)
    assert read_new_rows(save(text, "new.csv"), table, header=False).features.to_dict("list") == {
        "2": [7.5],
        "3": [8.5],
    }
    with pytest.raises(ValueError, match="needs the table's 3, or all but the label"):
        read_new_rows(save("1,2,3,4\n", "new.csv"), table, header=False)
