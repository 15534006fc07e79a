import random
from pathlib import Path

import pytest

from mlhw.export.mathml import typst_maths
from mlhw.export.maths import COMMANDS, TexError, built_in_macros, parse


def tree(tex):
    return parse(tex, built_in_macros().copy())[0]


def outline(node):
    if node.tag in ("mi", "mn", "mo", "mtext"):
        return node.text
    parts = [outline(child) for child in node]
    return "".join(parts) if node.tag in ("mrow", "mstyle", "mspace", "mtd") else f"{node.tag}({','.join(parts)})"


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"x^10", "msup(x,1)0"),
        (r"12^3", "msup(12,3)"),
        (r"\frac123", "mfrac(1,2)3"),
        (r"x^\frac12", "msup(x,mfrac(1,2))"),
        (r"g'_i + h'^2", "msubsup(g,i,′)+msup(h,′2)"),
        (r"a + b \over c", "mfrac(a+b,c)"),
        (r"\sqrt[3]{x}", "mroot(x,3)"),
        (r"\sum_i \int_a \int\limits_b \sum\nolimits_j", "munder(∑,i)msub(∫,a)munder(∫,b)msub(∑,j)"),
        (r"\underbrace{a}_n", "munder(munder(a,⏟),n)"),
        (r"\overunderset{a}{b}{X}", "munderover(X,b,a)"),
        (r"\xrightarrow[b]{a}", "munderover(→,b,a)"),
        (r"a \not= b \not\in C", "a≠b∉C"),
        (r"a, \dots, b + \dots + c", "a,…,b+⋯+c"),
        (r"\left< a \right.", "⟨a"),
        (r"\text{caf\'e \textbf{b} $x_1$}", "café b msub(x,1)"),
        (r"\text{Bj\o rn}", "Bjørn"),
        (r"\text{\ae}", "æ"),
        (r"\text{Gau\ss{} \L ukasiewicz \AA\OE\ na\"\i ve \'{\o} \k{a}}", "Gauß Łukasiewicz ÅŒ naïve ǿ ą"),
        (r"\def\o{x} \text{\o}", "x"),
        (r"\operatorname{soft-max}", "soft-max"),
        (r"\pmatrix{a & b \cr c & d \cr}", "(mtable(mtr(a,b),mtr(c,d)))"),
        (r"\cases{1 & if $x$\cr 0 & or else}", "{mtable(mtr(1,if x),mtr(0,or else))"),
        (r"\displaylines{a \\ b}", "mtable(mtr(a),mtr(b))"),
        (r"\begin{aligned}[a] \\ [b] \end{aligned}", "mtable(mtr([a]),mtr([b]))"),
        (r"\def\two{ab} \frac\two c", "mfrac(ab,c)"),
        (r"\def\range#1..#2;{[#1,#2]} \range a+1..b;", "[a+1,b]"),
        (r"\def\outer#1{\def\inner##1{#1+##1}} \outer a \inner b", "a+b"),
        (r"\newcommand{\f}[2][2]{#2_#1} \f{x} \f[1]{y}", "msub(x,2)msub(y,1)"),
        (r"\def\a{x} \let\b\a \def\a{y} \a\b", "yx"),
        (r"\let\old=\sqrt \renewcommand\sqrt[1]{\old{#1+1}} \sqrt x", "msqrt(x+1)"),
        (r"\newenvironment{f}[1]{#1(}{)} \begin{f}{g} x \end{f}", "g(x)"),
        (r"\DeclarePairedDelimiter\abs{|}{|} \abs{x} \abs*{y}", "|x||y|"),
    ],
)
def test_the_structure_of_a_formula(tex, expected):
    assert outline(tree(tex)) == expected


@pytest.mark.parametrize(
    ("tex", "fonts"),
    [
        (r"\mathbf{x\mu\Sigma}", ["bold", None, "bold"]),
        (r"\boldsymbol{x\Sigma\mathcal A}", ["bold-italic", "bold", "bold-calligraphic"]),
        (r"{\bf a} b", ["bold", None]),
        (r"\begin{matrix} \bf a & b \end{matrix}", ["bold", None]),
        (r"\textbf{$x$}", [None]),
    ],
)
def test_how_far_a_font_reaches(tex, fonts):
    assert [letter.get("mathvariant") for letter in tree(tex).iter("mi")] == fonts


def test_a_colour_lasts_over_a_line_break():
    assert [style.get("mathcolor") for style in tree(r"\color[RGB]{255,0,0} a \\ b").iter("mstyle")] == ["#ff0000"] * 2


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\text{a \nosuch}", r"unknown command \nosuch"),
        (r"\L", r"unknown command \L"),
        (r"\ce{H2O}", r"unknown command \ce"),
        (r"\begin{CD} a \end{CD}", "unknown environment CD"),
        (r"\begin{pmatrix} a \end{bmatrix}", r"\begin{pmatrix} is closed by \end{bmatrix}"),
        (r"\frac{a}", "an argument is missing"),
        (r"\left( a", r"a \right is missing"),
        (r"\left a \right)", "a is not a bracket"),
        (r"a}", "} is out of place"),
        (r"a & b", "& is out of place"),
        (r"x^a^b", "a double superscript needs braces"),
        (r"a \over b \over c", "two fractions in one group need braces"),
        (r"\hspace{wide}", "'wide' is not a length"),
        (r"\hspace{99in}", "99in is longer than the page"),
        (r"\color[rgb]{1,0} a", "[rgb]{1,0} is not a colour"),
        (r"\begin{array}{r@{.}l} 1 & 5 \end{array}", "the columns {r@{.}l} can only be l, c, r, p, | and :"),
        (r"a \tag{$x^2$}", r"a \tag can hold only a line of symbols"),
        (r"\def\a{\a} \a", r"\a does not stop expanding"),
        (r"\def\a#1{\a{#1#1}} \a x", r"\a does not stop expanding"),
        (r"\def\a{\sqrt{\a}} \a", "it is nested too deeply"),
        pytest.param(r"\color{red} a" * 2000, "it is nested too deeply", id="many switches"),
    ],
)
def test_a_refusal_names_its_cause(tex, cause):
    with pytest.raises(TexError) as refusal:
        tree(tex)
    assert str(refusal.value) == cause


def test_a_jumble_of_commands_is_converted_or_refused_but_never_crashes():
    words = [*COMMANDS, *built_in_macros(), *["{a}", "{1em}", "{}", "\\\\", *"{}ab1+^_&'[]()$"] * 20]
    chance, converted = random.Random(0), 0
    for _ in range(1000):
        try:
            converted += bool(typst_maths(tree(" ".join(chance.choices(words, k=4))), 0))
        except TexError:
            continue
    assert converted > 30


def test_typst_takes_every_formula_of_the_benchmark_that_is_parsed(pdf_of):
    lines = (Path(__file__).parents[4] / "benchmarks/maths/formulas.tex").read_text(encoding="utf-8").splitlines()
    parsed = []
    for line in lines:
        try:
            parsed += [line] if line and line[0] != "%" and tree(line) is not None else []
        except TexError:
            continue
    assert len(parsed) >= 279
    assert len(pdf_of(*(f"$${line}$$" for line in parsed)).pages) > 5


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\mathrm{argmax}\limits_c \mathbb{E}_x\limits^n y\nolimits_i", "munder(argmax,c)munderover(E,x,n)msub(y,i)"),
        (r"\overbar{x}", "mover(x,―)"),
        (r"\num{-1.5e-3} \num{1E+3} \num{2x3} \num{1 \pm e}", "−1.5×msup(10,−3)1×msup(10,3)2×31±e"),
        (r"\SI[mode=text]{3}{\kilo\meter\per\second\squared}", "3km/msup(s,2)"),
        (r"\SI{10}[\$]{\per\kg} \qty{5}{\percent} \unit{m.s^{-1}}", "$10/kg5%m.msup(s,−1)"),
        (r"\SIrange{1}{2}{mm}", "1–2mm"),
        (r"\ang{30} \ang{1;2;3}", "30°1°msup(2,′)msup(3,′′)"),
        (r"X \Vbar Y \nin \BbbR \dd x \QED", "X⫫Y∉Rdx∎"),
    ],
)
def test_what_the_first_release_printed(tex, expected):
    assert outline(tree(tex)) == expected


def test_a_space_parts_two_units_but_not_a_prefix_from_its_unit():
    assert [len(list(tree(rf"\si{{\{first}\second}}").iter("mspace"))) for first in ("meter", "milli")] == [1, 0]


@pytest.mark.parametrize("tex", [r"\qty(a + b)", r"\si{\furlong}", r"\ang{1;2;3;4}", r"\limits_a"])
def test_what_would_be_misprinted_is_refused(tex):
    with pytest.raises(TexError):
        tree(tex)
