"""The commands that build something from their arguments, or change what follows them."""

import re
import unicodedata
from collections.abc import Callable
from xml.etree.ElementTree import Element

from PIL import ImageColor

from .nodes import COLOURS, SYMBOLS, fenced, leaf, node, row, scripted, space, styled
from .parser import Command, Mark, Parser, ordinary
from .tokens import Macro, TexError, ems

COMMANDS: dict[str, Command] = {}

ALPHABETS = {
    **{"rm": "normal", "up": "normal", "it": "italic", "bf": "bold", "bfup": "bold", "bfit": "bold-italic"},
    **{"bb": "double-struck", "frak": "fraktur", "bffrak": "bold-fraktur", "tt": "monospace", "normal": ""},
    **{"cal": "calligraphic", "bfcal": "bold-calligraphic", "scr": "script", "bfscr": "bold-script"},
    **{"sf": "sans-serif", "sfup": "sans-serif", "sfit": "sans-serif-italic"},
    **{"bfsf": "bold-sans-serif", "bfsfup": "bold-sans-serif", "bfsfit": "sans-serif-bold-italic"},
}
FONT_SWITCHES = {name: ALPHABETS[name] for name in ("rm", "it", "bf", "cal", "frak", "sf", "tt")} | {"mit": "italic"}
STYLES = {"displaystyle": 0, "textstyle": 1, "scriptstyle": 2, "scriptscriptstyle": 3}
SIZES = {
    **{"Tiny": 0.5, "tiny": 0.6, "scriptsize": 0.7, "SMALL": 0.7, "footnotesize": 0.8, "Small": 0.8, "small": 0.9},
    **{"normalsize": 1, "large": 1.2, "Large": 1.44, "LARGE": 1.73, "huge": 2.07, "Huge": 2.49, "HUGE": 2.49},
}
CLASSES = {
    **{"mathord": "normal", "mathop": "large", "mathbin": "binary", "mathrel": "relation"},
    **{"mathopen": "opening", "mathclose": "closing", "mathpunct": "punctuation", "mathinner": "inner"},
}
BIG = {"big": 1.19, "Big": 1.79, "bigg": 2.39, "Bigg": 2.99}
BIG_SIDES = {"": "normal", "l": "opening", "r": "closing", "m": "relation"}
ACCENTS = {
    **{"hat": "^", "widehat": "^", "tilde": "~", "widetilde": "~", "check": "ˇ", "widecheck": "ˇ", "breve": "˘"},
    **{"acute": "´", "grave": "`", "bar": "¯", "mathring": "˚", "dot": "˙", "ddot": "¨", "dddot": "⃛", "ddddot": "⃜"},
    **{"vec": "→", "overrightarrow": "→", "overleftarrow": "←", "overleftrightarrow": "↔"},
    **{"underrightarrow": "→", "underleftarrow": "←", "underleftrightarrow": "↔", "overline": "―", "underline": "―"},
    **{
        "overbrace": "⏞",
        "underbrace": "⏟",
        "overbracket": "⎴",
        "underbracket": "⎵",
        "overparen": "⏜",
        "underparen": "⏝",
    },
}
ARROWS = {
    **{"rightarrow": "→", "leftarrow": "←", "leftrightarrow": "↔", "mapsto": "↦", "longequal": "=", "tofrom": "⇄"},
    **{"Rightarrow": "⇒", "Leftarrow": "⇐", "Leftrightarrow": "⇔", "hookrightarrow": "↪", "hookleftarrow": "↩"},
    **{"rightharpoonup": "⇀", "rightharpoondown": "⇁", "leftharpoonup": "↼", "leftharpoondown": "↽"},
    **{"rightleftharpoons": "⇌", "leftrightharpoons": "⇋", "twoheadrightarrow": "↠", "twoheadleftarrow": "↞"},
}
NOTATIONS = {
    "box",
    "roundedbox",
    "circle",
    "horizontalstrike",
    "updiagonalstrike",
    "downdiagonalstrike",
    "updiagonalarrow",
}
LAPS = {"rlap": "0", "mathclap": "-0.5width", "llap": "-1width"}


def command(*names: str, into: dict[str, Command] = COMMANDS) -> Callable[[Command], Command]:
    """Registers a function, which is called with the parser and the command's name."""

    def register(function: Command) -> Command:
        into.update({f"\\{name}": lambda parser, token: function(parser, token[1:]) for name in names})
        return function

    return register


# Fonts, sizes and colours


@command(*(prefix + name for prefix in ("math", "sym") for name in ALPHABETS))
def alphabet(parser: Parser, name: str) -> Element:
    with parser.scope(ALPHABETS[re.sub("^(math|sym)", "", name)] or None):
        return ordinary([parser.argument()])


@command(*FONT_SWITCHES)
def font_switch(parser: Parser, name: str) -> None:
    parser.font = FONT_SWITCHES[name]


@command("boldsymbol")
def bold_symbol(parser: Parser, _: str) -> Element:
    body = parser.argument()
    for token in body.iter():
        font = token.get("mathvariant", "italic" if token.tag == "mi" else "normal")
        if token.tag in ("mi", "mn", "mo") and "bold" not in font:
            token.set("mathvariant", f"bold-{font}".removesuffix("-normal"))
    return body


@command(*STYLES)
def style(_: Parser, name: str) -> Element:
    return node("switch", **styled(STYLES[name]).attrib)


@command(*SIZES)
def size(_: Parser, name: str) -> Element:
    return node("switch", mathsize=f"{SIZES[name]}em")


@command("mathchoice")
def choice(parser: Parser, _: str) -> Element:
    return node("choice", *(parser.argument() for _ in STYLES))


def read_colour(parser: Parser, model: str = "") -> str:
    """A colour as CSS writes it."""
    written = parser.tokens.word().replace("##", "#")
    if model in ("", "named"):
        defined = parser.tokens.macros.get(f"colour {written}")
        return defined.body[0] if defined else COLOURS.get(written, written)
    try:
        if model == "HTML":
            return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(f"#{written}"))
        parts = [round(float(part) * {"rgb": 255, "RGB": 1, "gray": 255}[model]) for part in written.split(",")]
        red, green, blue = bytes(parts * 3 if model == "gray" else parts)
    except (KeyError, ValueError, OverflowError):
        raise TexError(f"[{model}]{{{written}}} is not a colour") from None
    return f"#{red:02x}{green:02x}{blue:02x}"


@command("color")
def colour(parser: Parser, _: str) -> Element:
    return node("switch", mathcolor=read_colour(parser, parser.tokens.option()))


@command("definecolor")
def define_colour(parser: Parser, _: str) -> None:
    name = parser.tokens.word()
    parser.tokens.macros[f"colour {name}"] = Macro([read_colour(parser, parser.tokens.word())])


# Kinds of atom


@command(*CLASSES)
def classed(parser: Parser, name: str) -> Element:
    return node("mrow", parser.argument(), kind=CLASSES[name], limits="display" if name == "mathop" else None)


@command("operatorname")
def operator_name(parser: Parser, _: str) -> Element:
    limits = "display" if parser.tokens.skip("*") else None
    body = parser.argument("normal")
    for sign in body.iter("mo"):
        if sign.text in ("−", "∗"):
            sign.tag, sign.text, sign.attrib = "mtext", "-" if sign.text == "−" else "*", {}
    return node("mrow", body, kind="large", limits=limits)


@command("not")
def negated(parser: Parser, _: str) -> Element:
    body = parser.argument()
    if not body.text:
        return node("menclose", body, notation="updiagonalstrike")
    body.text = unicodedata.normalize("NFC", body.text + "\u0338")
    return body


@command("dots")
def dots(parser: Parser, _: str) -> Element:
    between_signs = SYMBOLS.get(parser.tokens.upcoming(), ("",))[0] in ("binary", "relation")
    return leaf("mo", "⋯" if between_signs else "…", kind="inner")


# Brackets


@command("left")
def left(parser: Parser, _: str) -> Element:
    return fenced(parser.delimiter(), parser.group(r"\right"), parser.delimiter())


@command("middle")
def middle(parser: Parser, _: str) -> Element:
    return leaf("mo", parser.delimiter(), stretchy="true")


@command(*(name + side for name in BIG for side in BIG_SIDES))
def big(parser: Parser, name: str) -> Element:
    stem = name.rstrip("lrm")
    return leaf("mo", parser.delimiter(), kind=BIG_SIDES[name.removeprefix(stem)], minsize=f"{BIG[stem]}em")


@command("paired delimiters")
def paired(parser: Parser, _: str) -> Element:
    """What `\\DeclarePairedDelimiter` defines. The space keeps its name from being typed."""
    tokens = parser.tokens
    opening, closing = tokens.argument(), tokens.argument()
    grows, size = tokens.skip("*"), tokens.option()
    left, right = ([r"\left"], [r"\right"]) if grows else ([f"{size}l"], [f"{size}r"]) if size else ([], [])
    return parser.parsed([*left, *opening, *tokens.argument(), *right, *closing])


@command("Braket", "Set")
def barred(parser: Parser, name: str) -> Element:
    opening, bar, closing = (r"\langle", [], r"\rangle") if name == "Braket" else (r"\{", [r"\;"], r"\}")
    inside = parser.tokens.argument()
    bars = [at for at, token in enumerate(inside) if token in ("|", r"\|")]
    for at in reversed(bars if name == "Braket" else bars[:1]):
        inside[at : at + 1] = [*bar, r"\middle", inside[at], *bar]
    return parser.parsed([r"\left", opening, *inside, r"\right", closing])


@command("begingroup")
def begin_group(parser: Parser, _: str) -> Element:
    return row(parser.group(r"\endgroup"))


# One thing over another


@command("frac")
def fraction(parser: Parser, _: str) -> Element:
    return node("mfrac", parser.argument(), parser.argument())


@command("genfrac")
def general_fraction(parser: Parser, _: str) -> Element:
    opening, closing, bar, level = parser.delimiter(), parser.delimiter(), parser.tokens.word(), parser.tokens.word()
    if level not in ("", "0", "1", "2", "3"):
        raise TexError(f"the style of \\genfrac is 0, 1, 2 or 3, not {level}")
    parts = node("mfrac", parser.argument(), parser.argument(), linethickness="0" if bar and not ems(bar) else None)
    whole = node("mrow", fenced(opening, [parts], closing))
    return styled(int(level), whole) if level else whole


@command("overwithdelims", "atopwithdelims", "abovewithdelims")
def infix(parser: Parser, name: str) -> Element:
    opening, closing = parser.delimiter(), parser.delimiter()
    has_bar = parser.tokens.length() if name.startswith("above") else name.startswith("over")
    return node("infix", open=opening, close=closing, bar=None if has_bar else "0")


@command("sqrt")
def root(parser: Parser, _: str) -> Element:
    degree, body = parser.tokens.optional(), parser.argument()
    return node("mroot", body, parser.parsed(degree)) if degree else node("msqrt", body)


@command(*ACCENTS)
def accent(parser: Parser, name: str) -> Element:
    tag, body = "munder" if name.startswith("under") else "mover", ordinary([parser.argument()])
    limits = "always" if name.endswith(("brace", "bracket")) else None
    return node(tag, body, leaf("mo", ACCENTS[name], accent="true"), limits=limits)


@command("overset", "underset", "overunderset")
def stacked(parser: Parser, name: str) -> Element:
    above = parser.argument() if "over" in name else None
    below = parser.argument() if "under" in name else None
    return scripted(parser.argument(), below, above, "always")


@command(*(f"x{name}" for name in ARROWS))
def long_arrow(parser: Parser, name: str) -> Element:
    below = parser.tokens.optional()
    arrow = leaf("mo", ARROWS[name[1:]], kind="relation", stretchy="true")
    return scripted(arrow, parser.parsed(below) if below else None, parser.argument(), "always")


@command("sideset")
def side_set(parser: Parser, _: str) -> Element:
    def scripts(side: Element) -> list[Element]:
        if side.tag not in ("msub", "msup", "msubsup"):
            if len(side) or side.text:
                raise TexError(r"the first two arguments of \sideset may hold only scripts")
            return [node("none"), node("none")]
        return [node("none") if side.tag == "msup" else side[1], node("none") if side.tag == "msub" else side[-1]]

    before, after, base = scripts(parser.argument()), scripts(parser.argument()), parser.argument()
    return node("mmultiscripts", base, *after, node("mprescripts"), *before, limits="display")


@command("prescript")
def prescript(parser: Parser, _: str) -> Element:
    above, below, base = parser.argument(), parser.argument(), parser.argument()
    return node("mmultiscripts", base, node("none"), node("none"), node("mprescripts"), below, above)


# Spaces and boxes


@command("kern", "mkern", "hskip", "mskip", "hspace", "mspace")
def kern(parser: Parser, _: str) -> Element:
    parser.tokens.skip("*")
    return space(parser.tokens.length())


@command("Rule")
def rule(parser: Parser, _: str) -> Element:
    sizes = {side: f"{parser.tokens.length():.4f}em" for side in ("width", "height", "depth")}
    return node("mspace", mathbackground="black", **sizes)


@command("phantom", "hphantom", "vphantom")
def phantom(parser: Parser, name: str) -> Element:
    hidden = node("mphantom", ordinary([parser.argument()]))
    flat = {"h": {"height": 0, "depth": 0}, "v": {"width": 0}}.get(name[0])
    return node("mpadded", hidden, **flat) if flat else hidden


@command("smash")
def smash(parser: Parser, _: str) -> Element:
    side = parser.tokens.option()
    return node("mpadded", parser.argument(), height=None if side == "b" else 0, depth=None if side == "t" else 0)


@command(*LAPS)
def lap(parser: Parser, name: str) -> Element:
    return node("mpadded", parser.argument(), width=0, lspace=LAPS[name])


@command("raise", "lower")
def shifted(parser: Parser, name: str) -> Element:
    shift = parser.tokens.length() * (1 if name == "raise" else -1)
    return node("mpadded", parser.argument(), voffset=f"{shift:.4f}em")


@command("moveleft", "moveright")
def moved(parser: Parser, name: str) -> Element:
    shift = parser.tokens.length() * (1 if name == "moveright" else -1)
    return node("mrow", space(shift), parser.argument(), space(-shift))


@command("enclose")
def enclose(parser: Parser, _: str) -> Element:
    notation, options = parser.tokens.word().replace(",", " "), parser.tokens.option()
    if unknown := set(notation.split()) - NOTATIONS:
        raise TexError(f"\\enclose cannot draw {min(unknown)}")
    found = re.search(r"color\s*=\s*\"?([#\w]+)", options)
    return node("menclose", parser.argument(), notation=notation, mathcolor=found[1] if found else None)


@command("bbox")
def background_box(parser: Parser, _: str) -> Element:
    options = [part.strip() for part in parser.tokens.option().split(",")]
    fill = next((part for part in options if re.fullmatch(r"[a-zA-Z]+|#\w+", part)), None)
    border = next((part.split()[-1] for part in options if part.startswith("border")), None)
    return node("menclose", parser.argument(), notation="box" if border else "", mathbackground=fill, stroke=border)


@command("unicode")
def code_point(parser: Parser, _: str) -> Element:
    parser.tokens.option()
    if not re.fullmatch(r"x[0-9a-fA-F]{1,5}|[0-9]{1,6}", number := parser.tokens.word()):
        raise TexError(f"{number} is not the number of a character")
    character = chr(int(number[1:], 16) if number[0] == "x" else int(number))
    if not character.isprintable():
        raise TexError(f"character {number} cannot be printed")
    return leaf("mtext", character, mathvariant=parser.font)


# Cross-references


@command("label")
def label(parser: Parser, _: str) -> None:
    parser.marks.append(Mark("label", parser.tokens.word()))


@command("ref", "eqref")
def reference(parser: Parser, name: str) -> Element:
    """Its text is filled in once all the labels are known."""
    return leaf("mtext", "", cites=f"\\{name}{{{parser.tokens.word()}}}")
