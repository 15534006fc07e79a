"""Text with no markup left in it: running text with its formulas and links, and text printed verbatim."""

import re

from .context import PLACEHOLDER, Context
from .syntax import Code, as_code, call

SIZE_LIMIT = 50_000  # hundreds of pages from one output: surely a loop that ran away

MENTION = re.compile(
    r"(?P<name>\b(?:Figure|Table)\s\d+(?:\.\d+)*|\(\w+(?:\.\d+)+\))|(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)\]’”])"
)
SQUARE = re.compile(r"\$\s*(\\hfill|\\quad)?\s*\\blacksquare\s*\$")
PAGE_BREAK = re.compile(r"[\s$]*\\(?:newpage|pagebreak|clearpage)(?:\{\})?[\s$]*")
PAGE_BREAK_LINE = re.compile(rf"^{PAGE_BREAK.pattern}$", re.MULTILINE)


class Display(Code):
    """A formula on a line of its own."""


def running_text(context: Context, text: str) -> list[Code]:
    """The parts of a text whose maths has been set aside."""
    parts: list[Code] = []
    for position, stretch in enumerate(PAGE_BREAK_LINE.split(text)):
        parts += [call("new-page")] * (position > 0)
        parts += _words_and_formulas(context, re.sub(r"[ \t\n\r\f]+", " ", stretch))
    return parts


def starts_with_display(context: Context, text: str) -> bool:
    found = PLACEHOLDER.match(text.lstrip())
    return found is not None and context.formula(found[1]).display


def verbatim(context: Context, text: str, style: str, language: str | None = None) -> Code:
    if (count := text.count("\n")) > SIZE_LIMIT:
        return context.give_up(f"{count:,} lines of text are too many; the limit is {SIZE_LIMIT:,}.", text)
    context.draft.note_characters(text, context.place)
    text = text.expandtabs().strip("\n")
    if style == "listing":
        context.draft.code_widths.update(map(len, text.split("\n")))
    return call(style, text, language)


def _words_and_formulas(context: Context, text: str) -> list[Code]:
    context.draft.note_characters(text, context.place)
    parts = []
    for position, piece in enumerate(PLACEHOLDER.split(text)):
        if position % 2 == 0:
            parts += _linked_words(context, piece)
        elif (formula := context.formula(piece)).written in (r"\$", r"\\$"):
            parts.append(as_code("$"))
        elif SQUARE.fullmatch(formula.written) and text.rstrip().endswith(f"formula{piece}x"):
            parts.append(call("end-of-proof"))
        elif PAGE_BREAK.fullmatch(formula.written):
            parts.append(call("new-page"))
        else:
            code = context.draft.formula(formula)
            parts.append(Display(code) if formula.display else code)
    return parts


def _linked_words(context: Context, text: str) -> list[Code]:
    """Plain text, with its mentions of figures, tables, equations and web addresses linked."""
    parts, done = [], 0
    for found in MENTION.finditer(text):
        body, name = call("words", re.sub(r"\s", "\xa0", found[0])), found[0].replace("\xa0", " ")
        link = call("link", name, body) if found["url"] else context.draft.link(context.notebook, name, body)
        parts += [call("words", text[done : found.start()]), link]
        done = found.end()
    return [part for part in [*parts, call("words", text[done:])] if part != call("words", "")]
