"""MathML, as pandoc writes it, to Typst maths.

Pandoc can write Typst maths itself, but loses spacing, limits, stretched bars and the shape of arrays on
the way. Its MathML keeps them. Each character is written as an escape, so none is read as Typst syntax.
"""

from itertools import takewhile
from xml.etree.ElementTree import Element

from .styles import colour
from .syntax import as_code

# What pandoc cannot parse reaches this module as `\text{<DIRECTIVE>name argument}`; see `tex.py`.
DIRECTIVE = "\ue000"
SWITCHES = {
    "rm": "upright({})",
    "bf": "upright(bold({}))",
    "it": "italic({})",
    "cal": "cal({})",
    "sf": "upright(sans({}))",
    "tt": "mono({})",
    "displaystyle": "display({})",
}
OVER_AND_UNDER = {
    ("mover", "¯"): "overline",
    ("mover", "⏞"): "overbrace",
    ("mover", "⎴"): "overbracket",
    ("munder", "_"): "underline",
    ("munder", "⏟"): "underbrace",
    ("munder", "⎵"): "underbracket",
}
COMBINING = {"‾": "\u0304", "→": "\u20d7", "←": "\u20d6", "↔": "\u20e1"}
USUAL_SHAPES = {"*": "∗", "▫": "□"}
SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
LINE_ENDS = set(",+−±×⋅=≠≈<>≤≥→⇒⟹⟺∈∝")
NOTHING = '""'


def typst_maths(math: Element) -> str:
    """The body of a Typst equation for a `<math>` element."""
    root = math[0][0]
    if root.tag == "mtable" and _is_aligned(root):
        # Typst's own lines give display spacing, and can break across pages.
        return "\\ ".join(map(_line, root))
    return _node(root)


def unbreakable_pieces(math: Element) -> list[str]:
    """The runs of a long formula that must each fit on one line. Marks its commas as places to end one."""

    def leaves(node: Element) -> list[Element]:
        return [leaf for child in node for leaf in leaves(child)] if node.tag in ("mrow", "mstyle") else [node]

    pieces = [""]
    for leaf in leaves(math[0][0]):
        pieces[-1] += _node(leaf)
        if leaf.tag == "mo" and leaf.text in LINE_ENDS:
            leaf.set("breaks", "true")
            pieces.append("")
    return list(filter(None, pieces))


def _node(node: Element) -> str:
    match node.tag:
        case "mi" | "mn" | "mo":
            return _token(node)
        case "mtext":
            if directive := _directive(node):
                return f"#row-tag({as_code(directive[1])});" if directive[0] == "tag" else NOTHING
            return f"upright({as_code((node.text or '').strip())})"
        case "mspace":
            return f"#h({float(node.attrib['width'].removesuffix('em'))}em);"
        case "mrow":
            return _fenced(list(node))
        case "mstyle" if "displaystyle" in node.attrib:
            return f"{'display' if node.get('displaystyle') == 'true' else 'inline'}({_row(node)})"
        case "mstyle" | "mpadded":
            return _row(node)
        case "mfrac" if node.get("linethickness") == "0":
            return f"vec(delim:#none,{_node(node[0])},{_node(node[1])})"
        case "mfrac":
            return f"frac({_node(node[0])},{_node(node[1])})"
        case "msqrt":
            return f"sqrt({_row(node)})"
        case "mroot":
            return f"root({_node(node[1])},{_node(node[0])})"
        case "mphantom":
            return f"std.hide({_row(node)})"
        case "menclose":
            return f"{'boxed' if node.get('notation') == 'box' else 'cancel'}({_row(node)})"
        case "mtable":
            return _table(node)
        case tag if tag in SCRIPTS:
            return _scripts(node)
    raise ValueError(f"no support for MathML's <{node.tag}>")


def _fenced(nodes: list[Element]) -> str:
    """A row, in which `\\left` and `\\right` stretch to fit."""
    fences = [node.get("stretchy") == "true" and not node.get("minsize") for node in nodes]
    if not any(fences):
        return _row(nodes)
    start, stop = fences[0], len(nodes) - (len(nodes) > 1 and fences[-1])
    return f"lr({''.join(_row(part) for part in (nodes[:start], nodes[start:stop], nodes[stop:]) if part)})"


def _row(nodes: Element | list[Element]) -> str:
    nodes = list(nodes)
    for at, node in enumerate(nodes):
        name, argument = _directive(node) or ("", "")
        if name == "over":
            return f"frac({_row(nodes[:at])},{_row(nodes[at + 1 :])})"
    parts = []
    for at, node in enumerate(nodes):
        name, argument = _directive(node) or ("", "")
        if name in SWITCHES or name == "color":
            rest = _row(nodes[at + 1 :])
            style = SWITCHES.get(name) or f"tinted(#{colour(argument) or 'black'},{{}})"
            parts.append(style.format(rest))
            break
        parts.append(_node(node))
    return "".join(parts) or NOTHING


def _directive(node: Element) -> tuple[str, str] | None:
    if node.tag != "mtext" or not (node.text or "").startswith(DIRECTIVE):
        return None
    name, _, argument = (node.text or "")[1:].partition("=")
    return name, argument


def _token(node: Element) -> str:
    text = node.text or ""
    if text in ("", "\u2061"):
        return "" if text else NOTHING
    if text == "," and node.get("breaks"):
        return "#breaking-comma;"
    if node.tag == "mn":
        return as_code(text)
    if len(text) > 1 and text[0].isalpha():
        return f"op({as_code(text)})"
    text = USUAL_SHAPES.get(text, text)
    if text == "∥" and node.get("form"):  # a norm's bar, not \parallel
        text = "‖"
    symbol = "".join(f"\\u{{{ord(character):x}}}" for character in text)
    if size := node.get("minsize"):
        symbol = f"stretch({symbol},size:#{float(size.removesuffix('%')) / 100}em)"
    if node.get("stretchy") == "true" and not size:
        side = {"prefix": "opening", "postfix": "closing"}.get(node.get("form", ""))
        return f'class("{side}",{symbol})' if side else f"mid({symbol})"
    if node.get("mathvariant") == "normal":
        return f"upright({symbol})"
    if text == "‖" and node.get("form") == "prefix":
        return f'class("opening",{symbol})'
    # Other bars are ordinary symbols. Typst knows better than pandoc when a sign is unary.
    if text in "|‖" or (node.tag == "mi" and not text.isalnum() and text not in "+−±∓"):
        return f'class("normal",{symbol})'
    return symbol


def _scripts(node: Element) -> str:
    base, *scripts = node
    body = _node(base)
    if scripts[0].get("accent") == "true" and len(scripts) == 1:
        mark = scripts[0].text or ""
        if function := OVER_AND_UNDER.get((node.tag, mark)):
            return f"{function}({body})"
        return f"accent({body},{as_code(COMBINING.get(mark, mark))})"
    if node.tag.startswith(("munder", "mover")):
        body = f"limits(stretch({body}))" if base.text in tuple("→←↔⇒⇐") else f"limits({body})"
    else:
        body = f"scripts({body})"
    sides = ",".join(f"{side}:{_node(script)}" for side, script in zip(SCRIPTS[node.tag], scripts, strict=True))
    return f"attach({body},{sides})"


def _is_aligned(table: Element) -> bool:
    """Whether the table is lines of a display (`aligned`, `gathered`) rather than a matrix."""
    cells = [cell for row in table for cell in row]
    return any("padding" in cell.get("style", "") for cell in cells) or all(len(row) == 1 for row in table)


def _line(row: Element, style: str = "{}") -> str:
    """As in TeX, pairs of columns stand apart, and a sign just after `&` is a binary one."""
    cells = []
    for at, cell in enumerate(row):
        indent = list(takewhile(lambda node: node.tag == "mspace", cell))
        lead = 'class("normal","")' if at % 2 else "wide " if at else ""
        cells.append(style.format("".join(map(_node, indent)) + lead + _row(cell[len(indent) :])))
    return "&".join(cells)


def _table(table: Element) -> str:
    if any("padding" in cell.get("style", "") for row in table for cell in row):
        lines = (_line(row, "display({})") for row in table)
        return f"mat(delim:#none,row-gap:#0.5em,{';'.join(f'{line}{NOTHING}' for line in lines)})"
    rules: dict[str, list[int]] = {"hline": [], "vline": []}
    for number, row in enumerate(table):
        for name, argument in filter(None, map(_directive, row.iter("mtext"))):
            if name in rules:
                rules[name].append(int(argument or number))
    sides = {cell.get("columnalign") for row in table for cell in row}
    side = "left" if sides == {"left"} else "right" if sides == {"right"} else "center"
    rows = ";".join(",".join(f"{_row(cell)}{NOTHING}" for cell in row) for row in table)
    return f"mat(delim:#none,align:#{side},column-gap:#1em,row-gap:#0.3em,augment:#{as_code(rules)},{rows})"
