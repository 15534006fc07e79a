import base64

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from markdown_it import MarkdownIt
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import ImageDraw

from helpers import load_spam, load_spamassassin, plots
from helpers.datasets import fetch
from helpers.glyphs import printable
from helpers.notebook import course_or_stand_in, figure, listing, literal, numbering, sliders, table
from helpers.notebook.figures import SCREEN_DPI
from helpers.notebook.text import as_text
from helpers.plots.style import label_x, panels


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
        "| a | 1,200 | −0.25 | – |",
    ]


def test_a_figure_is_stored_for_screen_and_print_and_repeats_exactly(outputs):
    for _ in range(2):
        figure(panels()[0], "8.1", "Caption.")
    assert set(outputs[0]["data"]) == {"image/png", "application/pdf"} and outputs[:2] == outputs[2:]
    assert outputs[1]["data"] == {"text/markdown": "**Figure 8.1.** Caption."}


def test_a_plot_shows_itself_alone_and_only_once_in_a_figure(outputs):
    shown, _ = InteractiveShell.instance().display_formatter.format(panels()[0])
    figure(panels()[0], "1", "Caption.")
    assert "image/png" in shown and sum("image/png" in output["data"] for output in outputs) == 1


def test_a_figure_is_lettered_like_the_report(outputs):
    drawing, (axes,) = panels()
    axes.set(xlabel="penalty λ, 10⁻³ ≤ θ₀", ylabel=r"$\sum_i x_i$")
    figure(drawing, "1", "Caption.")
    pdf = base64.b64decode(outputs[0]["data"]["application/pdf"])
    assert b"LibertinusSerif" in pdf and b"Cmmi10" in pdf and b"DejaVu" not in pdf


def test_a_label_that_sticks_out_is_not_clipped(outputs):
    drawing = Figure(figsize=(2, 2))
    drawing.text(1, 0.5, "beyond the right edge")
    figure(drawing, "1", "Caption.")
    assert outputs[0]["metadata"]["image/png"]["width"] > 3 * SCREEN_DPI


def test_a_stand_in_comes_under_a_banner(outputs, monkeypatch, tmp_path):
    monkeypatch.setattr(fetch, "data_folders", lambda: [tmp_path])
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path)
    split, is_course = course_or_stand_in(load_spam, load_spamassassin)
    assert split.name in outputs[0]["data"]["text/markdown"] and not is_course
    assert fetch.SPAM.urls[0] in outputs[0]["metadata"]["mlhw"]["stand_in"]


def captions(outputs):
    texts = [output["data"].get("text/markdown", "") for output in outputs]
    return [text.splitlines()[0] for text in texts if text.startswith("**")]


@pytest.fixture
def new_kernel(monkeypatch):
    monkeypatch.setattr(numbering, "_last_typed", {})
    monkeypatch.setattr(numbering, "_given", {})


def test_a_table_without_a_number_follows_the_last_typed_one(outputs, new_kernel):
    frame = pd.DataFrame({"n": [1]})
    table(frame, "First.")
    table(frame, "2.3", "Typed.")
    table(frame, "Added.")
    table(frame, caption="Added.")
    assert captions(outputs) == [
        "**Table 1.** First.",
        "**Table 2.3.** Typed.",
        "**Table 2.3a.** Added.",
        "**Table 2.3b.** Added.",
    ]


def test_a_cell_that_is_run_again_keeps_its_numbers(monkeypatch, new_kernel):
    def numbers(cell, run, how_many):
        monkeypatch.setattr(numbering, "_running_cell", lambda: (cell, run))
        return [numbering.captioned("Figure", None, "")[9:-3] for _ in range(how_many)]

    assert [numbers("a", 1, 2), numbers("b", 2, 1), numbers("a", 3, 3)] == [["1", "2"], ["3"], ["1", "2", "4"]]


@pytest.mark.parametrize(
    ("values", "arguments", "row"),
    [
        ([56.796, 0.25], ("1", "Caption."), "| 56.796 | 0.25 |"),
        ([0.5, 0.25], ("Caption.",), "| 0.5 | 0.25 |"),
        ([0.5, 0.25], ("1", "Caption."), "| 0.5 | 0.25 |"),
        ([56.796, 0.25], ("1", "Caption.", {"a": ".1f"}), "| 56.8 | 0.25 |"),
        ([1.5, 0.25], ("1", "Caption.", ".0%"), "| 150% | 25% |"),
    ],
)
def test_numbers_are_plain_unless_a_format_is_given(values, arguments, row, outputs):
    table(pd.DataFrame([values], columns=["a", "b"]), *arguments)
    assert outputs[0]["data"]["text/markdown"].splitlines()[-1] == row


def test_a_readers_table_keeps_its_row_labels(outputs):
    table(pd.DataFrame({"a": [1.0, 3.0]}).agg(["mean"]), "Caption.")
    assert outputs[0]["data"]["text/markdown"].splitlines()[-1] == "| mean | 2 |"


def test_pyplot_does_not_show_a_figure_again(outputs):
    from matplotlib import pyplot

    figure(pyplot.subplots()[0], "Caption.")
    assert not pyplot.get_fignums()


def test_a_slider_starts_where_it_is_told_and_its_picture_is_an_ordinary_output(outputs):
    drawn = []
    sliders(lambda lam, k: drawn.append((lam, k)) or Figure(figsize=(1, 1)), {"k": 1}, lam=[1, 2, 3], k=range(1, 9))
    assert drawn == [(2, 1)] and "image/png" in outputs[1]["data"]
    assert "cells above first" in outputs[2]["data"]["text/markdown"]


def test_a_sliders_picture_says_which_values_it_shows(outputs, monkeypatch):
    written, write = [], ImageDraw.ImageDraw.text
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda *a, **k: written.append(a[2]) or write(*a, **k))
    for lam in 0.001, 10_000:
        sliders(lambda lam, sigma: Figure(figsize=(2, 1)), lam=[lam], sigma=[1 / 3])
    assert written == ["λ = 0.001,  σ = 0.3333", "λ = 10,000,  σ = 0.3333"]
    assert outputs[1]["data"]["image/png"] != outputs[4]["data"]["image/png"]


def test_an_axis_of_penalties_has_room_for_zero():
    _, (axes,) = panels()
    axes.plot([0, 0.03, 1], [1, 2, 3])
    label_x(axes, "lam")
    assert axes.get_xlim()[0] <= 0 and axes.get_xscale() == "symlog"


@pytest.mark.parametrize("lams", [[0.005, 50_000], [0.001, 1000], [1e-4, 1000], [0.1, 1e5], [1e-6, 1e4]])
def test_the_ticks_of_a_wide_range_of_penalties_do_not_overprint(lams):
    drawing = plots.plot_curves([[0.5, 0.6]] * 2, lams, [[0.5, 0.6]] * 2)
    drawing.draw_without_rendering()
    boxes = [label.get_window_extent() for label in drawing.axes[1].get_xticklabels()]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_figure_that_is_only_printed_has_the_same_pdf_and_no_png(outputs, monkeypatch):
    figure(panels()[0], "8.1", "Caption.")
    monkeypatch.setenv("MLHW_PRINT_ONLY", "1")
    figure(panels()[0], "8.1", "Caption.")
    assert outputs[2]["data"] == {"application/pdf": outputs[0]["data"]["application/pdf"]}


@pytest.mark.parametrize("automatic", [False, True])
def test_a_figure_is_drawn_once_for_each_format(outputs, automatic):
    drawing, draws = panels()[0], []
    drawing.canvas.mpl_connect("draw_event", draws.append)
    with rc_context({"figure.constrained_layout.use": automatic}):
        figure(drawing, "8.1", "Caption.")
    assert len(draws) == 2
