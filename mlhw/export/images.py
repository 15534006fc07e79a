"""Images: finding their bytes, in a format that Typst reads."""

import base64
import io
import re
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from PIL import Image, UnidentifiedImageError
from selectolax.lexbor import LexborNode

from .context import Context
from .nodes import reached_by
from .styles import css, pixels
from .syntax import Code, call, sequence

TYPST_READS = {"PNG", "JPEG", "MPO", "GIF", "WEBP"}  # Pillow calls a camera's JPEG "MPO"
NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
DRAW_NOTHING = {"defs", "symbol", "style", "title", "desc"}
ICON_PIXELS = 12


def stored_image(context: Context, kind: str, stored: str, width: float | None, height: float | None) -> Code:
    """An output's image, with its size in CSS pixels."""
    try:
        data = _readable(_decoded(kind, stored))
    except (OSError, ValueError):
        return context.give_up(f"the stored {kind} output is damaged.")
    return context.draft.image(context.place, f"{kind} output", data, width, height)


def linked_image(context: Context, node: LexborNode) -> Code:
    """The image of an `img` element."""
    address, description = context.restored(node.attrs.sget("src")), context.restored(node.attrs.sget("alt"))
    if re.match("(https?:)?//", address, re.IGNORECASE):
        return context.only_on_screen(" ".join(f"Image on the web: {description} {address}".split()))
    name = unquote(address)[:100]
    try:
        data = _readable(_bytes_at(context, address))
    except (KeyError, OSError, ValueError, StopIteration):
        return context.give_up(f"cannot read the image {name}", description)
    alone = node.parent is not None and not node.parent.text().strip() and len(node.parent.css("img")) == 1
    image = context.draft.image(context.place, name, data, pixels(css(node, "width")), pixels(css(node, "height")))
    return call("picture" if alone else "inline-picture", image)


def drawn_image(context: Context, node: LexborNode) -> Code:
    """The image of an `svg` element. In a page it may use another's shapes, as icons do, and needs no namespaces."""
    if all(child.tag in DRAW_NOTHING for child in node.iter() if child.is_element_node):
        return sequence([])
    *_, page = reached_by("parent", node)
    wanted = {use.attrs.sget("href") or use.attrs.sget("xlink:href") for use in node.css("use")}
    wanted -= {f"#{own.id}" for own in node.css("[id]")}
    borrowed = "".join(shape.html or "" for shape in page.css("svg [id]") if f"#{shape.id}" in wanted) if wanted else ""
    markup = written = context.restored(node.html or "")
    if borrowed:
        markup = f"{markup.removesuffix('</svg>')}<defs>{context.restored(borrowed)}</defs></svg>"
    for name, address in NAMESPACES.items():
        markup = re.sub(f"^<svg(?![^>]*{name}=)", f'<svg {name}="{address}"', markup)
    data = markup.replace("&nbsp;", "\xa0").encode(errors="replace")
    is_icon = borrowed and not css(node, "width") and not css(node, "height")  # a style sheet would size it
    return call("inline-picture", context.draft.image(context.place, written, data, ICON_PIXELS if is_icon else None))


def _bytes_at(context: Context, address: str) -> bytes:
    scheme, _, rest = address.partition(":")
    if scheme == "attachment":
        return _decoded(*next(iter(context.attachments[unquote(rest)].items())))
    if scheme == "data":
        header, _, encoded = rest.partition(",")
        return base64.b64decode(unquote(encoded)) if header.endswith("base64") else unquote(encoded).encode()
    return (context.notebook.parent / url2pathname(urlsplit(address).path)).read_bytes()


def _decoded(kind: str, stored: str) -> bytes:
    """Notebooks store images in base64, except for SVG outputs."""
    return stored.encode() if kind == "image/svg+xml" and "<" in stored else base64.b64decode(stored)


def _readable(data: bytes) -> bytes:
    """BMP, TIFF and the like become PNG. Typst judges what Pillow does not know, such as SVG and PDF."""
    try:
        image = Image.open(io.BytesIO(data))
    except (UnidentifiedImageError, Image.DecompressionBombError):
        return data
    if image.format in TYPST_READS:
        return data
    image.convert("RGBA").save(converted := io.BytesIO(), "PNG")
    return converted.getvalue()
