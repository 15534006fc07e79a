"""What a node of HTML is: a block, something unseen, or one of the report's conventions."""

import re
from collections.abc import Iterable

from turbohtml import Element, Node, Text

from .styles import css

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {"p", "div", "pre", "ul", "ol", "li", "dl", "dt", "dd", "hr", "table", "blockquote"}
BLOCKS |= {"center", "details", "summary", "figure", "figcaption", "section", "article", "header", "footer"}
INVISIBLE = {"style", "script", "button", "template", "link", "meta", "title"}
QUOTES = {"Answer.": "answer", "Question.": "question", "Warning.": "banner", "Stand-in data.": "banner"}


def tag_of(node: Node | None) -> str:
    return node.tag if isinstance(node, Element) else ""


def visible(children: Iterable[Node]) -> list[Node]:
    """Without comments, scripts and the white space around blocks."""

    def shows(node: Node) -> bool:
        if not isinstance(node, Text):
            return isinstance(node, Element) and node.tag not in INVISIBLE and css(node, "display") != "none"
        return bool(node.data.strip(" \t\n")) or not {tag_of(node.previous_sibling), tag_of(node.next_sibling)} & BLOCKS

    return list(filter(shows, children))


def lead(node: Node) -> str:
    """The bold text that a paragraph starts with."""
    first = node.children[0] if tag_of(node) == "p" and node.children else None
    return first.text if first is not None and tag_of(first) == "strong" else ""


def quote_style(quote: Node) -> str:
    return QUOTES.get("".join(map(lead, visible(quote.children)[:1])), "quotation")


def is_opening(node: Node) -> bool:
    """Whether it is a heading or a question, which must stay with whatever comes next."""
    return tag_of(node) in HEADINGS or (tag_of(node) == "blockquote" and quote_style(node) == "question")


def slug(text: str) -> str:
    """The same for a heading, for Jupyter's anchor to it and for GitHub's."""
    return re.sub(r"[\W_]+", "", text).lower()


def whole_number(node: Element, attribute: str) -> int:
    """The attribute's value, or 1."""
    found = re.match(r"\s*(\d{1,9})", node.attr(attribute) or "")
    return int(found[1]) if found else 1
