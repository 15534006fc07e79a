"""Markdown and HTML to Typst, by Jupyter's own route: set the maths aside, make HTML, and read that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from .context import Context
from .draft import Opening
from .images import drawn_image, linked_image
from .markdown import to_html
from .nodes import (
    BLOCKS,
    HEADINGS,
    children,
    is_opening,
    is_pointer,
    lead,
    parse,
    quote_style,
    reached_by,
    slug,
    tag_of,
    visible,
    whole_number,
)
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
        nodes = visible(children(parse(markup)))
        if figure:
            first = call("captioned-figure", self._float_name(nodes[0]), figure, self._caption(nodes[0]))
            code = sequence([first, self._flow(nodes[1:]), *notes])
        else:
            code = sequence([self._flow(nodes), *notes])
        return Opening(code) if nodes and is_opening(nodes[-1]) else code

    def inline(self, text: str) -> Code:
        markup, _ = to_html(self.set_maths_aside(text), inline=True)
        return self._flow(children(parse(markup)))

    def html(self, markup: str) -> Code:
        root = parse(markup)
        apply_id_rules(root)
        for button in root.css("button"):  # an output's controls say nothing on paper
            button.attrs["style"] = "display: none"
        for node in [node for node in root.traverse(include_text=True) if node.is_text_node]:
            node.replace_with(self.set_maths_aside(CONTROLS.sub("", node.text()), maybe_text=True))
        return self._flow(children(root))

    def latex(self, text: str) -> Code:
        """Jupyter shows a text/latex output as plain text with maths in it."""
        text = re.sub(r"(?<!\\)\\[][()]", r"\\\g<0>", text)
        return call("paragraph", self._text(self.set_maths_aside(text).strip()))

    def _flow(self, siblings: Iterable[LexborNode], before_display: bool = False) -> Code:
        """Sibling nodes, where a caption belongs to the table after it and a proof runs to its square."""
        nodes, at = visible(siblings), 0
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
            for part in [self._node(node)] if node.is_element_node else self._text_parts(node):
                if isinstance(part, Display):
                    end_run(leads_in=True)
                    blocks.append(part)
                else:
                    run.append(part)
            at += 1
        end_run(before_display)
        return sequence(blocks)

    def _block(self, nodes: list[LexborNode], at: int) -> tuple[Code, int]:
        """The block that starts at this node, and how many nodes it takes."""
        node, following = nodes[at], nodes[at + 1] if at + 1 < len(nodes) else None
        if following and following.tag == "table" and CAPTION.fullmatch(lead(node)):
            return self._table(following, self._caption(node), self._float_name(node)), 2
        if not lead(node).startswith("Proof"):
            return self._node(node), 1
        ends = (count for count, part in enumerate(nodes[at:], 1) if r"\blacksquare" in self.restored(part.text()))
        taken = next(ends, 1)
        return call("proof", sequence([self._node(node), self._flow(nodes[at + 1 : at + taken])])), taken

    def _node(self, node: LexborNode) -> Code:
        if not node.is_element_node:
            return sequence(self._text_parts(node))
        parts = [self._styled(node, self._element(node))]
        if name := node.attrs.sget("id") or (node.tag == "a" and node.attrs.sget("name")):
            parts.insert(0, self.draft.anchor(self.notebook, slug(name)))
        new_page = [call("new-page")]
        parts = new_page * breaks_page(node, "before") + parts + new_page * breaks_page(node, "after")
        return sequence(parts) if len(parts) > 1 else parts[0]

    def _styled(self, node: LexborNode, code: Code) -> Code:
        if ink := colour(css(node, "color")):
            code = call("tinted", ink, code)
        if re.match("bold|[6-9]00", css(node, "font-weight")):
            code = call("strong", code)
        if node.tag in BLOCKS and (side := alignment(node)):
            code = call("align", side, code)
        return code

    def _element(self, node: LexborNode) -> Code:
        match tag_of(node):
            case "p":
                following = next(reached_by("next", node), None)
                leads_in = following is not None and starts_with_display(self, following.text())
                style = "checked" if lead(node) == "Checked." else "lead-in" if is_pointer(node) else "paragraph"
                return call(style, self._flow(children(node), leads_in))
            case tag if tag in HEADINGS:
                return self._heading(node)
            case tag if tag in WRAPPERS:
                return call(WRAPPERS[tag], self._flow(children(node)))
            case "blockquote":
                return call(quote_style(node), self._flow(children(node)))
            case "ul":
                return call("list", *self._items(node), tight=not node.css("li > p"))
            case "ol":
                start = whole_number(node, "start")
                kind = {"numbering": f"{node.attrs.sget('type')}."} if node.attrs.sget("type") in tuple("1aAiI") else {}
                return call("enum", *self._items(node), tight=not node.css("li > p"), start=start, **kind)
            case "pre":
                return self._listing(node)
            case "code" | "kbd" | "tt" | "samp":
                self.draft.note_characters(text := self.restored(node.text()), self.place)
                return call("inline-code", text)
            case "br":
                return call("linebreak")
            case "hr":
                return call("rule")
            case "a":
                return self._link(node)
            case "img":
                # Until a script gives it a source, a browser shows the description.
                return linked_image(self, node) if node.attrs.sget("src") else self._text(node.attrs.sget("alt"))
            case "svg":
                return drawn_image(self, node)
            case "table":
                return self._table(node)
            case "input":
                if node.attrs.sget("type") in ("checkbox", "radio"):
                    return self._text("☑" if "checked" in node.attrs else "☐")
                return self._text("" if node.attrs.sget("type") == "hidden" else node.attrs.sget("value"))
            case "math":
                markup = node.html or ""
                return self.give_up(f"MathML cannot be typeset; write it as TeX: {markup[:100]}", markup)
            case tag if tag in INTERACTIVE:
                address = re.sub(r"^data:.*", "", self.restored(node.attrs.sget("src")), flags=re.DOTALL)
                return self.only_on_screen(f"Embedded {tag}: open the notebook to see it. {address}".strip())
        body = self._flow(children(node))
        return call("paragraph", body) if node.tag in BLOCKS else body

    def _listing(self, node: LexborNode) -> Code:
        found = re.search(r'class="language-([\w+-]+)', node.inner_html or "")
        language = found[1] if found else None
        listing = verbatim(self, self.restored(node.text()), "listing", language)
        if language != "mermaid":
            return listing
        note = self.only_on_screen("Mermaid diagram: JupyterLab draws it, and the PDF has its source.")
        return sequence([call("lead-in", note), listing])

    def _text(self, text: str) -> Code:
        return sequence(running_text(self, text))

    def _text_parts(self, node: LexborNode) -> list[Code]:
        text = node.text()
        if tag_of(node.prev) in BLOCKS | {"br"}:
            text = text.lstrip(" \t\n\r\f")
        if tag_of(node.next) in BLOCKS | {"br"}:
            text = text.rstrip(" \t\n\r\f")
        return running_text(self, text)

    def _heading(self, node: LexborNode) -> Code:
        names = [slug(self.restored(node.text())), *[""] * (node.tag == "h1")]
        # The heading is printed again in the contents, where an anchor inside it must not repeat.
        for inner in [inner for child in node.iter() for inner in child.css("[id], a[name]")]:
            names.append(slug(inner.attrs.sget("id") or inner.attrs.sget("name")))
            inner.unwrap(delete_empty=True)
        node.merge_text_nodes()
        label = self.draft.label(self.notebook, *names)
        last = node.last_child
        question = QUESTION_ID.search(last.text()) if last and last.is_text_node else None
        if last and question:
            last.replace_with(last.text()[: question.start()])
        body = self._flow(children(node))
        if question:
            self.draft.answers.append((question[1], body, label))
        extra = node.text().strip().startswith("Going further")
        return call("section", int(tag_of(node)[1]), body, label, question[1] if question else None, extra)

    def _caption(self, paragraph: LexborNode) -> Code:
        name, *rest = visible(children(paragraph))
        anchor = self.draft.anchor(self.notebook, name.text().rstrip("."))
        return call("caption", anchor, name.text(), self._flow(rest))

    def _float_name(self, caption: LexborNode) -> str | None:
        """None for a figure or table that may not float: one in a box or a list, or right under a heading."""
        before = next(reached_by("prev", caption), None)
        pinned = self.draft.after_opening if before is None else is_opening(before)
        boxed = any(outer.tag in ("blockquote", "li", "td") for outer in reached_by("parent", caption))
        return None if pinned or boxed else self.draft.label(self.notebook)

    def _items(self, node: LexborNode) -> list[Code]:
        return [
            self._item(item) if item.tag == "li" else self._node(item)
            for item in visible(children(node))
            if item.text().strip() or tag_of(item)
        ]

    def _item(self, item: LexborNode) -> Code:
        body = self._flow(children(item))
        renumbered = item.attrs.sget("value") and tag_of(item.parent) == "ol"
        return call("enum.item", whole_number(item, "value"), body) if renumbered else body

    def _link(self, node: LexborNode) -> Code:
        body, address = self._flow(children(node)), self.restored(node.attrs.sget("href"))
        if re.match(r"(https?|ftp|mailto):.", address):
            return call("link", address, body)
        if not address:
            return body
        file, _, fragment = unquote(address).partition("#")
        return call("goto", [f"{Path(file).name or self.notebook.name}#{slug(fragment)}"], body)

    def _table(self, table: LexborNode, caption: Code | None = None, name: str | None = None) -> Code:
        if (count := len(table.css("td, th"))) > SIZE_LIMIT:
            note = self.give_up(f"{count:,} table cells are too many; the limit is {SIZE_LIMIT:,}.")
            return sequence([caption or sequence([]), call("paragraph", note)])
        rows, head = table_grid(table, lambda cell: self._styled(cell, self._flow(children(cell))))
        if own := table.css_first("caption"):
            caption = sequence([caption or sequence([]), call("paragraph", self._flow(children(own)))])
        if not any(rows):
            return caption or sequence([])
        return call("data-table", name, rows, head, caption, self.place)
