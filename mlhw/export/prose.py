"""Markdown and HTML to Typst, by Jupyter's own route: set the maths aside, make HTML, and read that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from turbohtml import Element, Node, Text, parse_fragment

from .context import Context
from .draft import Opening
from .images import drawn_image, linked_image
from .markdown import MARKDOWN, to_html
from .nodes import BLOCKS, HEADINGS, is_opening, lead, quote_style, slug, tag_of, visible, whole_number
from .styles import alignment, apply_id_rules, breaks_page, colour, css
from .syntax import Code, call, sequence
from .tables import table_grid
from .terminal import CONTROLS
from .words import SIZE_LIMIT, Display, running_text, starts_with_display, verbatim

WRAPPERS = {
    **dict.fromkeys(["b", "strong"], "strong"),
    **dict.fromkeys(["i", "em", "cite", "var", "dfn"], "emph"),
    **dict.fromkeys(["s", "del", "strike"], "strike"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **{"sub": "sub", "sup": "super", "mark": "highlight", "small": "smaller", "q": "quote"},
    **{"dt": "term", "summary": "term", "dd": "indented", "figcaption": "smaller"},
}
INTERACTIVE = {"iframe", "video", "audio", "canvas", "object", "embed"}
CAPTION = re.compile(r"(Figure|Table) \w+(\.\d+)*\.")
QUESTION_ID = re.compile(r"\s*\(([A-Z]+\d+-[\w.]+)\)\s*$")
OVERFULL = "a row has more cells than its header; write a bar inside a cell as \\|"


@dataclass
class Prose(Context):
    """Converts the text of one cell."""

    def markdown(self, text: str, figure: Code | None = None) -> Code:
        """`figure` is the image that the text's first paragraph is the caption of."""
        markup, overfull_rows = to_html(self.set_maths_aside(text))
        notes = [call("paragraph", self.give_up(f"{OVERFULL}: {self.restored(row)}")) for row in overfull_rows]
        nodes = visible(parse_fragment(markup).children)
        if figure:
            first = call("captioned-figure", self._float_name(nodes[0]), figure, self._caption(nodes[0]))
            code = sequence([first, self._flow(nodes[1:]), *notes])
        else:
            code = sequence([self._flow(nodes), *notes])
        return Opening(code) if nodes and is_opening(nodes[-1]) else code

    def inline(self, text: str) -> Code:
        return self._flow(parse_fragment(MARKDOWN.renderInline(self.set_maths_aside(text))).children)

    def html(self, markup: str) -> Code:
        root = parse_fragment(markup)
        apply_id_rules(root)
        for node in root.descendants:
            if isinstance(node, Text):
                node.data = self.set_maths_aside(CONTROLS.sub("", node.data), maybe_text=True)
        return self._flow(root.children)

    def latex(self, text: str) -> Code:
        """Jupyter shows a text/latex output as plain text with maths in it."""
        text = re.sub(r"(?<!\\)\\[][()]", r"\\\g<0>", text)
        return call("paragraph", self._text(self.set_maths_aside(text).strip()))

    def _flow(self, children: Iterable[Node], before_display: bool = False) -> Code:
        """Sibling nodes, where a caption belongs to the table after it and a proof runs to its square."""
        nodes, at = visible(children), 0
        blocks: list[Code] = []
        run: list[Code] = []  # the running text since the last block or display

        def end_run(leads_in: bool) -> None:
            has_words = any(part != call("words", " ") for part in run)
            blocks.extend([call("lead-in", sequence(run))] if leads_in and has_words else run)
            run.clear()

        while at < len(nodes):
            node = nodes[at]
            if tag_of(node) in BLOCKS:
                end_run(leads_in=False)
                code, taken = self._block(nodes, at)
                blocks.append(code)
                at += taken
                continue
            for part in [self._node(node)] if isinstance(node, Element) else self._text_parts(node):
                if isinstance(part, Display):
                    end_run(leads_in=True)
                    blocks.append(part)
                else:
                    run.append(part)
            at += 1
        end_run(before_display)
        return sequence(blocks)

    def _block(self, nodes: list[Node], at: int) -> tuple[Code, int]:
        """The block that starts at this node, and how many nodes it takes."""
        node, following = nodes[at], nodes[at + 1] if at + 1 < len(nodes) else None
        if isinstance(following, Element) and following.tag == "table" and CAPTION.fullmatch(lead(node)):
            return self._table(following, self._caption(node), self._float_name(node)), 2
        if not lead(node).startswith("Proof"):
            return self._node(node), 1
        ends = (count for count, part in enumerate(nodes[at:], 1) if r"\blacksquare" in self.restored(part.text))
        taken = next(ends, 1)
        return call("proof", sequence([self._node(node), self._flow(nodes[at + 1 : at + taken])])), taken

    def _node(self, node: Node) -> Code:
        if not isinstance(node, Element):
            return sequence(self._text_parts(node))
        parts = [self._styled(node, self._element(node))]
        if name := node.attr("id") or (node.tag == "a" and node.attr("name")):
            parts.insert(0, self.draft.anchor(self.notebook, slug(name)))
        new_page = [call("new-page")]
        parts = new_page * breaks_page(node, "before") + parts + new_page * breaks_page(node, "after")
        return sequence(parts) if len(parts) > 1 else parts[0]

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
                following = next((sibling for sibling in node.next_siblings if tag_of(sibling)), None)
                leads_in = following is not None and starts_with_display(self, following.text)
                return call("checked" if lead(node) == "Checked." else "paragraph", self._flow(node.children, leads_in))
            case tag if tag in HEADINGS:
                return self._heading(node)
            case tag if tag in WRAPPERS:
                return call(WRAPPERS[tag], self._flow(node.children))
            case "blockquote":
                return call(quote_style(node), self._flow(node.children))
            case "ul":
                return call("list", *self._items(node), tight=not node.select("li > p"))
            case "ol":
                start = whole_number(node, "start")
                kind = {"numbering": f"{node.attr('type')}."} if node.attr("type") in tuple("1aAiI") else {}
                return call("enum", *self._items(node), tight=not node.select("li > p"), start=start, **kind)
            case "pre":
                language = re.search(r'class="language-([\w+-]+)', node.inner_html)
                return verbatim(self, self.restored(node.text), "listing", language[1] if language else None)
            case "code" | "kbd" | "tt" | "samp":
                self.draft.note_characters(text := self.restored(node.text), self.place)
                return call("inline-code", text)
            case "br":
                return call("linebreak")
            case "hr":
                return call("rule")
            case "a":
                return self._link(node)
            case "img":
                # Until a script gives it a source, a browser shows the description.
                return linked_image(self, node) if node.attr("src") else self._text(node.attr("alt") or "")
            case "svg":
                return drawn_image(self, node)
            case "table":
                return self._table(node)
            case "input":
                if node.attr("type") in ("checkbox", "radio"):
                    return self._text("☐" if node.attr("checked") is None else "☑")
                return self._text("" if node.attr("type") == "hidden" else node.attr("value") or "")
            case "math":
                return self.give_up(f"MathML cannot be typeset; write it as TeX: {node.html[:100]}", node.html)
            case tag if tag in INTERACTIVE:
                address = re.sub(r"^data:.*", "", self.restored(node.attr("src") or ""), flags=re.DOTALL)
                return self.only_on_screen(f"Embedded {tag}: open the notebook to see it. {address}".strip())
        body = self._flow(node.children)
        return call("paragraph", body) if node.tag in BLOCKS else body

    def _text(self, text: str) -> Code:
        return sequence(running_text(self, text))

    def _text_parts(self, node: Node) -> list[Code]:
        text = node.text
        if tag_of(node.previous_sibling) in BLOCKS | {"br"}:
            text = text.lstrip(" \t\n\r\f")
        if tag_of(node.next_sibling) in BLOCKS | {"br"}:
            text = text.rstrip(" \t\n\r\f")
        return running_text(self, text)

    def _heading(self, node: Element) -> Code:
        names = [slug(self.restored(node.text)), *[""] * (node.tag == "h1")]
        # The heading is printed again in the contents, where an anchor inside it must not repeat.
        for inner in node.select("[id], a[name]"):
            names.append(slug(inner.attr("id") or inner.attr("name") or ""))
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
        name, *rest = visible(paragraph.children)
        anchor = self.draft.anchor(self.notebook, name.text.rstrip("."))
        return call("caption", anchor, name.text, self._flow(rest))

    def _float_name(self, caption: Node) -> str | None:
        """None for a figure or table that may not float: one in a box or a list, or right under a heading."""
        before = next((node for node in caption.previous_siblings if tag_of(node)), None)
        pinned = self.draft.after_opening if before is None else is_opening(before)
        return None if pinned or caption.closest("blockquote, li, td") else self.draft.label(self.notebook)

    def _items(self, node: Element) -> list[Code]:
        return [
            self._item(item) if isinstance(item, Element) and item.tag == "li" else self._node(item)
            for item in visible(node.children)
            if item.text.strip() or tag_of(item)
        ]

    def _item(self, item: Element) -> Code:
        body = self._flow(item.children)
        renumbered = item.attr("value") and tag_of(item.parent) == "ol"
        return call("enum.item", whole_number(item, "value"), body) if renumbered else body

    def _link(self, node: Element) -> Code:
        body, address = self._flow(node.children), self.restored(node.attr("href") or "")
        if re.match(r"(https?|ftp|mailto):.", address):
            return call("link", address, body)
        if not address:
            return body
        file, _, fragment = unquote(address).partition("#")
        return call("goto", [f"{Path(file).name or self.notebook.name}#{slug(fragment)}"], body)

    def _table(self, table: Element, caption: Code | None = None, name: str | None = None) -> Code:
        if (count := len(table.select("td, th"))) > SIZE_LIMIT:
            note = self.give_up(f"{count:,} table cells are too many; the limit is {SIZE_LIMIT:,}.")
            return sequence([caption or sequence([]), call("paragraph", note)])
        rows, head = table_grid(table, lambda cell: self._styled(cell, self._flow(cell.children)))
        if own := table.select_one("caption"):
            caption = sequence([caption or sequence([]), call("paragraph", self._flow(own.children))])
        if not any(rows):
            return caption or sequence([])
        return call("data-table", name, rows, head, caption, self.place)
