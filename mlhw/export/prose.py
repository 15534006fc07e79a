"""Markdown and HTML to Typst, by Jupyter's own route: set the maths aside, make HTML, and read that."""

import base64
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from turbohtml import Element, Node, Text, parse_fragment

from .draft import Draft, Opening
from .source import CONTROLS, ExportError
from .styles import alignment, apply_id_rules, colour, css, pixels
from .syntax import Code, as_code, call, sequence
from .tables import overfull_row, table_grid
from .tex import MATHS

MARKDOWN = MarkdownIt("commonmark", {"typographer": True, "maxNesting": 100})
MARKDOWN.enable(["table", "strikethrough", "smartquotes"])
MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote such as `[^1]: Bishop` would pass for one, and vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


MARKDOWN.block.ruler.at("reference", _link_definition)

SIZE_LIMIT = 50_000  # hundreds of pages from one output: surely a loop that ran away

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
WRAPPERS = {
    **dict.fromkeys(["b", "strong"], "strong"),
    **dict.fromkeys(["i", "em", "cite", "var", "dfn"], "emph"),
    **dict.fromkeys(["s", "del", "strike"], "strike"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **{"sub": "sub", "sup": "super", "mark": "highlight", "small": "smaller", "q": "quote"},
    **{"dt": "term", "summary": "term", "dd": "indented", "figcaption": "smaller"},
}
BLOCKS = HEADINGS | {"p", "div", "pre", "ul", "ol", "li", "dl", "dt", "dd", "hr", "table", "blockquote"}
BLOCKS |= {"center", "details", "summary", "figure", "figcaption", "section", "article", "header", "footer"}
INVISIBLE = {"style", "script", "button", "template", "link", "meta", "title"}
INTERACTIVE = {"iframe", "video", "audio", "canvas", "object", "embed"}
NEED_NO_END = {"br", "hr", "img", "wbr", "col", "source", "embed", "input", "link", "meta", "p", "li", "dt", "dd"}
NEED_NO_END |= {"tr", "td", "th", "thead", "tbody", "tfoot", "div", "span", "center", "font", "a"}

# Letters and digits pass through Markdown unchanged wherever they stand.
PLACEHOLDER = re.compile(r"mlhwformula(\d+)x")
MENTION = re.compile(
    r"(?P<name>\b(?:Figure|Table)\s\d+(?:\.\d+)*|\(\w+(?:\.\d+)+\))|(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)\]’”])"
)
PLAIN_WORDS = re.compile(r"(?=.*[a-zA-Z]{2} +[a-zA-Z]{2})[^\\]*", re.DOTALL)
CAPTION = re.compile(r"(Figure|Table) \w+(\.\d+)*\.")
QUESTION_ID = re.compile(r"\s*\(([A-Z]+\d+-[\w.]+)\)\s*$")
SQUARE = re.compile(r"\$\s*(\\hfill|\\quad)?\s*\\blacksquare\s*\$")
QUOTES = {"Answer.": "answer", "Question.": "question", "Warning.": "banner", "Stand-in data.": "banner"}


@dataclass
class Prose:
    """Converts the text of one cell."""

    draft: Draft
    notebook: Path
    place: str
    attachments: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def markdown(self, text: str, figure: Code | None = None) -> Code:
        """`figure` is the image that the text's first paragraph is the caption of."""
        text = self._set_maths_aside(text)
        tokens = MARKDOWN.parse(text)
        if row := overfull_row(tokens, text.split("\n")):
            advice = "a row has more cells than its header; write a bar inside a cell as \\|"
            raise ExportError(f"{self.place}: {advice}: {self._restored(row)}")
        markup = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
        nodes = _visible(parse_fragment(_stray_tags_as_text(markup)).children)
        if figure:
            first = call("captioned-figure", self._float_name(nodes[0]), figure, self._caption(nodes[0]))
            code = sequence([first, self._flow(nodes[1:])])
        else:
            code = self._flow(nodes)
        return Opening(code) if nodes and _is_opening(nodes[-1]) else code

    def inline(self, text: str) -> Code:
        return self._flow(parse_fragment(MARKDOWN.renderInline(self._set_maths_aside(text))).children)

    def html(self, markup: str) -> Code:
        root = parse_fragment(markup)
        apply_id_rules(root)
        for node in root.descendants:
            if isinstance(node, Text):
                node.data = self._set_maths_aside(CONTROLS.sub("", node.data), maybe_text=True)
        return self._flow(root.children)

    def latex(self, text: str) -> Code:
        """Jupyter shows a text/latex output as plain text with maths in it."""
        text = re.sub(r"(?<!\\)\\[][()]", r"\\\g<0>", text)
        return call("paragraph", self._text(self._set_maths_aside(text).strip()))

    def verbatim(self, text: str, style: str, language: str | None = None) -> Code:
        self._check_size(text.count("\n"), "lines of text")
        self.draft.note_characters(text, self.place)
        text = text.expandtabs().strip("\n")
        if style == "listing":
            self.draft.code_widths.update(map(len, text.split("\n")))
        return call(style, text, language)

    def _check_size(self, count: int, what: str) -> None:
        if count > SIZE_LIMIT:
            raise ExportError(f"{self.place}: {count:,} {what} are too many; the limit is {SIZE_LIMIT:,}.")

    def _set_maths_aside(self, text: str, maybe_text: bool = False) -> str:
        def replace(found: re.Match[str]) -> str:
            if found["code"] or (maybe_text and PLAIN_WORDS.fullmatch(found[0])):
                return found[0]
            return f"mlhwformula{self.draft.formulas.add(found, self.place, self.notebook, maybe_text)}x"

        return MATHS.sub(replace, text.replace("\r\n", "\n"))

    def _restored(self, text: str) -> str:
        """Dollars in code and in addresses were not maths after all."""
        return PLACEHOLDER.sub(lambda found: self.draft.formulas.all[int(found[1])].written, text)

    def _flow(self, children: Iterable[Node]) -> Code:
        """Sibling nodes, where a caption belongs to the table after it and a proof runs to its square."""
        nodes, parts, at = _visible(children), [], 0
        while at < len(nodes):
            node, lead, taken = nodes[at], _lead(nodes[at]), 1
            following = nodes[at + 1] if at + 1 < len(nodes) else None
            if _tag(following) == "table" and CAPTION.fullmatch(lead):
                assert isinstance(following, Element)
                parts.append(self._table(following, self._caption(node), self._float_name(node)))
                taken = 2
            elif lead.startswith("Proof"):
                taken = self._proof_length(nodes[at:])
                body = sequence([self._node(node), self._flow(nodes[at + 1 : at + taken])])
                parts.append(call("proof", body))
            else:
                parts.append(self._node(node))
            at += taken
        return sequence(parts)

    def _proof_length(self, nodes: list[Node]) -> int:
        ends = (count for count, node in enumerate(nodes, 1) if r"\blacksquare" in self._restored(node.text))
        return next(ends, 1)

    def _node(self, node: Node) -> Code:
        if not isinstance(node, Element):
            return self._text(node.text, after=node.previous_sibling, before=node.next_sibling)
        code = self._styled(node, self._element(node))
        if name := node.attr("id") or (node.tag == "a" and node.attr("name")):
            code = sequence([self.draft.anchor(self.notebook, _slug(name)), code])
        return code

    def _styled(self, node: Element, code: Code) -> Code:
        if ink := colour(css(node, "color")):
            code = call("tinted", ink, code)
        if re.match("bold|[6-9]00", css(node, "font-weight")):
            code = call("strong", code)
        if node.tag in BLOCKS and (side := alignment(node)):
            code = call("align", side, code)
        return code

    def _element(self, node: Element) -> Code:
        match node.tag:
            case "p":
                return call("checked" if _lead(node) == "Checked." else "paragraph", self._flow(node.children))
            case tag if tag in HEADINGS:
                return self._heading(node)
            case tag if tag in WRAPPERS:
                return call(WRAPPERS[tag], self._flow(node.children))
            case "blockquote":
                return call(_quote_style(node), self._flow(node.children))
            case "ul":
                return call("list", *self._items(node), tight=not node.select("li > p"))
            case "ol":
                start = _number(node.attr("start"), 1)
                kind = {"numbering": f"{node.attr('type')}."} if node.attr("type") in tuple("1aAiI") else {}
                return call("enum", *self._items(node), tight=not node.select("li > p"), start=start, **kind)
            case "pre":
                language = re.search(r'class="language-([\w+-]+)', node.inner_html)
                return self.verbatim(self._restored(node.text), "listing", language[1] if language else None)
            case "code" | "kbd" | "tt" | "samp":
                self.draft.note_characters(text := self._restored(node.text), self.place)
                return call("raw", text)
            case "br":
                return call("linebreak")
            case "hr":
                return call("rule")
            case "a":
                return self._link(node)
            case "img":
                return self._image(node)
            case "svg":
                markup = re.sub(r"^<svg(?![^>]*xmlns=)", '<svg xmlns="http://www.w3.org/2000/svg"', node.html)
                return call("inline-picture", self.draft.image(self._restored(markup).encode()))
            case "table":
                return self._table(node)
            case "input":
                if node.attr("type") in ("checkbox", "radio"):
                    return self._text("☐" if node.attr("checked") is None else "☑")
                return self._text("" if node.attr("type") == "hidden" else node.attr("value") or "")
            case "math":
                raise ExportError(f"{self.place}: MathML cannot be typeset; write it as TeX: {node.html[:100]}")
            case tag if tag in INTERACTIVE:
                address = re.sub(r"^data:.*", "", node.attr("src") or "", flags=re.DOTALL)
                return call(
                    "note",
                    self._text(f"[Embedded {tag}: open the notebook to see it. {address}".strip() + "]"),
                )
        body = self._flow(node.children)
        return call("paragraph", body) if node.tag in BLOCKS else body

    def _text(self, text: str, after: Node | None = None, before: Node | None = None) -> Code:
        text = re.sub(r"[ \t\n\r\f]+", " ", text)
        if _tag(after) in BLOCKS | {"br"}:
            text = text.lstrip(" ")
        if _tag(before) in BLOCKS | {"br"}:
            text = text.rstrip(" ")
        self.draft.note_characters(text, self.place)
        parts = []
        for position, piece in enumerate(PLACEHOLDER.split(text)):
            if position % 2 == 0:
                parts += self._words(piece)
            elif (formula := self.draft.formulas.all[int(piece)]).written in (r"\$", r"\\$"):
                parts.append(as_code("$"))
            elif SQUARE.fullmatch(formula.written) and text.rstrip().endswith(f"formula{piece}x"):
                parts.append(call("end-of-proof"))
            else:
                parts.append(self.draft.formula(formula))
        return sequence(parts)

    def _words(self, text: str) -> list[Code]:
        """Plain text, with its mentions of figures, tables, equations and web addresses linked."""
        parts, done = [], 0
        for found in MENTION.finditer(text):
            body = as_code(re.sub(r"\s", "\xa0", found[0]))
            name = found[0].replace("\xa0", " ")
            link = call("link", name, body) if found["url"] else self.draft.link(self.notebook, name, body)
            parts += [as_code(text[done : found.start()]), link]
            done = found.end()
        parts.append(as_code(text[done:]))
        # A space at either end is Typst's own kind, which vanishes beside a display or a line's end.
        return [call("words", part) if part.startswith('"') else part for part in parts if part != '""']

    def _heading(self, node: Element) -> Code:
        names = [_slug(self._restored(node.text)), *[""] * (node.tag == "h1")]
        # The heading is printed again in the contents, where an anchor inside it must not repeat.
        for inner in node.select("[id], a[name]"):
            names.append(_slug(inner.attr("id") or inner.attr("name") or ""))
            inner.unwrap()
        node.normalize()
        label = self.draft.label(self.notebook, *names)
        last = node.children[-1] if node.children else None
        question = QUESTION_ID.search(last.data) if isinstance(last, Text) else None
        if question and isinstance(last, Text):
            last.data = last.data[: question.start()]
        body = self._flow(node.children)
        if question:
            self.draft.answers.append((question[1], body, label))
        extra = node.text.strip().startswith("Going further")
        return call("section", int(node.tag[1]), body, label, question[1] if question else None, extra)

    def _caption(self, paragraph: Node) -> Code:
        lead, *rest = _visible(paragraph.children)
        anchor = self.draft.anchor(self.notebook, lead.text.rstrip("."))
        return call("caption", anchor, lead.text, self._flow(rest))

    def _float_name(self, caption: Node) -> str | None:
        """None for a figure or table that may not float: one in a box or a list, or right under a heading."""
        before = next((node for node in caption.previous_siblings if _tag(node)), None)
        pinned = self.draft.after_opening if before is None else _is_opening(before)
        return None if pinned or caption.closest("blockquote, li, td") else self.draft.label(self.notebook)

    def _items(self, node: Element) -> list[Code]:
        return [
            self._item(item) if isinstance(item, Element) and item.tag == "li" else self._node(item)
            for item in _visible(node.children)
            if item.text.strip() or _tag(item)
        ]

    def _item(self, item: Element) -> Code:
        body = self._flow(item.children)
        renumbered = item.attr("value") and _tag(item.parent) == "ol"
        return call("enum.item", _number(item.attr("value"), 1), body) if renumbered else body

    def _link(self, node: Element) -> Code:
        body, address = self._flow(node.children), self._restored(node.attr("href") or "")
        if re.match(r"(https?|ftp|mailto):.", address):
            return call("link", address, body)
        if not address:
            return body
        file, _, fragment = unquote(address).partition("#")
        return call("goto", [f"{Path(file).name or self.notebook.name}#{_slug(fragment)}"], body)

    def _image(self, node: Element) -> Code:
        address = self._restored(node.attr("src") or "")
        scheme, _, rest = address.partition(":")
        if scheme in ("http", "https"):
            return call("note", self._text(f"[Image on the web: {node.attr('alt') or ''} {address}]"))
        try:
            if scheme == "attachment":
                kind, encoded = next(iter(self.attachments[unquote(rest)].items()))
                data = image_bytes(kind, encoded)
            elif scheme == "data":
                header, _, encoded = rest.partition(",")
                data = base64.b64decode(encoded) if header.endswith("base64") else unquote(encoded).encode()
            else:
                data = (self.notebook.parent / url2pathname(urlsplit(address).path)).read_bytes()
        except (KeyError, OSError, ValueError):
            raise ExportError(f"{self.place}: cannot read the image {unquote(address)[:100]}") from None
        alone = node.parent is not None and not node.parent.text.strip() and len(node.parent.select("img")) == 1
        image = self.draft.image(data, pixels(css(node, "width")), pixels(css(node, "height")))
        return call("picture" if alone else "inline-picture", image)

    def _table(self, table: Element, caption: Code | None = None, name: str | None = None) -> Code:
        self._check_size(len(table.select("td, th")), "table cells")
        rows, head = table_grid(table, lambda cell: self._styled(cell, self._flow(cell.children)))
        if own := table.select_one("caption"):
            caption = sequence([caption or sequence([]), call("paragraph", self._flow(own.children))])
        if not any(rows):
            return caption or sequence([])
        return call("data-table", name, rows, head, caption, self.place)


def image_bytes(kind: str, stored: str) -> bytes:
    """Notebooks store images in base64, except for SVG outputs."""
    return stored.encode() if kind == "image/svg+xml" and "<" in stored else base64.b64decode(stored)


def _stray_tags_as_text(markup: str) -> str:
    """A browser would swallow the `<int>` of `List<int>`, or all that follows a lone `<script>`."""
    real = NEED_NO_END | {name.lower() for name in re.findall(r"</([\w-]+)", markup)}
    opening = r"<(?=([a-zA-Z][\w-]*)[^<>]*(?<!/)>)"
    return re.sub(opening, lambda found: "<" if found[1].lower() in real else "&lt;", markup)


def _tag(node: Node | None) -> str:
    return node.tag if isinstance(node, Element) else ""


def _visible(children: Iterable[Node]) -> list[Node]:
    """Without comments, scripts and the white space around blocks."""

    def shows(node: Node) -> bool:
        if not isinstance(node, Text):
            return isinstance(node, Element) and node.tag not in INVISIBLE and css(node, "display") != "none"
        return bool(node.data.strip(" \t\n")) or not {_tag(node.previous_sibling), _tag(node.next_sibling)} & BLOCKS

    return list(filter(shows, children))


def _lead(node: Node) -> str:
    """The bold text that a paragraph starts with."""
    return node.children[0].text if _tag(node) == "p" and node.children and _tag(node.children[0]) == "strong" else ""


def _quote_style(quote: Node) -> str:
    return QUOTES.get("".join(map(_lead, _visible(quote.children)[:1])), "quotation")


def _is_opening(node: Node) -> bool:
    return _tag(node) in HEADINGS or (_tag(node) == "blockquote" and _quote_style(node) == "question")


def _slug(text: str) -> str:
    """The same for a heading, for Jupyter's anchor to it and for GitHub's."""
    return re.sub(r"[\W_]+", "", text).lower()


def _number(text: str | None, default: int) -> int:
    found = re.match(r"\s*(\d{1,9})", text or "")
    return int(found[1]) if found else default
