"""Drawings that a browser makes from the markup of a page."""

import pytest

SPRITES = (
    "<svg style='width:0;height:0'><defs><symbol id='dot' viewBox='0 0 8 8'><path d='M0 0h8v8z'/></symbol></defs></svg>"
)


@pytest.mark.parametrize("link", ["xlink:href", "href"])
def test_an_icon_takes_its_shape_from_another_svg(pdf_of, make, link):
    html = f"<div>{SPRITES}<b>Grid</b> (x: 3) <svg class='icon'><use {link}='#dot'></use></svg><button>Copy</button>"
    pdf = pdf_of(make.code(make.output({"text/html": html})))
    assert pdf.text == "Grid (x: 3) 1"
    assert 0 < max(curve["width"] for curve in pdf.pages[0].curves) < 10


def test_an_svg_may_be_written_as_html(pdf_of):
    assert "a b" in pdf_of('<svg width="50" height="20"><text y="15">a&nbsp;b</text></svg>').text


def test_a_mermaid_diagram_is_its_source_with_a_note(pdf_of, caplog):
    note = "Mermaid diagram: JupyterLab draws it, and the PDF has its source."
    assert (
        pdf_of("My plan:\n\n```mermaid\nflowchart LR\n  a --> b\n```").text
        == f"My plan: [{note}] flowchart LR a --> b 1"
    )
    assert caplog.messages == [f"work.ipynb, cell 1: {note}"]
