from pathlib import Path

import nbformat
import pytest

from mlhw.export.fonts import fonts_for
from mlhw.export.maths.nodes import NAMED

EM = 10.5


def gap(pdf, left, right):
    return pdf.char(right)["x0"] - pdf.char(left)["x1"]


@pytest.mark.parametrize("name", [r"\mathop{\rm argmax}", r"\operatorname*{\mathrm{argmax}}"])
def test_an_operator_in_a_font_is_upright_with_its_limit_below(pdf_of, name):
    pdf = pdf_of(rf"$$y = {name}_k s$$")
    assert pdf.glyphs == "𝑦=argmax𝑘𝑠1"
    assert pdf.char("r")["x0"] < pdf.char("𝑘")["x0"] < pdf.char("x")["x0"]
    assert pdf.char("𝑘")["top"] > pdf.char("g")["top"] + 5


@pytest.mark.parametrize(
    ("tex", "below"), [(r"$$\sum_k$$", True), (r"$\sum_k$", False), (r"$$\frac{\sum_k}{2}$$", False)]
)
def test_limits_go_below_only_at_full_size(pdf_of, tex, below):
    pdf = pdf_of(tex)
    assert (pdf.char("𝑘")["x0"] < pdf.char("∑")["x1"] - 1) == below


@pytest.mark.parametrize(("name", "rising"), [("cancel", [True]), ("bcancel", [False]), ("xcancel", [False, True])])
def test_each_kind_of_cancel_has_its_own_stroke(pdf_of, name, rising):
    strokes = [sorted(line["pts"]) for line in pdf_of(rf"$$\{name}{{a+b}}$$").pages[0].lines]
    assert sorted(end[1] < start[1] for start, end in strokes) == rising


def test_cancelto_draws_an_arrow_to_its_value(pdf_of):
    pdf = pdf_of(r"$\cancelto{0}{x}$")
    assert len(pdf.pages[0].lines) == 3  # a shaft and two barbs
    assert gap(pdf, "𝑥", "0") > 0
    assert pdf.char("0")["bottom"] < pdf.char("𝑥")["bottom"] - 3


@pytest.mark.parametrize("box", ["mbox", "hbox", "textrm", "fbox", "colorbox{yellow}"])
def test_a_text_box_may_hold_maths(pdf_of, box):
    assert pdf_of(rf"$f = 1 \{box}{{ if $x_{{2}}>0$}}$ so").glyphs == "𝑓=1if𝑥2>0so1"


def test_bold_inside_text(pdf_of):
    pdf = pdf_of(r"$\text{\textbf{a} b}$")
    assert "Bold" in pdf.char("a")["fontname"]
    assert "Bold" not in pdf.char("b")["fontname"]


@pytest.mark.parametrize(
    ("between", "ems"),
    [(r"\hspace{2pc}", 2.4), (r"\mkern18mu", 1), (r"\hskip 1,5 em", 1.5), (r"\hphantom{0}", 0.5), (r"\vphantom{0}", 0)],
)
def test_the_room_that_a_space_takes(pdf_of, between, ems):
    assert gap(pdf_of(f"$2{between} 3$"), "2", "3") == pytest.approx(ems * EM, abs=0.1)


@pytest.mark.parametrize(
    ("tex", "eighteenths"), [("2=3", 5), (r"2\;=3", 10), (r"2\quad+3", 22), ("2{=}3", 0), (r"2\overset{.}{=}3", 5)]
)
def test_a_space_adds_to_the_gap_before_a_sign(pdf_of, tex, eighteenths):
    sign = "+" if "+" in tex else "="
    assert gap(pdf_of(f"${tex}$"), "2", sign) == pytest.approx(eighteenths / 18 * EM, abs=0.1)


def test_each_column_of_an_array_has_its_own_alignment(pdf_of):
    pdf = pdf_of(r"$$\begin{array}{lr} 2 & 3 \\ 400 & 005 \end{array}$$")
    assert pdf.char("2")["x0"] == pytest.approx(pdf.char("4")["x0"], abs=0.1)
    assert pdf.char("3")["x1"] == pytest.approx(pdf.char("5")["x1"], abs=0.1)


@pytest.mark.parametrize("name", ["aligned", "matrix"])
def test_extra_space_after_a_line(pdf_of, name):
    def pitch(extra):
        pdf = pdf_of(rf"$$\begin{{{name}}} (2) \\{extra} 3 \end{{{name}}}$$")
        return pdf.char("3")["top"] - pdf.char("2")["top"]

    assert pitch("[2em]") - pitch("") == pytest.approx(2 * EM, abs=0.5)


def test_the_packaged_fonts_draw_every_named_symbol(no_system_fonts, tmp_path):
    characters = {character for _, text in NAMED.values() for character in text}
    assert fonts_for(characters, tmp_path / "fonts")[1] == []


@pytest.mark.parametrize(
    ("case", "glyphs"),
    [
        ("mathop", "argmax𝑘𝑠𝑘"),
        ("cancel-kinds", "𝑎+𝑏𝑎+𝑏𝑎+𝑏"),
        ("space-in-picas", "𝑢=1𝑣=2"),
        ("mbox", "𝑓(𝑥)=1if𝑥>0"),
        ("text-textbf", "a"),
        ("cancelto", "𝑥0"),
    ],
)
def test_the_cases(pdf_of, case, glyphs):
    notebook = nbformat.read(Path(__file__).with_name("cases") / f"{case}.ipynb", 4)
    assert pdf_of(*notebook.cells).glyphs.endswith(f"{glyphs}1")


@pytest.mark.parametrize("form", [r"\verb|{}|", r"\textbf{{{}}}", r"x \tag{{{}}}"])
def test_typst_code_in_a_formula_is_only_text(pdf_of, form):
    assert '");#panic()//' in pdf_of("$$" + form.format('");#panic()//') + "$$").glyphs.replace("𝚙𝚊𝚗𝚒𝚌", "panic")
