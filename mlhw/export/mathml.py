"""The MathML of `maths.parse` to Typst maths.

Each character is written as an escape or in a string, so none is read as Typst syntax.
`level` is TeX's style: 0 for display, 1 for text, 2 for scripts and 3 for their scripts.
"""

import re
from itertools import takewhile
from xml.etree.ElementTree import Element

from .maths.nodes import class_of
from .styles import colour
from .syntax import as_code

STYLES = ("display", "inline", "script", "sscript")
ALPHABETS = {"double-struck": "bb", "fraktur": "frak", "calligraphic": "cal", "script": "scr"}
ALPHABETS |= {"sans-serif": "sans", "monospace": "mono", "bold": "bold"}
SPANS = {"―": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket", "⏜": "paren", "⏝": "paren"}
ABOVE = dict(
    zip("`´^~¯˘˙¨˚ˇ←→↔", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u20d6\u20d7\u20e1", strict=True)
)
BELOW = {"←": "\u20ee", "→": "\u20ef", "↔": "\u034d"}
STRIKES = {"updiagonalstrike": "", "downdiagonalstrike": ",inverted:#true", "horizontalstrike": ",angle:#90deg"}
FRAMES = {"box": "0pt", "roundedbox": "0.4em", "circle": "50%"}
SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
OPERANDS = ("normal", "closing", "inner")
# Typst has no inner atoms, such as dots and \left(...\right). TeX sets them a little apart from these neighbours.
THIN_GAPS = {("inner", "normal"), ("inner", "opening"), *((operand, "inner") for operand in OPERANDS)}
NOTHING = '""'
ORDINARY = 'class("normal","")'


def typst_maths(math: Element, level: int) -> str:
    """The body of a Typst equation."""
    if has_own_lines(math):
        # Typst's own lines give display spacing, and can break across pages.
        return "\\ ".join(_line(line, math, level) for line in math)
    return _node(math, level)


def has_own_lines(math: Element) -> bool:
    return bool(math.get("lines")) and not math.get("rowrules")


def unbreakable_pieces(math: Element, level: int) -> list[str]:
    """The runs of a long formula that must each fit on one line. Marks its commas as places to end one."""

    def leaves(node: Element) -> list[Element]:
        is_open = node.tag in ("mrow", "mstyle") and node.get("class") in (None, "inner")
        return [leaf for child in node for leaf in leaves(child)] if is_open else [node]

    pieces = [""]
    for leaf in leaves(math):
        pieces[-1] += _node(leaf, level)
        if leaf.text == "," or class_of(leaf) in ("binary", "relation"):
            leaf.set("breaks", "true")
            pieces.append("")
    return list(filter(None, pieces))


def _node(node: Element, level: int) -> str:
    body = _bare(node, level)
    if tint := colour(node.get("mathcolor", "")):
        body = f"tinted(#{tint},{body})"
    if node.text == "," and node.get("breaks"):
        return "#breaking-comma;"
    match node.get("class"):
        case None | "inner":
            return body
        case "large":
            return body if node.tag == "mo" else f"op({body})"
        case kind:  # a sign that can vary is a binary one only after an operand
            return f"class({as_code('vary' if kind == 'binary' else kind)},{body})"


def _bare(node: Element, level: int) -> str:
    smaller = min(level + 1, 3)
    match node.tag:
        case "mi" | "mn" | "mo":
            return _token(node)
        case "mtext":
            return _text(node)
        case "mspace" if node.get("mathbackground"):
            return f"#inked({','.join(_length(node, side) for side in ('width', 'height', 'depth'))});"
        case "mspace":
            return f"#h({_length(node, 'width')});"
        case "mrow" if len(node) > 1 and node[0].get("stretchy") and node[0].get("class") == "opening":
            return f"lr({_node(node[0], level)}{_row(node[1:-1], level)}{_node(node[-1], level)})"
        case "mrow" | "none":
            return _row(list(node), level)
        case "mstyle" if "displaystyle" in node.attrib:
            return _in_style(_row(list(node), _level(node)), _level(node))
        case "mstyle" if "mathsize" in node.attrib:
            return f"sized(#({_length(node, 'mathsize')}/1em),{_row(list(node), level)})"
        case "mstyle":
            return _row(list(node), level)
        case "choice":
            return _node(node[level], level)
        case "mfrac":
            parts = ",".join(_node(part, smaller) for part in node)
            return f"vec(delim:#none,{parts})" if node.get("linethickness") == "0" else f"frac({parts})"
        case "msqrt":
            return f"sqrt({_row(list(node), level)})"
        case "mroot":
            return f"root({_node(node[1], 3)},{_node(node[0], level)})"
        case "mphantom":
            return f"std.hide({_row(list(node), level)})"
        case "mpadded":
            return _padded(node, level)
        case "menclose":
            return _enclosed(node, level)
        case "mtable":
            return _table(node)
        case "mmultiscripts":
            corners = zip(("br", "tr", "bl", "tl"), (node[1], node[2], node[4], node[5]), strict=True)
            scripts = ",".join(f"{corner}:{_node(script, max(smaller, 2))}" for corner, script in corners)
            return f"attach(scripts({_node(node[0], level)}),{scripts})"
    return _scripts(node, level)


def _row(nodes: list[Element], level: int) -> str:
    parts, before, after_space = [], "", False
    for node in nodes:
        if node.tag != "mspace":
            kind = class_of(node)
            # Typst parts an operator from dots, but not from a bracket.
            follows_operator = (before, kind) == ("large", "inner") and len(node) > 0
            if follows_operator or ((before, kind) in THIN_GAPS and level < 2 and node.text != "."):
                parts.append("#h(1em/6);")
            # In Typst a space replaces the usual gap, and in TeX it adds to it. An empty atom brings the gap back.
            elif after_space and before:
                parts.append(f'class("{before.replace("inner", "normal")}","")')
            before = "normal" if kind == "binary" and before not in OPERANDS else kind
        after_space = node.tag == "mspace"
        parts.append(_node(node, level))
    return "".join(parts) or NOTHING


def _length(node: Element, name: str) -> str:
    return f"{float(node.get(name, '0').removesuffix('em')):.4f}em"


def _level(node: Element) -> int:
    return 0 if node.get("displaystyle") == "true" else 1 + int(node.get("scriptlevel", 0))


def _in_style(body: str, level: int) -> str:
    return f"{STYLES[level]}({body})" if level < 2 else f"{STYLES[level]}({body},cramped:#false)"


def _in_font(body: str, font: str) -> str:
    for word, function in ALPHABETS.items():
        if word in font:
            body = f"{function}({body})"
    return f"{'italic' if 'italic' in font else 'upright'}({body})"


def _token(node: Element) -> str:
    text, font = node.text or "", node.get("mathvariant")
    if len(text) > 1 and text.isalpha() and font == "italic":
        return _text(node)
    if len(text) > 1 and text.isalnum():
        body = str(as_code(text))
    else:
        body = "".join(f"\\u{{{ord(character):x}}}" for character in text.removesuffix("\u0338")) or NOTHING
    if text.endswith("\u0338"):  # a negation that Unicode has no character for
        body = f"cancel({body},angle:#20deg,length:#1.1em)"
    if node.get("minsize") and text:
        body = f"stretch({body},size:#{_length(node, 'minsize')})"
    if node.get("stretchy") and text and node.get("class") in (None, "relation"):
        body = f"stretch({body},size:#(100%+0.8em))" if node.get("class") else f'class("normal",mid({body}))'
    if font:
        body = _in_font(body, font)
    # Typst would space some symbols that are letters to TeX, such as ⊥.
    return f'class("normal",{body})' if node.tag == "mi" and not text.isalnum() else body


def _text(node: Element) -> str:
    font = node.get("mathvariant", "normal")
    width = 0.525 if font == "monospace" else 1 / 3
    parts = []
    # Typst trims the spaces at the ends of a string.
    for part in filter(None, re.split(r"(^ +| +$)", node.text or "")):
        if part.isspace():
            parts.append(f"#h({len(part) * width:.4f}em);")
        elif font in ("bold", "italic", "bold-italic"):
            weight, style = 700 if "bold" in font else 400, "italic" if "italic" in font else "normal"
            parts.append(f'class("normal",#worded({as_code(part)},weight:{weight},style:"{style}"))')
        else:
            parts.append(_in_font(as_code(part), font))
    return "".join(parts) or NOTHING


def _scripts(node: Element, level: int) -> str:
    base, *scripts = node
    body = _node(base, level)
    if scripts[0].get("accent"):
        mark, side = scripts[0].text or "", node.tag[1:]
        if mark in SPANS:
            return f"{side}{SPANS[mark]}({body})"
        return f"accent({body},{as_code((ABOVE if side == 'over' else BELOW).get(mark, mark))},dotless:#false)"
    beside = node.tag.startswith("msu") or (node.get("movablelimits") and level > 0)
    written = (_node(script, min(max(level + 1, 2), 3)) for script in scripts)
    sides = ",".join(f"{side}:{script}" for side, script in zip(SCRIPTS[node.tag], written, strict=True))
    return f"attach({'scripts' if beside else 'limits'}({body}),{sides})"


def _padded(node: Element, level: int) -> str:
    room = {"wide": "width", "high": "height", "deep": "depth"}
    options = [f"{option}:#false" for option, side in room.items() if node.get(side) == "0"]
    slide = float(node.get("lspace", "0").removesuffix("width"))
    body = _in_style(_row(list(node), level), level)
    return f"padded({body},slide:#({slide}),lift:#({_length(node, 'voffset')}),{','.join(options)})"


def _enclosed(node: Element, level: int) -> str:
    body = _row(list(node), level)
    for notation in node.attrib["notation"].split() or [""]:
        if notation in STRIKES:
            body = f"cancel({body}{STRIKES[notation]})"
        elif notation == "updiagonalarrow":
            body = f"arrowed({_in_style(body, level)})"
        else:
            stroke = (colour(node.get("stroke", "")) or "auto") if notation else "none"
            fill, radius = colour(node.get("mathbackground", "")) or "none", FRAMES.get(notation, "0pt")
            body = f"framed({_in_style(body, level)},stroke:#{stroke},fill:#{fill},radius:#{radius})"
    return f'class("normal",{body})'


def _after(line: Element, level: int) -> str:
    """The line's tag, and the extra space below it."""
    tag = f"#row-tag({as_code(line.get('tag'))});" if line.get("tag") else ""
    if not line.get("gap"):
        return tag
    body = _in_style("".join(_row(list(cell), level) for cell in line), level)
    return f"{tag}deeper({body},#({_length(line, 'gap')}))"


def _line(line: Element, table: Element, level: int, style: str = "{}") -> str:
    """As in TeX, pairs of columns stand apart, and a sign just after `&` is a binary one."""
    gap = _length(table, "columnspacing") if "columnspacing" in table.attrib else "2em"
    cells = []
    for at, cell in enumerate(line):
        indent = list(takewhile(lambda node: node.tag == "mspace", cell))
        lead = ORDINARY if at % 2 else f"#h({gap});" if at else ""
        cells.append(
            style.format("".join(_node(node, level) for node in indent) + lead + _row(cell[len(indent) :], level))
        )
    return "&".join(cells) + _after(line, level)


def _table(table: Element) -> str:
    if not len(table):
        return NOTHING
    level, width = _level(table), 1 if table.get("lines") else max(map(len, table))
    across, down = _rules(table, "rowrules", len(table)), _rules(table, "columnrules", width)
    if table.get("lines"):
        rows = [_line(line, table, level, _in_style("{}", level)) for line in table]
    else:
        rows = [_matrix_row(line, table, width, padded=any([*across, down[0], down[-1]])) for line in table]
    dash = as_code("solid" if "solid" in across + down else "dashed")
    hline, vline = (as_code([at for at in range(1, len(rules) - 1) if rules[at]]) for rules in (across, down))
    gaps = f"column-gap:#{_length(table, 'columnspacing')},row-gap:#{(0.5, 0.3, 0.1)[level]}em"
    body = f"mat(delim:#none,{gaps},augment:#(hline:{hline},vline:{vline},stroke:(dash:{dash})),{';'.join(rows)})"
    # Typst's own rules at the edges would cross at the corners.
    edges = {"top": across[0], "bottom": across[-1], "left": down[0], "right": down[-1]}
    edges = {side: rule for side, rule in edges.items() if rule}
    return f"edged({body},#{as_code(edges)})" if edges else body


def _rules(table: Element, name: str, count: int) -> list[str]:
    """The rule, if any, before each of `count` rows or columns and after the last."""
    rules = [rule.removesuffix("none") for rule in table.get(name, "").split()]
    return (rules + [""] * (count + 1))[: count + 1]


def _matrix_row(line: Element, table: Element, width: int, padded: bool) -> str:
    level, sides = _level(table), table.get("columnalign", "center").split()
    cells = [_in_style(_row(list(cell), level), level) for cell in line]
    cells[-1] += _after(line, level)
    cells += [NOTHING] * (width - len(cells))
    if padded:
        cells[0] = f"#h(0.5em);{cells[0]}"
        cells[-1] += "#inked(0pt,0.95em,0.4em);#h(0.5em);"
    forms = {"left": "&{}", "center": "{}", "right": "{}&"}
    return ",".join(forms[sides[min(at, len(sides) - 1)]].format(cell) for at, cell in enumerate(cells))
