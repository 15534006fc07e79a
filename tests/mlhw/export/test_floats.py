"""What stays together on a page."""

import pytest
import typst

LINE = "line\n\n"


@pytest.fixture
def figure(make):
    def cell(height, caption="Caption."):
        return make.code(make.output({"image/png": make.image(size=(6, height))}), f"**Figure 1.1.** {caption}")

    return cell


def pages_of(pdf, *words):
    return [pdf.word(word)["page"] for word in words]


def test_figures_on_the_last_page_stand_together(pdf_of, figure):
    upper, lower = pdf_of(LINE * 32, figure(3), figure(2)).pages[1].images
    assert 0 < lower["top"] - upper["bottom"] < 50


def test_a_figure_floats_past_text_but_not_past_the_next_section(pdf_of, figure):
    pdf = pdf_of(LINE * 18, figure(6), "Text.", "## Heading")
    assert pages_of(pdf, "Text.", "Caption.", "Heading") == [1, 2, 2]


def test_a_reading_waits_for_its_figure(pdf_of, figure, make):
    pdf = pdf_of(LINE * 18, figure(6), make.code("Text.", tags=["reading"]))
    assert pages_of(pdf, "Caption.", "Text.") == [2, 2]


def test_a_one_line_pointer_stays_with_its_figure(pdf_of, figure):
    pdf = pdf_of(LINE * 18, "Figure 1.1 shows it.", figure(6), "Text.")
    assert pages_of(pdf, "line", "shows", "Caption.") == [1, 2, 2]


def test_an_algorithm_stays_whole_between_two_rules(pdf_of):
    pdf = pdf_of(LINE * 28, "> **Algorithm 2.1. Name.**\n" + "> 1. step\n" * 12 + "> 1. Last.")
    assert pages_of(pdf, "Name.", "Last.") == [2, 2]
    rules = {round(edge["top"]) for edge in pdf.pages[1].edges if edge["width"] > 400}
    assert min(rules) < pdf.word("Name.")["top"] < pdf.word("Last.")["top"] < max(rules)


def test_each_figure_is_in_order_after_its_text_and_at_most_a_page_later(pdf_of, figure):
    heights = [6, 1, 5, 5, 2, 6, 3]
    pdf = pdf_of(*(cell for n, height in enumerate(heights) for cell in (LINE * 5, f"t{n}", figure(height, f"f{n}"))))
    figures = [pdf.text.index(f"f{n}") for n in range(len(heights))]
    assert figures == sorted(figures)
    for n, position in enumerate(figures):
        assert pdf.text.index(f"t{n}") < position
        assert pdf.word(f"f{n}")["page"] - pdf.word(f"t{n}")["page"] <= 1


def test_more_figures_do_not_mean_more_layouts(pdf_of, figure, monkeypatch):
    trials = []

    class Counting:
        def __init__(self, *arguments, compiler=typst.Compiler, **options):
            self.compiler = compiler(*arguments, **options)

        def __getattr__(self, name):
            trials.append(name == "eval")
            return getattr(self.compiler, name)

    monkeypatch.setattr(typst, "Compiler", Counting)
    pdf_of(*(cell for _ in range(12) for cell in ("## Part", LINE * 7, figure(3.3), "Text.")))
    assert 1 <= sum(trials) <= 3


@pytest.mark.parametrize(("lines", "pages"), [(18, [2, 2]), (40, [1, 2])])
def test_an_answer_box_is_split_only_if_it_fills_most_of_a_page(pdf_of, lines, pages):
    pdf = pdf_of(LINE * 25, "> **Answer.** First.\n>\n" + "> line\n>\n" * lines + "> Last.")
    assert pages_of(pdf, "First.", "Last.") == pages


@pytest.mark.parametrize("form", ["Thus\n{}\nend.", "*Thus*\n\n{}", "**Proof.** A.\n\nThus\n{}\n$\\blacksquare$"])
def test_a_display_keeps_its_lead_in(pdf_of, form):
    display = r"$$\begin{pmatrix} 1 \\ 2 \\ 3 \\ 4 \\ 5 \end{pmatrix} \tag{9}$$"
    assert pages_of(pdf_of(LINE * 35, form.format(display)), "line", "Thus", "(9)") == [1, 2, 2]


def test_a_heading_keeps_its_question_and_the_answer_in_the_next_cell(pdf_of):
    pdf = pdf_of(LINE * 31, "## Heading\n> **Question.** Why?", "> **Answer.** So.\n>\n" + "> line\n>\n" * 8)
    assert pages_of(pdf, "Heading", "Why?", "So.") == [2, 2, 2]


@pytest.mark.parametrize(
    "text",
    [
        "One.\n\\pagebreak\nTwo.",
        "One.\n\n$$\\newpage$$\n\nTwo.",
        "\\newpage\n\nOne.\n\n\\clearpage\n\n\\newpage\n\nTwo.",
        'One.\n\n<h2 style="break-before: page">Two.</h2>',
        "- One.\n\n  \\newpage\n\n  Two.",
    ],
)
def test_a_page_break_starts_one_new_page(pdf_of, text):
    assert pages_of(pdf_of(text), "One.", "Two.") == [1, 2]


def test_a_page_break_in_code_or_in_a_sentence_is_text(pdf_of):
    assert pdf_of("Type \\newpage here.\n\n`\\newpage`").texts == ["Type \\newpage here. \\newpage 1"]
