import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlhw.tables import load_table, read_table

CLEAN = "a,b,y\n1.5,2,u\n-3,40,v\n0.25,7,u\n"
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'a,b,y\n"1,5",2,u\n-3,40,v\n"0,25",7,u\n',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "   a   b y\n 1.5   2 u \n  -3  40 v\n0.25   7 u\n",
    "padded": CLEAN.replace(",", " , "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "title": "Results; spring, 2024\n\n" + CLEAN,
    "title that names the label": "y\nTarget,y\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": CLEAN.replace("u\n", "u,\n").replace("v\n", "v,\n"),
    "label in capitals": CLEAN.replace("y", " Y "),
    "two files joined": CLEAN.replace("-3", "\ufeffa,b,y\n-3"),
    "totals": CLEAN + "Total,49,\n",
    "totals with a count": CLEAN + "Total:,49,3\n",
    "footnote": CLEAN + "Source: our survey\n",
    "footnote under a leading label": "y,a,b\nu,1.5,2\nv,-3,40\nu,0.25,7\nSource: our survey\n",
    "pandas index": ",a,b,y\n7,1.5,2,u\n0,-3,40,v\n93,0.25,7,u\n",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_reads_like_the_clean_file(load, way):
    table = load(SAVED_AS[way])
    assert table.features.to_dict("list") == {"a": [1.5, -3, 0.25], "b": [2, 40, 7]}
    assert table.labels.tolist() == ["u", "v", "u"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@given(word=st.text("abcéèàüößñçãøÉÜ€’", min_size=1, max_size=6))
def test_short_files_with_accents_decode(tmp_path_factory, encoding, word):
    path = tmp_path_factory.mktemp("text") / "t.csv"
    # The word alone may be ambiguous: É’ in Windows-1252 is also valid UTF-8.
    path.write_bytes(f"y,a\n{word},1\nxé,2\n".encode(encoding))
    assert read_table(path, "y")[1].tolist() == [word, "xé"]


def test_quoted_fields_keep_separators_and_quotes(load):
    table = load('"a, cm",y\n1,"u, ""big""\nv"\n')
    assert (list(table.features), table.labels[0]) == (["a, cm"], 'u, "big" v')


def test_rows_left_out_are_counted(load):
    account = load("Title\n\na,b,y\n1,,u\n2,3,\na,b,y\n3,4,v\n5,6,?\n").account
    assert (account.title_rows, account.blank_rows, account.unlabelled_rows) == (1, 1, 2)
    assert (account.other_rows, account.missing) == (1, {"b": 1})


def test_totals_are_known_by_their_sum_in_any_language(load):
    assert load("a,y\n" + "2,1\n3,0\n" * 6 + "Yhteensä,6\n").labels.tolist() == [1, 0] * 6


def test_a_category_called_average_is_no_totals_row(load):
    assert len(load("a,y\naverage,1\ngood,0\naverage,2\n").labels) == 3


def test_the_label_may_share_its_name_with_a_class(load):
    assert load("a,b,y\n1,2,y\n3,4,n\n5,6,y\n").labels.tolist() == ["y", "n", "y"]


def test_numbered_columns_are_a_header(load):
    assert load("0,1,2\n5,6,2\n7,8,0\n", "2").features.to_dict("list") == {"0": [5, 7], "1": [6, 8]}


def test_repeated_names_are_numbered(load):
    assert load("a,a,y\n1,2,u\n").features.to_dict("list") == {"a": [1], "a (2)": [2]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing in it"),
        ("a,y\n", "no rows below the header"),
        ("a,y\n1,\n", "holds no labels"),
        ("My title\na;b;kind\n1,5;2,5;u\n", "no column 'y'. The columns are 'a', 'b', 'kind'"),
        ("1,2,y\n3,4,n\n5,6,y\n", "Add a row of column names"),
        ("a,y,y\n1,u,v\n", "2 columns are named 'y'"),
        ("a,y\n1,u\n2,5,v\n", "Row 3 has 3 fields but the header has 2"),
        ("y,a,b\nu,1,2\nv,3\n", "Row 3 has 2 fields but the header has 3"),
        ('a,y\n1,"u\n2,v\n', "Row 2 .* quotation mark"),
        ("id,y\n1,u\n2,v\n", "no usable column"),
    ],
)
def test_refusals_name_the_file_and_the_cause(load, text, message):
    with pytest.raises(ValueError, match=f"^t.csv: .*{message}"):
        load(text)


def test_what_is_not_text_is_refused(save, tmp_path):
    with pytest.raises(ValueError, match="Save it as CSV UTF-8"):
        load_table(save(CLEAN, encoding="utf-16-le"), "y")
    with pytest.raises(ValueError, match=r"absent\.csv cannot be opened"):
        load_table(tmp_path / "absent.csv", "y")
