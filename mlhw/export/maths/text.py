"""Words inside a formula, and formulas inside those words."""

import unicodedata
from functools import partial
from xml.etree.ElementTree import Element

from . import commands
from .nodes import leaf, node, styled
from .parser import Command, Mark, Parser, resolved
from .tokens import TexError

COMMANDS: dict[str, Command] = {}
command = partial(commands.command, into=COMMANDS)

FONTS = {
    **{"textrm": "normal", "textup": "normal", "textnormal": "normal", "textbf": "bold"},
    **{"textit": "italic", "emph": "italic", "textsf": "sans-serif", "texttt": "monospace"},
}
ACCENTS = {
    **{"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307"},
    **{'"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328"},
}
# Only in text, as in TeX. In a formula, \L is more likely a macro that was never defined.
LETTERS = {"aa": "å", "ae": "æ", "oe": "œ", "o": "ø", "l": "ł", "dh": "ð", "dj": "đ", "ng": "ŋ", "th": "þ", "ss": "ß"}
CHARACTERS = (
    {"~": " ", "\\ ": " ", "`": "‘", "'": "’", r"\i": "ı", r"\j": "ȷ"}
    | {rf"\{sign}": sign for sign in "#$%&_{}"}
    | {rf"\{name}": letter for name, letter in LETTERS.items()}
    | {rf"\{name.upper()}": letter.upper() for name, letter in LETTERS.items()}
)
DOTTED = str.maketrans("ıȷ", "ij")  # An accent takes the place of the dot.
MATHS_ENDS = {"$": "$", r"\(": r"\)"}
GROUP_ENDS = {"{": "}", r"\begingroup": r"\endgroup"}


def words(parser: Parser, font: str | None, closer: str = "}") -> Element:
    """The text up to the closer."""
    tokens, nodes = parser.tokens, list[Element]()

    def write(text: str) -> None:
        if not (nodes and nodes[-1].tag == "mtext" and nodes[-1].attrib == node("", mathvariant=parser.font).attrib):
            nodes.append(leaf("mtext", "", mathvariant=parser.font))
        nodes[-1].text = f"{nodes[-1].text}{text}".replace("‘‘", "“").replace("’’", "”")

    with parser.scope(font):
        while (token := tokens.take(spaces=True)) != closer:
            if token in ("", "}"):
                raise TexError(f"a {closer} is missing")
            if token in MATHS_ENDS:
                with parser.scope(None):
                    nodes.append(styled(1, node("mrow", parser.parsed(tokens.through(MATHS_ENDS[token])))))
            elif token in GROUP_ENDS:
                nodes.append(words(parser, parser.font, GROUP_ENDS[token]))
            elif token[0] == "\\" and token[1:] in ACCENTS:
                write(unicodedata.normalize("NFC", _plain(parser, "an accent").translate(DOTTED) + ACCENTS[token[1:]]))
            elif token in CHARACTERS or token[0] != "\\":
                write(CHARACTERS.get(token, token))
            else:
                tokens.push(token)
                if (atom := parser.atom()) is not None:
                    nodes.append(atom)
    return node("mrow", *resolved(nodes))


def text_argument(parser: Parser, font: str | None) -> Element:
    parser.tokens.push(*parser.tokens.argument(), "}")
    return words(parser, font)


def _plain(parser: Parser, user: str) -> str:
    """An argument that is printed as a string."""
    text = text_argument(parser, None)
    if any(
        part.tag.startswith(("msub", "mfrac", "mover", "munder", "msqrt")) or _is_power(part) for part in text.iter()
    ):
        raise TexError(f"{user} can hold only a line of symbols")
    return "".join(text.itertext()).strip()


def _is_power(part: Element) -> bool:
    return part.tag == "msup" and bool("".join(part[1].itertext()).strip("′∗†"))


@command("text", "mbox", "hbox")
def text(parser: Parser, _: str) -> Element:
    return text_argument(parser, parser.font)


@command(*FONTS)
def text_in_font(parser: Parser, name: str) -> Element:
    both = {parser.font, FONTS[name]} == {"bold", "italic"}
    return text_argument(parser, "bold-italic" if both else FONTS[name])


@command("makebox", "framebox")
def box(parser: Parser, name: str) -> Element:
    if parser.tokens.optional():
        raise TexError(f"\\{name} cannot be given a width")
    body = text_argument(parser, parser.font)
    return body if name == "makebox" else node("menclose", body, notation="box")


@command("colorbox", "fcolorbox")
def coloured_box(parser: Parser, name: str) -> Element:
    model = parser.tokens.option()
    frame = commands.read_colour(parser, model) if name == "fcolorbox" else None
    fill = commands.read_colour(parser, parser.tokens.option() or model)
    body = text_argument(parser, parser.font)
    return node("menclose", body, notation="box" if frame else "", stroke=frame, mathbackground=fill)


@command("verb")
def verbatim(_: Parser, name: str) -> Element:
    if name == "verb":
        raise TexError(r"\verb is not closed")
    return leaf("mtext", name[5:-1], mathvariant="monospace")


@command("tag")
def tag(parser: Parser, _: str) -> None:
    form = "{}" if parser.tokens.skip("*") else "({})"
    parser.marks.append(Mark("tag", form.format(_plain(parser, r"a \tag"))))
