"""Typst syntax. A notebook's text enters a document only through `as_code`, so it can never run as code."""

import re
from typing import Any


class Code(str):
    """Typst code written by the exporter, as opposed to text."""


def as_code(value: Any) -> Code:
    match value:
        case Code():
            return value
        case str():
            return Code('"' + re.sub(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]', _escape, value) + '"')
        case None | bool():
            return Code(str(value).lower())
        case dict():
            pairs = ",".join(f"{as_code(key)}:{as_code(item)}" for key, item in value.items())
            return Code(f"({pairs or ':'})")
        case list() | tuple():
            return Code("(" + "".join(f"{as_code(item)}," for item in value) + ")")
    return Code(repr(float(value) if isinstance(value, float) else int(value)))


def call(function: str, *arguments: Any, **named: Any) -> Code:
    parts = [*map(as_code, arguments), *(f"{name}:{as_code(value)}" for name, value in named.items())]
    return Code(f"{function}({','.join(parts)})")


def sequence(parts: list[Code]) -> Code:
    return Code("[" + "".join(f"#{part};" for part in parts) + "]")


def _escape(match: re.Match[str]) -> str:
    return f"\\u{{{ord(match[0]):x}}}"
