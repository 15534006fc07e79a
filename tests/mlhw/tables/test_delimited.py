import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlhw.tables import delimited, limits, load_table, read_table
from mlhw.tables.unlabelled import read_new_rows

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


@pytest.mark.parametrize("name", ["Höhe", "sévère", "preço", "año", "°C", "BMI", "MZ", "ID3"])
def test_one_western_word_in_the_header_is_enough(save, name):
    path = save(f"{name},y\n" + "".join(f"{i}.25,{i % 2}\n" for i in range(40)), encoding="cp1252")
    assert list(read_table(path, "y")[0]) == [name]


def test_an_accent_in_the_last_row_of_a_long_file_counts(save):
    assert read_table(save("x,y\n" + "1.2345678,u\n" * 30_000 + "1,é\n", encoding="cp1252"), "y")[1].iloc[-1] == "é"


@pytest.mark.parametrize(("encoding", "words"), [("cp1251", "размер болен здоров"), ("shift_jis", "大きさ 良性 悪性")])
def test_a_named_encoding_holds_for_every_file(save, encoding, words):
    label, *classes = words.split()
    path = save(f"{label},{label}2\n" + "".join(f"{word},{word}\n" for word in classes * 3), encoding=encoding)
    table = load_table(path, label, test=path, encoding=encoding)
    assert table.labels.tolist() == table.test_labels.tolist() == classes * 3 and not table.notes
    assert read_new_rows(path, table).features[f"{label}2"].tolist() == classes * 3
    with pytest.raises(ValueError, match="with --encoding"):
        load_table(path, label)


@pytest.mark.parametrize(
    ("encoding", "message"), [("klingon", "no text encoding"), ("hex", "no text encoding"), ("utf-8", "not text in")]
)
def test_a_wrong_encoding_is_refused(save, encoding, message):
    with pytest.raises(ValueError, match=message):
        read_table(save("x,y\n1,é\n", encoding="cp1252"), "y", encoding=encoding)


def test_a_file_past_the_limit_is_refused_before_it_is_split(load, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_ROWS", 50)
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    assert len(load("x,y\n" + "1.5,u\n" * 50 + ",\n" * 300).labels) == 50
    monkeypatch.delattr(delimited, "_read_rows")
    with pytest.raises(ValueError, match="limit of 50 rows"):
        load("x,y\n" + "1.5,u\n" * 300)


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
    with pytest.raises(ValueError, match="neither a workbook nor text"):
        load_table(save("".join(map(chr, range(256))), encoding="latin-1"), "y")
    with pytest.raises(ValueError, match=r"absent\.csv cannot be opened"):
        load_table(tmp_path / "absent.csv", "y")


@pytest.mark.parametrize("name", ["Größe", "coração"])
def test_a_lone_pair_of_accents_is_read_rightly_or_with_a_note_that_names_the_remedy(save, name):
    """Two accents side by side are also a Korean character, and nothing else in this file tells which is meant."""
    path = save(f"{name},y\n" + "".join(f"{i}.25,{i % 2}\n" for i in range(40)), encoding="cp1252")
    assert "--encoding" in read_table(path, "y")[0].attrs["notes"][0]
    assert list(read_table(path, "y", encoding="cp1252")[0]) == [name]
