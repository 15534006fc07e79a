"""Whatever a student types in Markdown prints, while real HTML keeps working."""

import pytest

from mlhw.export.markdown import to_html
from mlhw.export.nodes import parse


def shown(markdown):
    return " ".join(parse(to_html(markdown)[0]).text().split())


@pytest.mark.parametrize(
    "typed",
    [
        "when 0<p we have it and p>1",
        "if 0<p and k=1 then p>1",
        "a<b and c>d",
        "the mean <y>, <a> or <y/>, and </y>",
        "List<int>, Map<K, V> and Pair<A,B>",
        "run train.py <input> <source> <link> <img> <td>",
        "<answer>42</answer> <title>Mine</title>",
        "an unclosed <b>tag, <script> or <textarea> and the rest",
        "<p and q are small",
        "<script> starts the line",
        "<!-- never closed, and my answer",
        "<?x and y?> <!z> <![CDATA[ w ]]>",
        "2*3*4, w*x + b*(y) and x**2 + y**2",
        "E[X](1-p) and f[i](x)",
        "[1]: https://example.org/a",
        "[Bishop]: https://example.org/é",
        "[Note]: important",
    ],
)
def test_text_prints_as_typed(typed):
    assert shown(typed) == typed


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("a<b and c>d, <b>bold</b>, the vector <b>", "a<b and c>d, bold, the vector <b>"),
        ("<div>if 0<p<1 or a<b then c</div>", "if 0<p<1 or a<b then c"),
        ('<div class="a>my answer</div>', '<div class="a>my answer'),
        ("x <code> and `y`", "x <code> and y"),
        ("```x = 1\ny = 2\n```\n```python\nz\n```", "x = 1 y = 2 z"),
        ("See [1].\n\n[1]: https://a.org\n[2]: https://b.org", "See 1. [1]: https://a.org [2]: https://b.org"),
        ("[it]\n\n[it]: https://a.org\n[it]: https://b.org", "it [it]: https://b.org"),
        ('[it]\n\n> [it]: https://a.org "Bishop <b>"', "it [it]: https://a.org Bishop <b>"),
        ("[//]: # (hidden)\n[comment]: <> (hidden)\n\na <!-- 0<p, <b> --> b\n\n<!--\n\nhidden\n\n-->", "a b"),
        ("*a* **b**c mis**take** [d](#e) [f](g.ipynb) [h](../data) [i]()", "a bc mistake d f h i"),
        ("<details open><summary>a</summary>b</details> <center>c<br/>d<font color = red>e", "ab cde"),
        ("<table border><tr><td nowrap>a<td title='x>y'>b</table></div>", "ab"),
        ('<a id="top"/><my-box>a</my-box> <svg><text x="1">b</text></svg>', "a b"),
    ],
)
def test_only_markup_is_hidden(markdown, text):
    assert shown(markdown) == text


def test_it_reaches_the_pdf(pdf_of):
    pdf = pdf_of("when 0<p we have $x$ and p>1 <button>Go</button>\n\n[1]: https://example.org/a")
    assert pdf.text == "when 0<p we have 𝑥 and p>1 Go [1]: https://example.org/a 1"
    assert [link["uri"] for link in pdf.links] == ["https://example.org/a"]


def test_a_per_cent_sign_that_hides_the_end_of_a_formula_draws_a_warning(pdf_of, caplog):
    pdf_of(r"$i % 2 = 0$, but $5% a \% b$", "$$a % meant\n+ b$$")
    assert caplog.messages == [r"work.ipynb, cell 1: % hides the rest of $i % 2 = 0$. To print it, write \%."]
