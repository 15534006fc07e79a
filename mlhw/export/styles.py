"""The little CSS that carries meaning in print: colours, weight, alignment, page breaks and the size of an image."""

import re

from PIL import ImageColor
from selectolax.lexbor import LexborNode

from .syntax import Code, call

ATTRIBUTES = {"text-align": "align", "background-color": "bgcolor"}
TEXT_WIDTH = 600  # in CSS pixels


def css(node: LexborNode, name: str) -> str:
    """A property's value in the element's own style, or else in the attribute that older HTML has for it."""
    values = re.findall(rf"(?<![\w-]){name}\s*:([^;!]*)", node.attrs.sget("style"), re.IGNORECASE)
    return (values[-1] if values else node.attrs.sget(ATTRIBUTES.get(name, name))).strip().lower()


def apply_id_rules(root: LexborNode) -> None:
    """Copies each rule for an id into its element's style. That is how a Styler marks cells."""
    named = {node.id: node for node in root.css("[id]")}
    for sheet in root.css("style"):
        for rule in sheet.text().split("}"):
            selectors, _, body = rule.partition("{")
            for selector in map(str.strip, selectors.split(",")):
                if selector.startswith("#") and (node := named.get(selector[1:])) is not None:
                    node.attrs["style"] = f"{node.attrs.sget('style')};{body}"


def colour(text: str) -> Code | None:
    try:
        return call("rgb", *(min(part, 255) for part in ImageColor.getrgb(text)[:3]))
    except ValueError:
        return None


def alignment(node: LexborNode) -> Code | None:
    side = "center" if node.tag == "center" else css(node, "text-align")
    return Code(side) if side in ("left", "center", "right") else None


def breaks_page(node: LexborNode, side: str) -> bool:
    """Whether the element asks for a new page "before" or "after" it."""
    return bool({css(node, f"page-break-{side}"), css(node, f"break-{side}")} & {"always", "page", "left", "right"})


def pixels(length: str) -> float | None:
    found = re.fullmatch(r"(\d{1,5}(?:\.\d+)?)\s*(px|%)?", length)
    return float(found[1]) * (TEXT_WIDTH / 100 if found[2] == "%" else 1) if found else None
