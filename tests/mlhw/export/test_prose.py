import base64
import shutil
from pathlib import Path

import matplotlib
import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st

from mlhw.export import ExportError
from mlhw.export.document import notebook_pdf
from mlhw.export.source import Source


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Steps:\n- one\n- two", "Steps: • one • two"),
        ('<ol><li>a</li><li value="7">b</li><li>c</li></ol>', "1. a 7. b 8. c"),
        ('<input type="checkbox" checked> done <input type="checkbox"> not', "☑ done ☐ not"),
        ("3. three\n4. four", "3. three 4. four"),
        ("- a\n  - b\n\n    more", "• a ‣ b more"),
        ("mail @word or a@b.org", "mail @word or a@b.org"),
        ("above\n\n---\n\nbelow", "above below"),
        ("---\ntitle: kept\n---", "title: kept"),
        ("#panic() // not code /* */ ~ <label> = x", "#panic() // not code /* */ ~ <label> = x"),
        ('```{=typst}\n#panic("x")\n```', '#panic("x")'),
        ("<b>bold</b> <i>and</i> &amp; <kbd>Esc</kbd><br>next", "bold and & Esc next"),
        ("List<int> and a < b", "List<int> and a < b"),
        ("<int>\n\nafter", "<int> after"),
        ("shown <!-- hidden --> too<style>p {}</style>", "shown too"),
        ("<details><summary>Hint</summary>\n\nThe **hint**.\n\n</details>", "Hint The hint."),
        ('<div class="alert">\n<font color="red">Mind</font> $x$\n</div>', "Mind 𝑥"),
        ("half \ud83d an emoji", "half \ufffd an emoji"),
        ("<ul><li>one<li>two</ul>", "• one • two"),
        ('<ol type="a"><li>one<li>two</ol>', "a. one b. two"),
        ("1. one\n   1. two", "1. one A. two"),
        ("So[^1] [it].\n\n[^1]: Bishop\n\n[it]: https://example.org", "So[^1] it. [^1]: Bishop"),
        ('shown<span style="display: none">hidden</span>', "shown"),
        ("- [ ] open\n- [x] done", "• [ ] open • [x] done"),
        ("λ ≤ σ ✓ → ∈ ★", "λ ≤ σ ✓ → ∈ ★"),
        ("![badge](https://example.org/b.svg)", "[Image on the web: badge https://example.org/b.svg]"),
        ("<video src='a.mp4'></video>", "[Embedded video: open the notebook to see it. a.mp4]"),
        ("**Proof.** No square follows.\n\nMore.", "Proof. No square follows. More."),
    ],
)
def test_markdown_reads_as_in_jupyter(pdf_of, markdown, text):
    assert pdf_of(markdown).text == f"{text} 1"


@given(st.text("#$@*_=+-/\\\"'[](){}<>~`;:,.a1", min_size=1, max_size=30))
def test_text_never_runs_as_typst(make, read_pdf, tmp_path_factory, text):
    spelled = "".join(f"&#{ord(character)};" for character in text)
    source = Source(make.notebook(f"<p>{spelled}</p>"), tmp_path_factory.getbasetemp() / "a.ipynb")
    assert read_pdf(notebook_pdf(source, False)).glyphs == text + "1"


def test_links_reach_headings_and_the_web(pdf_of):
    pdf = pdf_of("[down](#My-part), [gone](#nowhere), [web](https://example.org/?a=$1&b=$x$)", "## My part")
    assert [link["uri"] for link in pdf.links] == [None, "https://example.org/?a=$1&b=$x$"]
    assert "gone" in pdf.text


def test_table_cells_stay_text(pdf_of):
    cells = ["- a", "= b", "1. c", "# d", "@e", "_f", "* g", "< h", "$5", "$6", "$|x|$", r"`a\|b`"]
    pdf = pdf_of("| one | two |\n|---|--:|\n" + "".join(f"| {cell} | end |\n" for cell in cells))
    shown = [*cells[:-2], "|𝑥|", "a|b"]
    assert pdf.text == "one two " + "".join(f"{cell} end " for cell in shown) + "1"


def test_a_stray_dollar_does_not_swallow_a_table(pdf_of):
    assert pdf_of("| price $ | b |\n|-|-|\n| cost in $ | c |").text == "price $ b cost in $ c 1"


def test_a_row_with_too_many_cells_stops_the_build(pdf_of):
    with pytest.raises(ExportError, match=r"cell 1: .*more cells than.*lost"):
        pdf_of("| a | b |\n|-|-|\n| 1 | 2 | lost |")


def test_mathml_stops_the_build(pdf_of):
    with pytest.raises(ExportError, match=r"cell 1: MathML.*<mfrac>"):
        pdf_of("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>")


def test_html_table_with_spans(pdf_of):
    pdf = pdf_of("<table><tr><th colspan=2>Both<tr><td rowspan=2>tall<td>upper<tr><td>lower</table>")
    assert pdf.word("upper")["x0"] == pytest.approx(pdf.word("lower")["x0"])
    assert pdf.word("tall")["x1"] < pdf.word("upper")["x0"]


def test_a_long_table_repeats_its_header(pdf_of):
    pdf = pdf_of("**Table 1.1.** Long.\n\n| Header |\n|-|\n" + "".join(f"| r{n} |\n" for n in range(120)))
    assert len(pdf.pages) > 1
    assert all("Header" in text for text in pdf.texts)
    assert [word for word in pdf.text.split() if word[0] == "r"] == [f"r{n}" for n in range(120)]
    assert pdf.within_margins()


@pytest.mark.parametrize(("columns", "cell"), [(3, "some words " * 12), (11, "0.123456"), (30, "0.123456")])
def test_a_wide_table_fits_without_overprinting(pdf_of, columns, cell):
    pdf = pdf_of("".join(f"|c{n}" for n in range(columns)) + "|\n" + "|-" * columns + "|\n" + f"|{cell}" * columns)
    assert pdf.within_margins()
    assert {f"c{n}" for n in range(columns)} <= set(pdf.text.split())
    assert pdf.text.split().count(cell.split()[0]) >= columns * cell.count(cell.split()[0])


@pytest.mark.parametrize("form", ["{}", "`{}`", "```\n{}\n```", "```python\nx={}\n```", "|a|b|\n|-|-|\n|c|`{}`|"])
@pytest.mark.parametrize("run", ["0a9f" * 50, "a+b*" * 60])
def test_an_unbroken_run_wraps(pdf_of, form, run):
    pdf = pdf_of(form.format(run.replace("*", r"\*") if form == "{}" else run))
    assert pdf.within_margins()
    assert run in pdf.glyphs


def test_pasted_linked_and_embedded_images(pdf_of, make, tmp_path):
    png = make.image()
    (tmp_path / "my plot.png").write_bytes(base64.b64decode(png))
    pasted = make.markdown("![](attachment:a%20b.png)", attachments={"a b.png": {"image/png": png}})
    pdf = pdf_of(pasted, "![](my%20plot.png)", f'<img src="data:image/png;base64,{png}" width="100">')
    assert [round(image["width"]) for image in pdf.pages[0].images] == [144, 144, 75]


def test_an_image_takes_its_size_from_its_style_and_stays_inside_its_list(pdf_of, make):
    source = f'src="data:image/png;base64,{make.image(size=(14, 7))}"'
    pdf = pdf_of(f'<img {source} style="width: 100px">', f"<img {source} height=100>", f"- item <img {source}>")
    styled, by_height, listed = pdf.pages[0].images
    assert (styled["width"], by_height["width"], listed["x1"]) == pytest.approx((75, 150, 532.8), abs=0.1)


def test_colour_weight_and_alignment_are_kept(pdf_of):
    pdf = pdf_of('<p align="right"><font color="DarkGreen">a</font> <span style="color:rgb(255,0,0);font-weight:700">b')
    assert pdf.char("a")["non_stroking_color"] == pytest.approx((0, 100 / 255, 0), abs=0.01)
    assert pdf.char("b")["non_stroking_color"] == pytest.approx((1, 0, 0))
    assert "Bold" in pdf.char("b")["fontname"]
    assert pdf.char("b")["x1"] == pytest.approx(532.8, abs=1)


def test_code_has_one_size_keeps_120_characters_whole_and_hangs_the_rest(pdf_of):
    whole = "f(" + "1, " * 38 + "end)"
    pdf = pdf_of("```python\nshort\n```", f"```python\n{whole}\n    g({'2, ' * 40}last)\n```")
    assert len(whole) == 120
    assert pdf.word("end)")["top"] == pytest.approx(pdf.word("f(1,")["top"])
    assert pdf.char("s")["size"] == pytest.approx(pdf.char("f")["size"])
    wrapped = [char for char in pdf.chars if abs(char["top"] - pdf.word("last)")["top"]) < 1]
    assert wrapped[0]["x0"] > pdf.char("g")["x1"]
    assert pdf.within_margins()


def test_missing_and_damaged_images_name_their_cell(pdf_of, tmp_path):
    with pytest.raises(ExportError, match=r"cell 1: cannot read the image gone\.png"):
        pdf_of("![](gone.png)")
    (tmp_path / "bad.png").write_bytes(b"not an image")
    with pytest.raises(ExportError, match=r"cell 2: .*image"):
        pdf_of("Fine.", "![](bad.png)")


@pytest.mark.parametrize("markdown", ["a \U00013000", "`\U00013000`", "$\\text{\U00013000}$"])
def test_a_character_that_no_font_has_names_its_cell(pdf_of, no_system_fonts, markdown):
    with pytest.raises(ExportError, match=r"cell 2: no font has the character .* \(U\+13000\)"):
        pdf_of("Fine λ.", markdown)


def test_answers_and_proofs_are_set_apart(pdf_of):
    pdf = pdf_of("> **Answer.** Yes.\n>\n> $$x$$", "**Proof.** First.\n\nLast. $\\blacksquare$\n\nAfter.")
    box = next(shape for shape in pdf.pages[0].rects + pdf.pages[0].curves if shape["fill"])
    assert box["top"] < pdf.word("Yes.")["top"] < pdf.char("𝑥")["bottom"] < box["bottom"]
    assert pdf.word("Last.")["x0"] == pytest.approx(pdf.word("After.")["x0"] + 10)
    assert pdf.char("■")["x1"] == pytest.approx(532.8, abs=1)


def test_going_further_is_marked(pdf_of):
    assert "EXTRA" in pdf_of("## Going further: margins").glyphs


@pytest.mark.parametrize("lines", range(33, 42, 2))
@pytest.mark.parametrize("heading", ["## Heading", "## Going further Heading", "# Heading\n## Part"])
def test_no_heading_or_caption_is_stranded(pdf_of, lines, heading):
    table = "**Table 1.1.** Caption\n\n|a|\n|-|\n|b|\n|last|"
    pdf = pdf_of("line\n\n" * lines, heading, "> **Question.** Why?", table)
    assert len({pdf.word(word)["page"] for word in ("Heading", "Why?", "Caption", "last")}) == 1


def test_a_tall_table_floats_whole_instead_of_leaving_a_gap(pdf_of):
    pdf = pdf_of("line\n\n" * 25, "**Table 1.1.** Caption\n\n|a|\n|-|\n" + "|b|\n" * 25 + "|last|", "After.")
    assert [pdf.word(word)["page"] for word in ("After.", "Caption", "last")] == [1, 2, 2]


def test_a_system_font_supplies_what_the_packaged_ones_lack(pdf_of, monkeypatch, tmp_path):
    shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSerif.ttf"), tmp_path)
    fonts = typst.Fonts

    def with_one_system_font(include_system_fonts, font_paths):
        return fonts(False, font_paths=font_paths + [str(tmp_path)] * include_system_fonts)

    monkeypatch.setattr(typst, "Fonts", with_one_system_font)
    assert pdf_of("a \ua72c").char("\ua72c")["fontname"].endswith("DejaVuSerif")
