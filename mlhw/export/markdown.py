"""Markdown to HTML, with care for the text that a Markdown reader would swallow."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

from .tags import false_tags_as_text

ADDRESS = re.compile(r"^$|^\w+:|^\.*/|/$|#|\.[a-zA-Z]")
LANGUAGE = re.compile(r"\s*([\w+#.-]*|\{.*\})\s*")
PRODUCT = re.compile(r"[a-zA-Z0-9)\]][a-zA-Z0-9(]")  # the characters just outside a pair of stars


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote such as `[^1]: Bishop` would pass for one, and vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


OPTIONS = {"typographer": True, "maxNesting": 100, "inline_definitions": True, "store_labels": True}
MARKDOWN = MarkdownIt("commonmark", OPTIONS)
MARKDOWN.enable(["table", "strikethrough", "smartquotes"])
MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]
MARKDOWN.block.ruler.at("reference", _link_definition)


def to_html(text: str, inline: bool = False) -> tuple[str, list[str]]:
    """The HTML, and the rows of pipe tables whose last cells it lacks."""
    tokens = MARKDOWN.parseInline(text) if inline else MARKDOWN.parse(text)
    _show_definitions(tokens)
    for token in tokens:
        _show_arithmetic(token.children or [])
        if token.type == "fence" and not LANGUAGE.fullmatch(token.info):  # the code began on the fence's own line
            token.content = f"{token.info.strip()}\n{token.content}"
    markup = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return false_tags_as_text(markup), list(_overfull_rows(tokens, text.split("\n")))


def _show_definitions(tokens: list[Token]) -> None:
    """`[label]: address` stays hidden only if a link says all that it does. With a number, it is a cited source."""
    used = {child.meta.get("label") for token in tokens for child in token.children or []}
    for token in (token for token in tokens if token.type == "definition"):
        key, label, address, title = (token.meta[part] for part in ("id", "label", "url", "title"))
        is_comment = address in ("", "#")  # as in `[//]: # (a comment)`
        is_hidden = is_comment or (key in used and ADDRESS.search(address) and not title and not key.isdigit())
        used.discard(key)  # a link takes the first definition of its label
        written = f"[{label}]: {MARKDOWN.normalizeLinkText(address)} {title}".strip()
        token.type, token.content = "html_block", "" if is_hidden else f"<p>{html.escape(written)}</p>\n"


def _show_arithmetic(tokens: list[Token]) -> None:
    """Markdown takes the stars of `2*3*4` and `x**2 + y**2` for emphasis, and `E[X](1-p)` for a link."""
    starts: list[int] = []
    for at, token in enumerate(tokens):
        if token.nesting > 0:
            starts.append(at)
        elif token.nesting < 0:
            opener = tokens[start := starts.pop()]
            address = str(opener.attrGet("href") or "")
            outside = _text_at(tokens, start - 1)[-1:] + _text_at(tokens, at + 1)[:1]
            if "*" in token.markup and PRODUCT.fullmatch(outside):
                opener.content = token.content = token.markup
            elif not ADDRESS.search(address) and "label" not in opener.meta:
                opener.content, token.content = "[", f"]({unquote(address)})"
            else:
                continue
            opener.type = token.type = "text"


def _text_at(tokens: list[Token], at: int) -> str:
    return tokens[at].content if 0 <= at < len(tokens) and tokens[at].type == "text" else ""


def _overfull_rows(tokens: list[Token], lines: list[str]) -> Iterator[str]:
    row, columns = "", 0
    for token in tokens:
        if token.type == "tr_open" and token.map:
            row, columns = lines[token.map[0]], 0
        columns += token.type in ("th_open", "td_open")
        if token.type == "tr_close" and len(re.findall(r"(?<!\\)\|", row.strip(">| \t"))) >= columns:
            yield row
