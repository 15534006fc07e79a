import pytest

from mlhw.export import ExportError


@pytest.mark.parametrize(
    ("markdown", "glyphs"),
    [
        (r"$ \alpha + \beta $", "𝛼+𝛽"),
        (r"\\(\alpha\\) and \\[\beta\\]", "𝛼and𝛽"),
        (r"\begin{align} a &= b \\ c &= d \end{align}", "𝑎=𝑏𝑐=𝑑"),
        (r"\begin{equation} a \odot b \end{equation}", "𝑎⊙𝑏"),
        ("$$\na\n+ b\n=\nc\n$$", "𝑎+𝑏=𝑐"),
        ("> $$\n> a\n> + b\n> $$", "𝑎+𝑏"),
        (r"${\rm ab}\,c$", "ab𝑐"),
        (r"$\mathbf{w}\boldsymbol{\mu}\mathbb{R}$", "𝐰𝝁ℝ"),
        (r"$a * b * c_1$ _x_", "𝑎∗𝑏∗𝑐1x"),
        (r"$\pm$3 and $2\times$3", "±3and2×3"),
        (r"$\text{if $x$ is 5\%}$", "if𝑥is5%"),
        ("$$a % a comment\n+ b$$", "𝑎+𝑏"),
        (r"$\textcolor{red}{a} \color{blue} b$", "𝑎𝑏"),
        (r"$\def\pair#1#2{(#1,#2)} \pair{a}{b}$", "(𝑎,𝑏)"),
        (r"$\DeclareMathOperator{\tr}{tr} \tr A$", "tr𝐴"),
        (r'$\text{"); #panic() //}$', '");#panic()//'),
        (r"$\lVert x\rVert \left\lVert y \right\rVert \|z\|$", "‖𝑥‖‖𝑦‖‖𝑧‖"),
        (r"$a \bmod b$", "𝑎mod𝑏"),
        (r"$\color[rgb]{1,0,0} y$", "𝑦"),
        (r"$95% \pm 2$", "95%±2"),
        (r"$\square x$", "□𝑥"),
        (r"$\fbox{a} \textnormal{b} \space \hphantom{x} c \newline d$", "ab𝑐𝑑"),
    ],
)
def test_maths_that_jupyter_shows(pdf_of, markdown, glyphs):
    assert pdf_of(markdown).glyphs == glyphs + "1"  # the page number


@pytest.mark.parametrize(
    "text", ["from $5 to $10", "$5-$10", "5$ or 10$", "just $5.", r"a \word here", "$1,000 or $2,000 a year"]
)
def test_prices_and_backslashes_are_text(pdf_of, text):
    assert pdf_of(text).text == f"{text} 1"


def test_a_price_beside_maths(pdf_of):
    assert pdf_of(r"$5 for each $x$, or \$6 or \\$7").text == "$5 for each 𝑥, or $6 or $7 1"


def test_dollars_in_code_are_code(pdf_of):
    pdf = pdf_of("`$a$` and\n\n    echo $HOME $PATH\n\n```\n$$b$$ \\$\n```")
    assert pdf.text == r"$a$ and echo $HOME $PATH $$b$$ \$ 1"


def test_a_macro_serves_later_cells(pdf_of):
    pdf = pdf_of(r"$\newcommand{\R}{\mathbb{R}} \newcommand{\sq}[1]{#1^2}$", r"$\sq{\R}$")
    assert pdf.glyphs == "ℝ21"


def test_a_tag_stands_in_the_margin_and_prose_links_to_it(pdf_of):
    pdf = pdf_of("By (8.1), not (8.2).", r"$$\begin{aligned} a &= b \\ &= c \end{aligned} \tag{8.1}$$")
    assert pdf.word("(8.1)")["x1"] == pytest.approx(532.8, abs=1)
    assert len(pdf.links) == 1


def test_labels_number_their_own_lines(pdf_of):
    pdf = pdf_of(
        r"See \eqref{b}, \ref{a} and $\eqref{c}$.",
        r"\begin{align} a &= 0 \label{a} \\ x &= 0 \\ b &= 0 \tag{7} \label{b} \end{align}",
        r"\begin{equation} \label{c} c \end{equation}",
    )
    assert pdf.text.startswith("See (7), 1 and (2).")
    for tag, letter in {"(1)": "𝑎", "(7)": "𝑏", "(2)": "𝑐"}.items():
        assert pdf.word(tag)["top"] == pytest.approx(pdf.char(letter)["top"], abs=3)
        assert pdf.word(tag)["x1"] == pytest.approx(532.8, abs=1)


def test_a_line_break_needs_no_environment(pdf_of):
    pdf = pdf_of(r"$$a \\ b$$")
    assert pdf.char("𝑏")["top"] > pdf.char("𝑎")["bottom"]


def test_spaces_have_their_widths_in_tex(pdf_of):
    pdf = pdf_of(r"$1\!2\;3\quad4$")
    gaps = [pdf.char(b)["x0"] - pdf.char(a)["x1"] for a, b in ("12", "23", "34")]
    assert gaps == pytest.approx([10.5 * -3 / 18, 10.5 * 5 / 18, 10.5], abs=0.2)


def test_the_limit_of_argmax_is_centred_below_it(pdf_of):
    pdf = pdf_of(r"$$\operatorname*{arg\,max}_c$$")
    assert pdf.char("𝑐")["top"] > pdf.char("g")["top"] + 5
    assert pdf.char("r")["x1"] < pdf.char("𝑐")["x0"] < pdf.char("x")["x0"]


def test_a_norm_hugs_its_argument(pdf_of):
    pdf = pdf_of(r"$\|y\|_2$")
    assert pdf.char("𝑦")["x0"] - pdf.char("‖")["x1"] < 1


def test_over_makes_a_fraction_inside_its_brackets(pdf_of):
    pdf = pdf_of(r"$$\left( a \over b \right)$$")
    assert pdf.char("𝑎")["x0"] == pytest.approx(pdf.char("𝑏")["x0"], abs=1)
    assert pdf.char("𝑎")["bottom"] < pdf.char("𝑏")["bottom"] - 8


def test_an_array_keeps_its_rules(pdf_of):
    pdf = pdf_of(r"$$\begin{array}{c|c} a & b \\ \hline c & d \end{array}$$")
    assert len(pdf.pages[0].lines) == 2


def test_a_slightly_wide_equation_shrinks(pdf_of):
    pdf = pdf_of("$$" + "+".join(["x"] * 30) + r"\tag{1}$$")
    assert pdf.within_margins()
    assert max(char["x1"] for char in pdf.chars if char["text"] == "𝑥") < pdf.word("(1)")["x0"]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        (r"$\nosuch{x}$", r"cannot typeset \$\\nosuch\{x\}\$ \(unknown command \\nosuch"),
        (r"$\frac{a$", r"cannot typeset \$\\frac\{a\$"),
        (r"\begin{itemize} \item a \end{itemize}", r"cannot typeset \\begin\{itemize\}"),
        (r"$\newcommand{\loop}{\loop x} \loop$", "cannot typeset"),
        (r"\eqref{missing}", r"\\eqref\{missing\} refers to no \\label"),
        (r"$$a \tag{1} \tag{2}$$", r"a \\tag needs a display"),
        ("$$" + "+".join(["x"] * 80) + r"\\ y$$", r"\$\$x\+x.* is too wide"),
        ("$" + "f(x)" * 60 + "$", r"\$f\(x\).* is too wide"),
        ("$\\frac{" + "+".join(["x"] * 120) + "}{2}$", r"\$\\frac.* is too wide"),
    ],
)
def test_what_cannot_be_typeset_names_its_cell(pdf_of, markdown, message):
    with pytest.raises(ExportError, match=rf"^work\.ipynb, cell 2: {message}"):
        pdf_of("Fine.", markdown)


@pytest.mark.parametrize("form", ["${}$", "$${}$$", r"$\displaystyle \left[{}\right]$"])
@pytest.mark.parametrize("sign", ["+", ", "])
def test_a_long_sum_or_list_wraps(pdf_of, form, sign):
    pdf = pdf_of(form.format(sign.join(["x"] * 120)))
    assert pdf.within_margins()
    assert pdf.glyphs.count("𝑥") == 120
    assert pdf.char("𝑥")["size"] == pytest.approx(10.5)


def test_displaystyle_sets_a_fraction_at_full_size_and_clear_of_the_next(pdf_of):
    pdf = pdf_of(r"$\displaystyle \frac{a}{b}$", r"$\displaystyle \frac{c}{d}$")
    assert pdf.char("𝑎")["size"] == pytest.approx(10.5)
    assert pdf.char("𝑐")["top"] - pdf.char("𝑏")["top"] > 14


@pytest.mark.parametrize("space", [r"\hspace{10mm}", r"\hspace*{1 cm}", r"\kern28.5pt"])
def test_lengths_in_any_unit(pdf_of, space):
    pdf = pdf_of(f"$1{space} 2$")
    assert pdf.char("2")["x0"] - pdf.char("1")["x1"] == pytest.approx(30, abs=1)


def test_a_space_after_an_escape_in_text_is_kept(pdf_of):
    assert pdf_of(r"$\text{50\% of a\_ b}$").text == "50% of a_ b 1"


def test_bold_text_leaves_its_maths_alone(pdf_of):
    pdf = pdf_of("**bold $x$** and $y$")
    assert pdf.char("𝑥")["fontname"] == pdf.char("𝑦")["fontname"]


@pytest.mark.parametrize("form", ["${}$", "$${}$$"])
def test_a_comma_sits_right_after_its_symbol(pdf_of, form):
    pdf = pdf_of(form.format(r"J(\mathbf{w}) = \sum_{i=1}^n \max(0, \, -y_i \, \mathbf{w}^\top \mathbf{x}_i) + a + b"))
    assert pdf.char(",")["x0"] == pytest.approx(pdf.char("0")["x1"], abs=0.1)


@pytest.mark.parametrize("formula", ["$u\\ $", "$$u\\ $$", "$$u\\\n$$"])
def test_a_formula_may_end_with_a_space_command(pdf_of, formula):
    assert pdf_of(f"The gap {formula} is small.").text == "The gap 𝑢 is small. 1"


def test_limits_go_below_a_word_in_any_font(pdf_of):
    pdf = pdf_of(r"$$\mathrm{argmax}\limits_c \; s$$")
    assert pdf.char("a")["x0"] < pdf.char("𝑐")["x0"] < pdf.char("x")["x0"]
