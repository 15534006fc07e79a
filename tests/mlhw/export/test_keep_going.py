"""One item that cannot be printed stops the build, or on request becomes a note and a warning."""

import pytest

from mlhw.export import ExportError, prose
from mlhw.export.syntax import Code
from mlhw.export.tex import Formulas

WIDE = "W" * 47


@pytest.mark.parametrize(
    ("item", "shown"),
    [
        (r"$\nosuch{x}$", r"\nosuch{x}"),
        (r"$\eqref{nowhere}$", r"\eqref{nowhere}"),
        (rf"$$\frac{{{WIDE * 2}}}{{2}}$$", "toowide"),
        ("![Diagram](gone.png)", "gone.png"),
        ("![](data:image/png;base64,AAAA)", "base64,AAAA"),
        ("![](data:image/svg+xml,%3Csvg%3E%3Cg%3E)", "<svg><g>"),
        ('<svg width="0" height="0"><g></g></svg>', "<g></g>"),
        ("\n\n|a|\n|-|\n|1|lost|\n\n", "|1|lost|"),
        (f"\n\n|a|b|\n|-|-|\n|{WIDE}|{WIDE}|\n\n", "toowide"),
        ("\U00013000", "⟨U+13000⟩"),
        ("\x07", "⟨U+0007⟩"),
    ],
)
def test_one_bad_item(pdf_of, no_system_fonts, caplog, item, shown):
    cells = "Fine.", f"Before $y$ {item} after."
    with pytest.raises(ExportError, match=r"^work\.ipynb, cell 2: "):
        pdf_of(*cells)
    glyphs = pdf_of(*cells, keep_going=True).glyphs
    assert glyphs.startswith("Fine.Before𝑦")
    assert shown in glyphs
    assert "after." in glyphs
    assert [message.partition(":")[0] for message in caplog.messages] == ["work.ipynb, cell 2"]


def test_a_formula_that_only_typst_rejects_costs_only_itself(pdf_of, monkeypatch, caplog):
    convert = Formulas.convert

    def faulty(self, formula):
        return Code("$nosuch$") if formula.written == "$b$" else convert(self, formula)

    monkeypatch.setattr(Formulas, "convert", faulty)
    text = pdf_of("$a$ and $b$ and $c$", keep_going=True).text
    assert text == "𝑎 and [Not printed: cannot be typeset: unknown variable: nosuch] $b$ and 𝑐 1"
    assert caplog.messages == ["work.ipynb, cell 1: cannot be typeset: unknown variable: nosuch"]


def test_a_fault_that_typst_cannot_locate_is_traced_to_its_cell_and_links_to_it_survive(pdf_of, monkeypatch):
    monkeypatch.setitem(prose.WRAPPERS, "u", "(body => context captioned-figure(1, 2, 3))")
    cells = "[Go](#Target)", "Two.", "## Target\n<u>x</u>", "Four."
    with pytest.raises(ExportError, match="cell 3: cannot be typeset"):
        pdf_of(*cells)
    pdf = pdf_of(*cells, keep_going=True)
    assert pdf.text.endswith("## Target <u>x</u> Four. 1")
    assert len(pdf.links) == 1


def test_html_nested_too_deeply(pdf_of):
    assert "nested too deeply" in pdf_of("<div>" * 500 + "x", keep_going=True).text


def test_a_damaged_figure_keeps_its_caption(pdf_of, make):
    cell = make.code(make.output({"image/png": "AAAA"}), "**Figure 1.1.** Caption.")
    assert pdf_of(cell, keep_going=True).text.endswith("image/png output Figure 1.1. Caption. 1")


def test_a_runaway_output_shows_its_beginning(pdf_of, make):
    text = pdf_of(make.code(make.output({"text/plain": "a short line of output\n" * 60_000})), keep_going=True).text
    assert text.startswith("[Not printed: 60,000 lines of text are too many; the limit is 50,000.] a short line")
