"""Numbers and units in the manner of siunitx. MathJax lacks them, but notebooks of the first release may hold them."""

import re
from functools import partial
from xml.etree.ElementTree import Element

from . import commands
from .parser import Command, Parser
from .tokens import TexError, tokenize

COMMANDS: dict[str, Command] = {}
command = partial(commands.command, into=COMMANDS)

PREFIXES = {"pico": "p", "nano": "n", "micro": r"\micro", "milli": "m", "centi": "c", "deci": "d"}
PREFIXES |= {"hecto": "h", "kilo": "k", "mega": "M", "giga": "G", "tera": "T"}
UNITS = {
    **{"meter": "m", "metre": "m", "gram": "g", "kilogram": "kg", "second": "s", "minute": "min", "hour": "h"},
    **{"day": "d", "ampere": "A", "kelvin": "K", "mole": "mol", "candela": "cd", "hertz": "Hz", "newton": "N"},
    **{"pascal": "Pa", "joule": "J", "watt": "W", "volt": "V", "coulomb": "C", "farad": "F", "tesla": "T"},
    **{"liter": "L", "litre": "L", "radian": "rad", "decibel": "dB", "electronvolt": "eV", "bit": "bit", "byte": "B"},
    **{"ohm": r"\ohm", "percent": r"\%", "degree": "°", "celsius": "°C", "degreeCelsius": "°C"},
    **{name: name for name in ("m", "mm", "cm", "km", "g", "mg", "kg", "s", "ms", "Hz", "kHz", "MHz", "GHz", "mmHg")},
}
SIGNS = {"per": "/", "squared": "^2", "cubed": "^3", "tothe": "^"}


def _argument(parser: Parser) -> list[str]:
    """The braces are needed, because `\\qty(a)` of the physics package means something else."""
    parser.tokens.optional()
    if not parser.tokens.skip("{"):
        raise TexError("a number or a unit needs braces around it")
    return parser.tokens.through("}")


def _number(written: list[str]) -> list[str]:
    tex = re.sub(r"(?<=[\d.])[eE]\+?(-?\d+)", r"\\times10^{\1}", "".join(f"{t} " if t[1:] else t for t in written))
    return tokenize(re.sub(r"(?<=\d) *x *(?=\d)", r"\\times", tex).replace("+-", r"\pm").replace(",", "{,}"))


def _unit(written: list[str]) -> list[str]:
    tex, after_unit = "", False
    for token in written:
        name = token[1:] if token[0] == "\\" else ""
        if after_unit and (name in PREFIXES or name in UNITS):
            tex += r"\,"
        tex += f"{(PREFIXES | UNITS | SIGNS).get(name, token)} "
        after_unit = name not in PREFIXES and name != "per" and token != "/" and (after_unit or name in UNITS)
    return tokenize(rf"\mathrm{{{tex}}}")


@command("num")
def number(parser: Parser, _: str) -> Element:
    return parser.parsed(_number(_argument(parser)))


@command("si", "unit")
def unit(parser: Parser, _: str) -> Element:
    return parser.parsed(_unit(_argument(parser)))


@command("SI", "qty")
def quantity(parser: Parser, _: str) -> Element:
    amount, currency = _number(_argument(parser)), parser.tokens.optional() or []
    return parser.parsed([*currency, *amount, r"\,", *_unit(_argument(parser))])


@command("ang")
def angle(parser: Parser, _: str) -> Element:
    parts = "".join(_argument(parser)).split(";")
    if len(parts) > 3:
        raise TexError(r"\ang takes degrees, minutes and seconds")
    marked = (f"{{{part}}}{mark}" for part, mark in zip(parts, ["°", "'", "''"], strict=False) if part)
    return parser.parsed(tokenize("".join(marked)))
