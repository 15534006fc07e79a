import pandas as pd
import pytest
import sympy
from nbformat import v4

from mlhw.export import ExportError

WIDGET = {"application/vnd.jupyter.widget-view+json": {"model_id": "f00d"}, "text/plain": "VBox()"}


def test_code_and_source_cells_show_only_on_request(pdf_of, make):
    cells = make.code("Result."), make.code("```python\ndef taught(): ...\n```", tags=["source"])
    assert pdf_of(*cells).text == "Result. 1"
    assert pdf_of(*cells, with_code=True).text == "hidden_code() Result. hidden_code() def taught(): ... 1"


def test_streams_and_stored_errors_keep_their_order(pdf_of, make):
    pdf = pdf_of(
        make.code(
            v4.new_output("stream", name="stdout", text="\x1b[31mred\x1b[0m 10%\r"),
            v4.new_output("stream", name="stderr", text="careful\n"),
            v4.new_output("stream", name="stdout", text="\x1b[31mred\x1b[0m 99%\n"),
            v4.new_output("error", ename="E", evalue="v", traceback=["\x1b[1mKeyError\x1b[0m: 3"]),
        )
    )
    assert pdf.text == "red 10% careful red 99% KeyError: 3 1"


def test_dataframes_and_stylers_are_tables(pdf_of, make):
    frame = pd.DataFrame({"cost $": ["$5", "$6"], "a_b": [1.5, 22.25]}, index=["u", "v"])
    for shown in (frame, frame.style.format(precision=2)):
        pdf = pdf_of(make.code(make.output({"text/html": shown._repr_html_(), "text/plain": "<at 0x1>"})))
        assert pdf.text == "cost $ a_b u $5 1.50 v $6 22.25 1"
        assert pdf.word("1.50")["x1"] == pytest.approx(pdf.word("22.25")["x1"])


def test_a_styler_keeps_its_highlights(pdf_of, make):
    styler = pd.DataFrame({"n": [7, 9]}).style.highlight_max(props="background-color: navy; font-weight: bold")
    pdf = pdf_of(make.code(make.output({"text/html": styler.to_html()})))
    (shade,) = pdf.pages[0].rects
    assert pdf.char("7")["top"] < shade["top"] < pdf.char("9")["top"]
    assert pdf.char("9")["non_stroking_color"] in [(1,), (1, 1, 1)]
    assert ["Bold" in pdf.char(digit)["fontname"] for digit in "79"] == [False, True]


def test_dollars_in_data_do_not_stop_the_build(pdf_of, make):
    frame = pd.DataFrame({"mail": ["win $ {big_ $ now", r"$\alpha$", "$ for you\x92 $"]})
    pdf = pdf_of(make.code(make.output({"text/html": frame.to_html()})))
    assert pdf.text == "mail 0 win $ {big_ $ now 1 𝛼 2 $ for you $ 1"


def test_a_table_cell_may_hold_a_whole_document(pdf_of, make):
    pdf = pdf_of(make.code(make.output({"text/html": pd.DataFrame({"mail": ["word " * 1200]}).to_html()})))
    assert pdf.text.count("word") == 1200
    assert pdf.within_margins()


@pytest.mark.parametrize("size", [{"width": 300}, {"width": "50%"}, {"height": 150}])
def test_an_image_output_has_the_size_asked_for(pdf_of, make, size):
    pdf = pdf_of(make.code(make.output({"image/png": make.image()}, **{"image/png": size})))
    assert pdf.pages[0].images[0]["width"] == pytest.approx(225)


def test_the_html_around_a_script_is_printed(pdf_of, make):
    data = {"text/html": "<p>Score 9</p><script>sort()</script>", "text/plain": "<IPython.core.display.HTML object>"}
    assert pdf_of(make.code(make.output(data))).text.endswith("see it.] Score 9 1")


def test_sympy_output_is_maths(pdf_of, make):
    x = sympy.Symbol("x")
    latex = sympy.Matrix([[sympy.sqrt(x), sympy.Abs(x) / 2], [sympy.log(x), x**2]])._repr_latex_()
    glyphs = pdf_of(make.code(make.output({"text/latex": latex, "text/plain": "Matrix"}))).glyphs
    assert "log" in glyphs
    assert glyphs.count("𝑥") == 4
    assert "\\" not in glyphs


def test_a_widget_prints_its_static_form_or_a_note(pdf_of, make):
    assert pdf_of(make.code(make.output(WIDGET | {"text/markdown": "*Slide* it."}))).text == "Slide it. 1"
    assert pdf_of(make.code(make.output(WIDGET))).text.startswith("[Interactive widget")


@pytest.mark.parametrize(
    "data", [{"text/html": "<div></div><script>draw()</script>"}, {"application/vnd.plotly.v1+json": {}}]
)
def test_output_that_needs_a_browser_leaves_a_note(pdf_of, make, data):
    assert pdf_of(make.code(make.output(data))).text.startswith("[Interactive output")


def test_json_output_is_printed(pdf_of, make):
    data = {"application/json": {"depth": 3}, "text/plain": "<IPython.core.display.JSON object>"}
    assert pdf_of(make.code(make.output(data))).text == '{ "depth": 3 } 1'


def test_a_figure_is_vector_and_keeps_its_size(pdf_of, make):
    image = make.output({"image/png": make.image(), "application/pdf": make.image("pdf", (4, 1), "inside")})
    pdf = pdf_of("See Figure 2.1 but not Figure 9.9.", make.code(image, "**Figure 2.1.** Caption."), "After.")
    assert not pdf.pages[0].images
    assert pdf.word("inside")["x0"] == pytest.approx(306 - 144 + 28.8, abs=1)
    tops = [pdf.word(word)["top"] for word in ("See", "inside", "Caption.", "After.")]
    assert tops == sorted(tops)
    assert len(pdf.links) == 1


def test_an_oversized_image_shrinks_to_the_page(pdf_of, make):
    wide, tall = (make.output({"image/png": make.image(size=size)}) for size in [(14, 2), (2, 14)])
    images = [image for page in pdf_of(make.code(wide, tall)).pages for image in page.images]
    assert [image["width"] / image["height"] for image in images] == pytest.approx([7, 1 / 7], rel=0.01)
    assert all(image["x1"] < 533 and image["bottom"] < 731 for image in images)


def test_a_figure_that_does_not_fit_floats_but_stays_in_its_chapter(pdf_of, make):
    figure = make.code(make.output({"image/png": make.image(size=(6, 5))}), "**Figure 1.1.** Caption.")
    pdf = pdf_of("line\n\n" * 25, figure, "After.", "# Next")
    assert [pdf.word(word)["page"] for word in ("After.", "Caption.", "Next")] == [1, 2, 2]
    assert len(pdf.pages[1].images) == 1
    assert pdf.word("Caption.")["top"] < pdf.word("Next")["top"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"text/plain": "line\n" * 50_001}, "50,001 lines of text are too many"),
        ({"text/html": "<table>" + "<tr><td>1" * 50_001 + "</table>"}, "50,001 table cells are too many"),
        ({"text/plain": "half an emoji \ud83d"}, r"holds the control character '\\ud83d'"),
        ({"text/markdown": "the \alpha of a string with no r"}, r"holds the control character '\\x07'"),
    ],
)
def test_output_that_cannot_be_printed_names_its_cell(pdf_of, make, data, message):
    with pytest.raises(ExportError, match=f"cell 1: {message}"):
        pdf_of(make.code(make.output(data)))


@pytest.mark.parametrize("lines", [22, 25, 28])
def test_a_figure_or_table_right_under_a_heading_stays_there(pdf_of, make, lines):
    figure = make.code(make.output({"image/png": make.image(size=(6, 2.5))}), "**Figure 1.1.** Caption.")
    table = make.code("**Table 1.1.** Caption.\n\n|a|\n|-|\n" + "|b|\n" * 12)
    for cell in (figure, table):
        pdf = pdf_of("line\n\n" * lines, "## Heading", cell, "## Next", "After.")
        heading, caption = pdf.word("Heading"), pdf.word("Caption.")
        assert heading["page"] == caption["page"]
        assert heading["top"] < caption["top"]
