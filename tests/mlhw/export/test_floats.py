import pytest


@pytest.fixture
def figure(make):
    def cell(height, caption="Caption."):
        return make.code(make.output({"image/png": make.image(size=(6, height))}), f"**Figure 1.1.** {caption}")

    return cell


def test_floats_on_the_last_page_stand_together(pdf_of, figure):
    upper, lower = pdf_of("line\n\n" * 32, figure(3), figure(2)).pages[1].images
    assert 0 < lower["top"] - upper["bottom"] < 50


@pytest.mark.parametrize(
    ("lines", "heading", "page"), [(30, "## Heading", 2), (18, "## Heading", 1), (18, "# Heading", 2)]
)
def test_a_section_waits_for_a_float_if_that_costs_little_and_a_chapter_always(pdf_of, figure, lines, heading, page):
    pdf = pdf_of("line\n\n" * lines, figure(6), heading, "After.")
    assert (pdf.word("Caption.")["page"], pdf.word("Heading")["page"]) == (2, page)


def test_figures_keep_their_order(pdf_of, figure):
    pdf = pdf_of("line\n\n" * 20, figure(6, "First."), figure(1, "Second."), "After.")
    assert pdf.text.index("After.") < pdf.text.index("First.") < pdf.text.index("Second.")
