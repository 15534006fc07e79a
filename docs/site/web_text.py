"""Rewrites a notebook's Markdown for the site: formulas and pictures as Jupyter finds them, and mentions as links."""

import base64
import re
from hashlib import sha256
from mimetypes import guess_extension
from pathlib import Path
from urllib.parse import unquote

from docutils.nodes import make_id
from nbformat import NotebookNode

from mlhw.export.tex import MATHS, Formulas
from mlhw.report.numbering import CODE, NUMBER

PICTURES = "pictures"
NAME = r"(?:HW2|A1)-\w+(?:\.\w+)*"
CAPTION = re.compile(rf"\*\*((?:Figure|Table|Algorithm) {NUMBER})\.(?!\d)")
TAG = re.compile(rf"\\tag\{{({NUMBER})\}}")
MENTION = re.compile(
    rf"""
      {CODE} | ^\#.* | !?\[[^\]]*\]\([^)]*\) | <a\s[\s\S]*?</a> | </?[a-z][^<>]*> | \w+://\S+  # no link fits in these
    | \*\*\w+[ ]{NUMBER}\.(?!\d)  # a caption
    | \b(?P<kind> Figure | Table | Algorithm | [Cc]hapter ) (?P<plural>s)? \s {NUMBER}\b
        (?(plural) (?: (?:,?\s(?:and|to|or)|,)\s {NUMBER}\b (?![.,]\d|%) )* )
    | \( (?P<equation> {NUMBER} ) \)
    | \b(?P<question> {NAME} )
    """,
    re.VERBOSE | re.MULTILINE,
)
ADDRESS = re.compile(
    rf"""{CODE}|(?P<before>!\[[^\]]*\]\(|<img\s[^>]*?src=["'])(?P<address><[^>]+>|[^"')\n]+?)(?= *["')])"""
)


def anchors_in(text: str) -> list[str]:
    """The IDs of the figures, tables, algorithms and equations that the text defines."""
    text = re.sub(CODE, "", text)
    return [*map(make_id, CAPTION.findall(text)), *(make_id(f"equation {tag}") for tag in TAG.findall(text))]


def with_formulas(text: str) -> str:
    """MyST finds fewer formulas than Jupyter does, so each becomes HTML in which Markdown can see no syntax."""

    def as_html(found: re.Match[str]) -> str:
        if found["code"] or found["dollar"]:
            return "&#36;" if found["dollar"] else found[0]
        formulas = Formulas()
        formula = formulas.all[formulas.add(found, "", Path(), maybe_text=False)]
        kind, tex = ("math display", rf"\[{formula.tex}\]") if formula.display else ("math", rf"\({formula.tex}\)")
        escaped = re.sub(r"[^a-zA-Z0-9 ]", lambda sign: f"&#{ord(sign[0])};", tex)
        anchors = "".join(map(anchor, anchors_in(formula.tex)))
        return f'{anchors}<span class="{kind}">{escaped}</span>'

    return MATHS.sub(as_html, text)


def with_links(text: str, typed: str, addresses: dict[str, str]) -> str:
    """A mention of something that is not in `addresses` stays text. So does a "(2.1)" that the cell has computed."""

    def link(words: str, name: str) -> str:
        return f'<a href="{addresses[make_id(name)]}">{words}</a>' if make_id(name) in addresses else words

    def linked(found: re.Match[str]) -> str:
        if found["plural"]:
            return re.sub(NUMBER, lambda number: link(number[0], f"{found['kind']} {number[0]}"), found[0])
        if found["equation"] and found[0] in typed:
            return link(found[0], f"equation {found['equation']}")
        return link(found[0], found[0]) if found["kind"] or found["question"] else found[0]

    return MENTION.sub(linked, text)


def with_pictures(text: str, cell: NotebookNode, folder: Path, pages: Path) -> str:
    """Copies each pasted picture, and each that is a file near the notebook, to the pages."""

    def copied(found: re.Match[str]) -> str:
        name = unquote(found["address"] or "").strip("<>")
        if pasted := cell.get("attachments", {}).get(name.removeprefix("attachment:")):
            kind, stored = next(iter(pasted.items()))
            data = stored.encode() if stored.lstrip().startswith("<") else base64.b64decode(stored)
            suffix = guess_extension(kind)
        elif name and not re.match(r"\w+:", name) and (folder / name).is_file():
            data, suffix = (folder / name).read_bytes(), Path(name).suffix
        else:
            return found[0]
        (pages / (copy := f"{PICTURES}/{sha256(data).hexdigest()[:16]}{suffix}")).write_bytes(data)
        return found["before"] + copy

    return ADDRESS.sub(copied, text)


def anchor(name: str) -> str:
    return f'<span id="{name}"></span>'
