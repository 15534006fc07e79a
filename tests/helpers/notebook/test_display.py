import io

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

from helpers import load_spam, load_spamassassin, plots
from helpers.datasets import fetch
from helpers.notebook import course_or_stand_in, figure, listing, literal, table
from helpers.notebook.figures import SCREEN_DPI
from helpers.notebook.text import as_text
from helpers.plots.glyphs import printable


@pytest.fixture
def outputs():
    InteractiveShell.instance()
    with capture_output() as captured:
        yield captured._outputs
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("name", ["a_b_c", "$x$", "`", "a``b", "<b>x</b>", "[a](b)", "a|b", "\\", "*", "&amp;"])
def test_names_stay_text_in_sentences_and_tables(name, outputs):
    table(pd.DataFrame({"Name": [literal(name)]}), "1", "Names.")
    for markdown in literal(name), as_text(f"Column {name} was read."), outputs[0]["data"]["text/markdown"]:
        tokens = MarkdownIt().enable("table").parse(markdown)
        assert [part.content for token in tokens for part in token.children or [] if part.type == "code_inline"] == [
            name
        ]


def test_characters_that_no_font_has_are_spelled_out():
    assert printable("né\n λ\x1b\U000e0100") == "né λ<U+001B><U+E0100>"


def test_names_are_not_maths_in_a_plot():
    names = [r"$\nonsense$", "_b\U000e0100"]
    plots.plot_confusion(pd.DataFrame([[1, 0], [0, 1]], names, names)).savefig(picture := io.BytesIO(), format="svg")
    assert b"nonsense" in picture.getvalue()


def test_listing():
    assert [listing(items, str, most=3) for items in ("", "a", "abc", "abcd")] == [
        "none",
        "a",
        "a, b and c",
        "a, b and 2 more",
    ]


def test_a_table_keeps_counts_whole_and_aligns_numbers(outputs):
    table(pd.DataFrame({"n": [1200], "rate": [-0.25], "gap": [None]}, pd.Index(["a"], name="row")), "2.1", "Caption.")
    assert outputs[0]["data"]["text/markdown"].splitlines()[-2:] == [
        "| :--- | ---: | ---: | :--- |",
        "| a | 1,200 | −25.0% | – |",
    ]


def test_a_figure_is_stored_for_screen_and_print_and_repeats_exactly(outputs):
    for _ in range(2):
        figure(plots.plot_perceptron_loss(), "8.1", "Caption.")
    assert set(outputs[0]["data"]) == {"image/png", "application/pdf"} and outputs[:2] == outputs[2:]
    assert outputs[1]["data"] == {"text/markdown": "**Figure 8.1.** Caption."}


def test_a_label_that_sticks_out_is_not_clipped(outputs):
    drawing = Figure(figsize=(2, 2))
    drawing.text(1, 0.5, "beyond the right edge")
    figure(drawing, "1", "Caption.")
    assert outputs[0]["metadata"]["image/png"]["width"] > 3 * SCREEN_DPI


def test_a_stand_in_comes_under_a_banner(outputs, monkeypatch, tmp_path):
    monkeypatch.setattr(fetch, "_folders", lambda: [tmp_path])
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path)
    split, is_course = course_or_stand_in(load_spam, load_spamassassin)
    assert split.name in outputs[0]["data"]["text/markdown"] and not is_course
    assert fetch.SPAM.urls[0] in outputs[0]["metadata"]["mlhw"]["stand_in"]
