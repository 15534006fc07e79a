"""Markdown to HTML, with care for the text that a Markdown reader or a browser would swallow."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

NEED_NO_END = {"br", "hr", "img", "wbr", "col", "source", "embed", "input", "link", "meta", "p", "li", "dt", "dd"}
NEED_NO_END |= {"tr", "td", "th", "thead", "tbody", "tfoot", "div", "span", "center", "font", "a"}


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote such as `[^1]: Bishop` would pass for one, and vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


MARKDOWN = MarkdownIt("commonmark", {"typographer": True, "maxNesting": 100})
MARKDOWN.enable(["table", "strikethrough", "smartquotes"])
MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]
MARKDOWN.block.ruler.at("reference", _link_definition)


def to_html(text: str) -> tuple[str, list[str]]:
    """The HTML, and the rows of pipe tables whose last cells it lacks."""
    tokens = MARKDOWN.parse(text)
    markup = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return _stray_tags_as_text(markup), list(_overfull_rows(tokens, text.split("\n")))


def _stray_tags_as_text(markup: str) -> str:
    """A browser would swallow the `<int>` of `List<int>`, or all that follows a lone `<script>`."""
    real = NEED_NO_END | {name.lower() for name in re.findall(r"</([\w-]+)", markup)}
    opening = r"<(?=([a-zA-Z][\w-]*)[^<>]*(?<!/)>)"
    return re.sub(opening, lambda found: "<" if found[1].lower() in real else "&lt;", markup)


def _overfull_rows(tokens: list[Token], lines: list[str]) -> Iterator[str]:
    row, columns = "", 0
    for token in tokens:
        if token.type == "tr_open" and token.map:
            row, columns = lines[token.map[0]], 0
        columns += token.type in ("th_open", "td_open")
        if token.type == "tr_close" and len(re.findall(r"(?<!\\)\|", row.strip(">| \t"))) >= columns:
            yield row
