"""MathML nodes, and the symbols that TeX has names for.

Beyond MathML, `class` is the kind of atom that decides a node's spacing, and `limits` says that its scripts go above
and below it: "always", or only in a "display".
"""

import tomllib
from importlib.resources import files
from xml.etree.ElementTree import Element

_LISTS = tomllib.loads(files(__package__).joinpath("symbols.toml").read_text(encoding="utf-8"))


def _pairs(kind: str) -> dict[str, str]:
    words = _LISTS[kind].split()
    return dict(zip(words, words, strict=True) if "function" in kind else zip(words[::2], words[1::2], strict=True))


COLOURS = _pairs("colour")
NAMED = {f"\\{name}": (kind, text) for kind in _LISTS if kind != "colour" for name, text in _pairs(kind).items()}
TYPED = {"normal": './|‖@"`%', "binary": "+", "relation": "=:", "punctuation": ",;", "closing": "!?"}
# A character that is typed stands for the symbol that prints it.
SYMBOLS = (
    {text: (kind, text) for kind, text in NAMED.values() if kind not in ("text", "italic") and not text.isalpha()}
    | NAMED
    | {sign: (kind, sign) for kind, signs in TYPED.items() for sign in signs}
    | {rf"\{sign}": ("upright", sign) for sign in "#$%&_"}
    | {"-": ("binary", "−"), "−": ("binary", "−"), "*": ("binary", "∗")}
    | {r"\{": ("opening", "{"), r"\}": ("closing", "}"), r"\|": ("normal", "‖")}
)
for _syntax in "{}&\\":
    del SYMBOLS[_syntax]


def node(tag: str, *children: Element, **attributes: object) -> Element:
    """Attributes that are None are left out. `kind` stands for `class`."""
    given = {name: str(value) for name, value in attributes.items() if value is not None}
    made = Element(tag, {"class" if name == "kind" else name: value for name, value in given.items()})
    made.extend(children)
    return made


def leaf(tag: str, text: str, **attributes: object) -> Element:
    made = node(tag, **attributes)
    made.text = text
    return made


def row(nodes: list[Element]) -> Element:
    return nodes[0] if len(nodes) == 1 else node("mrow", *nodes)


def space(ems: float) -> Element:
    return node("mspace", width=f"{ems:.4f}em")


def symbol(token: str, font: str | None) -> Element:
    kind, text = SYMBOLS[token]
    match kind:
        case "letter":
            return leaf("mi", text)
        case "italic":
            return leaf("mi", text, mathvariant="italic")
        case "upright":
            return leaf("mi", text, mathvariant=font if font and text.isupper() else "normal")
        case "text":
            return leaf("mtext", text, mathvariant=font)
        case "function" | "limit-function":
            limits = None if kind == "function" else "display"
            return leaf("mi", text, kind="large", mathvariant="normal", limits=limits)
        case "sum" | "integral":
            return leaf("mo", text, kind="large", limits="display" if kind == "sum" else None)
    return leaf("mo", text, kind=kind, mathvariant=font if font and "bold" in font else None)


def fenced(opening: str, inside: list[Element], closing: str) -> Element:
    """Brackets that grow to fit. Either may be empty."""
    if not opening and not closing:
        return node("mrow", *inside)
    left, right = (
        leaf("mo", opening, kind="opening", stretchy="true"),
        leaf("mo", closing, kind="closing", stretchy="true"),
    )
    return node("mrow", left, *inside, right, kind="inner")


def styled(level: int, *children: Element) -> Element:
    """TeX's four styles are 0 for display, 1 for text, 2 for scripts and 3 for their scripts."""
    return node("mstyle", *children, displaystyle=str(level == 0).lower(), scriptlevel=max(level - 1, 0))


def scripted(base: Element, below: Element | None, above: Element | None, limits: str | None = None) -> Element:
    tags = ("munder", "mover", "munderover") if limits else ("msub", "msup", "msubsup")
    scripts = [script for script in (below, above) if script is not None]
    tag = tags[2] if len(scripts) == 2 else tags[below is None]
    return node(tag, base, *scripts, movablelimits="true" if limits == "display" else None) if scripts else base


def class_of(atom: Element) -> str:
    """Scripts, limits and a change of style leave an atom the kind that it was."""
    wraps = atom.tag.startswith(("msu", "munder", "mover", "mmulti")) or (atom.tag == "mstyle" and len(atom) == 1)
    return atom.get("class") or (class_of(atom[0]) if wraps else "normal")
