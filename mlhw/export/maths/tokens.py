"""TeX as a stream of tokens, with macros defined and expanded on the way."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# The sign in "95% or more" was not meant to start a comment.
COMMENT = r"(?<!\d)%[^\n]*\n?[ \t]*|%\n[ \t]*"
TOKEN = re.compile(
    rf"{COMMENT}|(?P<token>\\verb(?P<edge>[^a-zA-Z]).*?(?P=edge)|\\[a-zA-Z]+|\\.|##?[1-9]|\s+|.[\u0300-\u036f]*)",
    re.DOTALL,
)
PARAMETER = re.compile(r"#[1-9]")
EXPANSION_LIMIT = 50_000  # tokens that the macros of one formula may produce
POINTS = {"pt": 1, "px": 1, "bp": 1.004, "dd": 1.07, "pc": 12, "cc": 12.84, "mm": 2.845, "cm": 28.45, "in": 72.27}
EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "sp": 0.1 / 65536} | {unit: size / 10 for unit, size in POINTS.items()}
LENGTH = re.compile(rf"\s*([-+]?)\s*(\d+[.,]?\d*|[.,]\d+)\s*({'|'.join(EMS)})\s*")
LONGEST = 100  # in ems, which is over twice the width of a page


class TexError(ValueError):
    """A formula cannot be read. The message names the cause."""


class Primitive(str):
    """A command that `\\let` has saved from being redefined."""


@dataclass(frozen=True)
class Macro:
    body: list[str]
    pattern: tuple[str, ...] = ()  # parameters and the tokens between them, as in \def
    default: list[str] | None = None  # for an optional first parameter


def tokenize(tex: str) -> list[str]:
    tokens = [""]
    for found in TOKEN.finditer(unicodedata.normalize("NFC", tex)):
        token = re.sub(r"\s+", " ", found["token"] or "")
        if token and not (token == " " and tokens[-1][1:].isalpha()):
            tokens.append(token)
    return tokens[1:]


def comment_in(tex: str) -> str:
    return next((found[0] for found in TOKEN.finditer(tex) if not found["token"]), "")


def ems(length: str) -> float:
    if not (found := LENGTH.fullmatch(length)):
        raise TexError(f"'{length}' is not a length")
    size = float(found[1] + found[2].replace(",", ".")) * EMS[found[3]]
    if abs(size) > LONGEST:
        raise TexError(f"{length} is longer than the page")
    return size


class Tokens:
    """The end of the stream reads as an empty token."""

    def __init__(self, tex: str, macros: dict[str, Macro]) -> None:
        self.macros = macros
        self._ahead = tokenize(tex)[::-1]
        self._expanded = 0

    def push(self, *tokens: str) -> None:
        self._ahead += reversed(tokens)

    def pop(self) -> str:
        return self._ahead.pop() if self._ahead else ""

    def peek(self) -> str:
        """The next token as it was written."""
        return self._ahead[-1] if self._ahead else ""

    def upcoming(self, spaces: bool = False) -> str:
        """The next token once macros and definitions are dealt with."""
        while True:
            token = self.peek()
            if token in self.macros and not isinstance(token, Primitive):
                self._expand(self.pop())
            elif token in DEFINERS:
                DEFINERS[token](self, self.pop())
            elif token == " " and not spaces:
                self.pop()
            elif not (token in (r"\begin", r"\end") and self._expand_environment()):
                return token

    def take(self, spaces: bool = False) -> str:
        self.upcoming(spaces)
        return self.pop()

    def skip(self, token: str) -> bool:
        """Passes any spaces, and then the token if it is there."""
        while self.peek() == " ":
            self.pop()
        return self.peek() == token and bool(self.pop())

    def until(self, *ends: str) -> list[str]:
        """The tokens before the first of `ends` that is outside braces."""
        tokens, depth = [], 0
        while depth or self.peek() not in ends:
            tokens.append(self.pop())
            depth += (tokens[-1] == "{") - (tokens[-1] == "}")
            if not tokens[-1] or depth < 0:
                raise TexError(f"a {'}' if depth > 0 else ends[0]} is missing")
        return tokens

    def through(self, end: str) -> list[str]:
        tokens = self.until(end)
        self.pop()
        return tokens

    def argument(self) -> list[str]:
        if self.skip("{"):
            return self.through("}")
        if self.peek() in ("", "}"):
            raise TexError("an argument is missing")
        return [self.pop()]

    def optional(self) -> list[str] | None:
        return self.through("]") if self.skip("[") else None

    def word(self) -> str:
        return "".join(self.argument()).strip()

    def option(self) -> str:
        return "".join(self.optional() or []).strip()

    def length(self) -> float:
        """A length in ems, in braces or not."""
        braced, written = self.upcoming() == "{" and self.skip("{"), ""
        while not LENGTH.fullmatch(written) and len(written) < 20 and self.upcoming() not in ("", "}"):
            written += self.pop()
        size = ems(written)
        if braced and self.take() != "}":
            raise TexError(f"a }} is missing after {written}")
        return size

    def _expand_environment(self) -> bool:
        command, name = self.pop(), self.argument()
        if defined := (key := f"{command}{{{''.join(name)}}}") in self.macros:
            self._expand(key)
        else:
            self.push(command, "{", *name, "}")
        return defined

    def _expand(self, name: str) -> None:
        macro, values = self.macros[name], dict[str, list[str]]()
        for part, following in zip(macro.pattern, (*macro.pattern[1:], "#1"), strict=False):
            if part == "#1" and macro.default is not None:
                given = self.optional()
                values[part] = macro.default if given is None else given
            elif PARAMETER.fullmatch(part):
                values[part] = self.argument() if PARAMETER.fullmatch(following) else self.until(following)
            elif self.pop() != part:
                raise TexError(f"{name} is not used as it was defined")
        self._expanded += 1 + sum(len(values.get(token, " ")) for token in macro.body)
        if self._expanded > EXPANSION_LIMIT:
            raise TexError(f"{name} does not stop expanding")
        for token in reversed(macro.body):
            # ##1 is the parameter of a macro that this one defines.
            self.push(*values.get(token, [token[1:] if token.startswith("##") else token]))


def _new_name(tokens: Tokens) -> str:
    if not re.fullmatch(r"\\([a-zA-Z]+|.)", name := tokens.word()):
        raise TexError(f"'{name}' cannot be the name of a command")
    return name


def _latex_macro(tokens: Tokens) -> Macro:
    if not re.fullmatch(r"[0-9]?", count := tokens.option()):
        raise TexError(f"'{count}' is not a number of parameters")
    default = tokens.optional()
    return Macro(tokens.argument(), tuple(f"#{at + 1}" for at in range(int(count or 0))), default)


def _newcommand(tokens: Tokens, command: str) -> None:
    tokens.skip("*")
    name, macro = _new_name(tokens), _latex_macro(tokens)
    if command != r"\providecommand" or name not in tokens.macros:
        tokens.macros[name] = macro


def _newenvironment(tokens: Tokens, _: str) -> None:
    name = tokens.word()
    tokens.macros[rf"\begin{{{name}}}"] = _latex_macro(tokens)
    tokens.macros[rf"\end{{{name}}}"] = Macro(tokens.argument())


def _def(tokens: Tokens, _: str) -> None:
    name, pattern = _new_name(tokens), tokens.until("{")
    tokens.macros[name] = Macro(tokens.argument(), tuple(pattern[:-1] if pattern[-1:] == [" "] else pattern))


def _let(tokens: Tokens, _: str) -> None:
    name = _new_name(tokens)
    tokens.skip("=")
    tokens.skip(" ")
    meaning = tokens.pop()
    tokens.macros[name] = tokens.macros.get(meaning, Macro([Primitive(meaning)]))


def _operator(tokens: Tokens, _: str) -> None:
    star, name = ["*"] * tokens.skip("*"), _new_name(tokens)
    tokens.macros[name] = Macro([r"\operatorname", *star, "{", *tokens.argument(), "}"])


def _paired_delimiter(tokens: Tokens, _: str) -> None:
    name = _new_name(tokens)
    tokens.macros[name] = Macro([r"\paired delimiters", "{", *tokens.argument(), "}", "{", *tokens.argument(), "}"])


DEFINERS = {
    **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], _newcommand),
    **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], _newenvironment),
    r"\def": _def,
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired_delimiter,
}


@cache
def built_in_macros() -> dict[str, Macro]:
    tokens = Tokens(files(__package__).joinpath("macros.tex").read_text(encoding="utf-8"), {})
    tokens.upcoming()
    return tokens.macros
