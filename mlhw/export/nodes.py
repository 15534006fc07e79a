"""What a node of HTML is: a block, something unseen, or one of the report's conventions."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .styles import css

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {"p", "div", "pre", "ul", "ol", "li", "dl", "dt", "dd", "hr", "table", "blockquote"}
BLOCKS |= {"center", "details", "summary", "figure", "figcaption", "section", "article", "header", "footer"}
INVISIBLE = {"style", "script", "template", "link", "meta", "title"}
LINE_LENGTH = 105  # characters, about
QUOTES = {"Answer.": "answer", "Question.": "question", "Warning.": "banner", "Stand-in data.": "banner"}


def parse(markup: str) -> LexborNode:
    """The body of a page with this markup, as a browser reads it."""
    # The parser would drop half of a surrogate pair without a trace.
    markup = re.sub("[\ud800-\udfff]", "\ufffd", markup)
    body = LexborHTMLParser(f"<!doctype html><body>{markup}").body
    assert body is not None
    return body


def children(node: LexborNode) -> list[LexborNode]:
    return list(node.iter(include_text=True))


def reached_by(step: str, node: LexborNode) -> Iterator[LexborNode]:
    """The elements met by going to the "parent", the "prev" or the "next" node again and again."""
    while node := getattr(node, step):
        if node.is_element_node:
            yield node


def tag_of(node: LexborNode | None) -> str:
    return (node.tag or "") if node and node.is_element_node else ""


def visible(nodes: Iterable[LexborNode]) -> list[LexborNode]:
    """Without comments, scripts and the white space around blocks."""

    def shows(node: LexborNode) -> bool:
        if not node.is_text_node:
            return node.is_element_node and node.tag not in INVISIBLE and css(node, "display") != "none"
        return bool(node.text().strip(" \t\n")) or not {tag_of(node.prev), tag_of(node.next)} & BLOCKS

    return list(filter(shows, nodes))


def lead(node: LexborNode) -> str:
    """The bold text that a paragraph starts with."""
    first = node.first_child if tag_of(node) == "p" else None
    return first.text() if first is not None and tag_of(first) == "strong" else ""


def quote_style(quote: LexborNode) -> str:
    label = "".join(map(lead, visible(children(quote))[:1]))
    return "algorithm" if label.startswith("Algorithm ") else QUOTES.get(label, "quotation")


def is_pointer(node: LexborNode) -> bool:
    """Whether it is a paragraph of one line that sends the reader to a figure."""
    text = node.text()
    return tag_of(node) == "p" and not lead(node) and len(text) <= LINE_LENGTH and bool(re.search(r"Figure \d", text))


def is_opening(node: LexborNode) -> bool:
    """Whether it is a heading, a question or a pointer, which must stay with whatever comes next."""
    is_question = tag_of(node) == "blockquote" and quote_style(node) == "question"
    return tag_of(node) in HEADINGS or is_question or is_pointer(node)


def slug(text: str) -> str:
    """The same for a heading, for Jupyter's anchor to it and for GitHub's."""
    return re.sub(r"[\W_]+", "", text).lower()


def whole_number(node: LexborNode, attribute: str) -> int:
    """The attribute's value, or 1."""
    found = re.match(r"\s*(\d{1,9})", node.attrs.sget(attribute))
    return int(found[1]) if found else 1
