"""The grammar of a formula: atoms with their scripts, in groups, in lines."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from .nodes import SYMBOLS, class_of, fenced, leaf, node, row, scripted, space, symbol
from .tokens import TexError, Tokens

LINE_BREAKS = ("\\\\", r"\cr", r"\newline")
CLOSERS = ("", "}", r"\end", r"\right", r"\endgroup")
ENDS = {"&", *LINE_BREAKS, *CLOSERS}
LIMITS = {r"\limits": "always", r"\displaylimits": "display", r"\nolimits": ""}
DELIMITERS = set("()[]{}|‖/\\⟨⟩⌈⌉⌊⌋⟮⟯⎰⎱⌜⌝⌞⌟⟦⟧↑↓↕⇑⇓⇕⏐⎪")
DIGITS = set("0123456789")
DEEPEST = 120  # a fraction inside a fraction counts as three
WORD_SPACE = 1 / 3

Command = Callable[["Parser", str], Element | None]


@dataclass
class Mark:
    """A `\\tag` or a `\\label`, and its line if the lines are numbered one by one."""

    kind: str
    text: str
    line: Element | None = None


class Parser:
    """Two kinds of node live only until their cell ends: a `switch` styles the rest, and an `infix` divides it."""

    def __init__(self, tokens: Tokens, commands: dict[str, Command]) -> None:
        self.tokens = tokens
        self.marks: list[Mark] = []
        self.font: str | None = None
        self._commands = commands
        self._depth = 0

    @contextmanager
    def scope(self, font: str | None) -> Iterator[None]:
        outer, self.font = self.font, font
        self._depth += 1
        if self._depth > DEEPEST:
            raise TexError("it is nested too deeply")
        yield
        self._depth -= 1
        self.font = outer

    def group(self, closer: str) -> list[Element]:
        """All up to the closer. With line breaks in it, that is a table."""
        first_mark, switches = len(self.marks), dict[str, Element]()

        def cell(_column: int) -> list[Element]:
            """A colour or a size lasts to the end of the group, over any line breaks."""
            earlier, nodes = list(switches.values()), self.atoms()
            switches.update({min(atom.attrib): atom for atom in nodes if atom.tag == "switch"})
            return resolved(earlier + nodes) if nodes else []

        with self.scope(self.font):
            lines = self.lines(closer, cell, numbered=True)
        if len(lines) > 1:
            return [node("mtable", *lines, lines="true", displaystyle="true")]
        if lines and len(lines[0]) > 1:
            raise TexError("& is out of place")
        for mark in self.marks[first_mark:]:
            if mark.line in lines:
                mark.line = None
        return list(lines[0][0]) if lines else []

    def lines(self, closer: str, cell: Callable[[int], list[Element]], numbered: bool) -> list[Element]:
        """Rows of cells up to the closer. A last line break starts no row."""
        lines = [node("mtr")]
        while True:
            first_mark = len(self.marks)
            lines[-1].append(node("mtd", *cell(len(lines[-1]))))
            end = self.tokens.take()
            if end in CLOSERS and len(lines[-1]) == 1 and not len(lines[-1][0]):
                lines.pop()
            for mark in self.marks[first_mark:]:
                if numbered and lines and mark.line is None:
                    mark.line = lines[-1]
            if end == closer:
                return lines
            if end in CLOSERS:
                raise TexError(f"{end} is out of place" if end else f"a {closer} is missing")
            if end in LINE_BREAKS:
                if self.tokens.peek() == "*":
                    self.tokens.pop()
                if self.tokens.peek() == "[":
                    self.tokens.push("{", *self.tokens.optional() or [], "}")
                    lines[-1].set("gap", f"{self.tokens.length():.4f}em")
                lines.append(node("mtr"))

    def atoms(self) -> list[Element]:
        """All up to the end of the cell."""
        nodes: list[Element] = []
        while (token := self.tokens.upcoming()) not in ENDS:
            if token in LIMITS:
                if not nodes or nodes[-1].tag in ("switch", "infix"):
                    raise TexError(f"{token} must follow an operator")
                nodes[-1].set("limits", LIMITS[self.tokens.pop()])
            elif token in ("^", "_", "'", "’"):
                has_base = nodes and nodes[-1].tag not in ("switch", "infix", "mspace")
                nodes.append(self._with_scripts(nodes.pop() if has_base else node("mrow")))
            elif token in DIGITS:
                nodes.append(self._run("mn", DIGITS.__contains__))
            elif token.isalpha() and self.font in ("normal", "italic"):
                nodes.append(self._run("mi", str.isalpha))
            elif (atom := self.atom()) is not None:
                nodes.append(atom)
        return nodes

    def atom(self) -> Element | None:
        """None if the next token only has an effect, as `\\bf` has."""
        token = self.tokens.take()
        if command := self._commands.get(r"\verb" if token[:5] == r"\verb" and not token[1:].isalpha() else token):
            with self.scope(self.font):
                made, font = command(self, token), self.font
            self.font = font
            return made
        if token == "{":
            return ordinary(self.group("}"))
        if token in SYMBOLS:
            return symbol(token, self.font)
        if token in ("~", "\\ "):
            return space(WORD_SPACE)
        if token in ENDS or token in LIMITS or token[0] in "#$^_":
            raise TexError(f"{token} is out of place" if token else "an argument is missing")
        if token[0] == "\\":
            raise TexError(f"unknown command {token}")
        if unicodedata.category(token[0]) in ("Cc", "Cs"):
            raise TexError(f"it holds the control character {token!r}; a Python string with TeX needs the prefix r")
        tag = "mn" if token in DIGITS else "mi" if token[0].isalpha() else "mo"
        return leaf(tag, "′" if token == "'" else token, mathvariant=self.font)

    def argument(self, font: str | None = None) -> Element:
        with self.scope(font or self.font):
            if self.tokens.skip("{"):
                return row(self.group("}"))
            macro = self.tokens.macros.get(self.tokens.peek())
            return self.parsed([self.tokens.pop()]) if macro and not macro.pattern else self._operand()

    def parsed(self, tokens: list[str]) -> Element:
        self.tokens.push(*tokens, "}")
        return row(self.group("}"))

    def delimiter(self) -> str:
        """The character of a bracket, which is empty for a full stop."""
        if self.tokens.upcoming() == "{":
            self.tokens.push(*self.tokens.argument() or ["."])
        token = self.tokens.take()
        text = {"<": "⟨", ">": "⟩", ".": ""}.get(sign := SYMBOLS.get(token, ("", token))[1], sign)
        if token != "." and text not in DELIMITERS:
            raise TexError(f"{token} is not a bracket" if token else "a bracket is missing")
        return text

    def _operand(self) -> Element:
        if self.tokens.upcoming() == "{":
            return self.argument()
        token, atom = self.tokens.peek(), self.atom()
        if atom is None or atom.tag in ("switch", "infix"):
            raise TexError(f"{token} needs braces around it")
        return atom

    def _run(self, tag: str, belongs: Callable[[str], bool]) -> Element:
        """A whole number, or a word in a font that is meant for words."""
        text = ""
        while belongs(self.tokens.peek()):
            text += self.tokens.pop()
        return leaf(tag, text, mathvariant=self.font)

    def _with_scripts(self, base: Element) -> Element:
        scripts: dict[str, Element] = {}
        primes = ""
        while (sign := self.tokens.upcoming()) in ("^", "_", "'", "’", *LIMITS):
            self.tokens.pop()
            if sign in LIMITS:
                base.set("limits", LIMITS[sign])
            elif (sign if sign == "_" else "^") in scripts:
                raise TexError(f"a double {'sub' if sign == '_' else 'super'}script needs braces")
            elif sign in "^_":
                scripts[sign] = self._operand()
            else:
                primes += "′"
        if primes:
            scripts["^"] = row([leaf("mo", primes, kind="normal"), *([scripts["^"]] if "^" in scripts else [])])
        return scripted(base, scripts.get("_"), scripts.get("^"), base.get("limits"))


def ordinary(nodes: list[Element]) -> Element:
    """A group in braces, which takes no space around it even if it is a sign."""
    edges = {class_of(edge) for edge in nodes[:1] + nodes[-1:]}
    return node("mrow", *nodes, kind="normal" if edges & {"binary", "relation", "punctuation"} else None)


def resolved(nodes: list[Element]) -> list[Element]:
    """The nodes of a cell, with its infix and its switches applied."""
    if infixes := [at for at, atom in enumerate(nodes) if atom.tag == "infix"]:
        if len(infixes) > 1:
            raise TexError("two fractions in one group need braces")
        at, infix = infixes[0], nodes[infixes[0]].attrib
        parts = row(resolved(nodes[:at])), row(resolved(nodes[at + 1 :]))
        return [fenced(infix["open"], [node("mfrac", *parts, linethickness=infix.get("bar"))], infix["close"])]
    switches = [at for at, atom in enumerate(nodes) if atom.tag == "switch"]
    for at in reversed(switches):
        nodes = [*nodes[:at], node("mstyle", *nodes[at + 1 :], **nodes[at].attrib)]
    return nodes
