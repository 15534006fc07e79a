"""The TeX in notebooks: finding it as Jupyter does, and converting all of it in one run of pandoc."""

import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

from .mathml import DIRECTIVE, SWITCHES, typst_maths, unbreakable_pieces
from .source import ExportError
from .syntax import Code, as_code, call

PANDOC = str(files("pypandoc") / "files" / "pandoc")

_IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n).)"
MATHS = re.compile(
    rf"""
      (?P<code> ^[ \t>]*(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}}).*?(?:^[ \t>]*(?P=fence)|\Z)
              | (?<!`)(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`) )
    | (?P<dollar> \\\\?\$ )
    | \$\$ (?P<display> {_IN_PARAGRAPH}+? ) \$\$
    | \\\\\[ (?P<brackets> {_IN_PARAGRAPH}+? ) \\\\\]
    | (?P<environment> \\begin\{{(?P<name>[a-zA-Z]+\*?)\}} .*? \\end\{{(?P=name)\}} )
    | \\\\\( (?P<parentheses> {_IN_PARAGRAPH}+? ) \\\\\)
    | (?P<reference> \\(?:eq)?ref\{{[^{{}}]*\}} )
    # Prices are not maths: "5$ or 10$", "$5 to $10", and "$5 for each $x$".
    | (?! (?<=\d)\$\s | \$\d (?:\\\$|[^$\\])* (?: \$\d | [\s(]\$[^\s.,;:!?)] ) )
      \$ (?P<inline> (?: \\text\{{[^{{}}]*\}} | \\. | (?![$\\`]|\|\s*\n\s*\|){_IN_PARAGRAPH} )++ ) \$
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)

_GROUP = r"\{[^{}]*\}"
for _ in range(6):
    _GROUP = rf"\{{(?:\\.|[^{{}}\\]|{_GROUP})*+\}}"
_NESTED = rf"\\begin(\{{[^}}]*\}}).*?\\end\1|{_GROUP}"
DEFINITION = re.compile(
    rf"\\(?P<kind>(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?P<star>\*?)\s*"
    rf"\{{?(?P<name>\\[a-zA-Z]+)\}}?\s*(?P<parameters>(?:\[[^\]]*\]|#\d)*)\s*(?P<body>{_GROUP})",
    re.DOTALL,
)
TAG = re.compile(rf"\\tag(\*?)\s*({_GROUP})")
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\{([^{}]*)\}")
NUMBERED_LINES = re.compile(
    r"(?P<begin>\\begin\{(?:align|gather|eqnarray)\*?\})(?P<body>.*)(?P<end>\\end\{\w+\*?\})", re.DOTALL
)

# Commands that MathJax knows and pandoc lacks or gets wrong, as the rest of a \newcommand.
BUILT_IN = {
    **{rf"\{name}": rf"{{\text{{{DIRECTIVE}{name}}}}}" for name in [*SWITCHES, "over", "hline"]},
    r"\color": rf"[1]{{\text{{{DIRECTIVE}color=#1}}}}",
    r"\textcolor": r"[2]{{\color{#1}#2}}",
    r"\mathbf": rf"[1]{{{{\text{{{DIRECTIVE}bf}}#1}}}}",
    r"\bmod": r"{\;\mathrm{mod}\;}",
    r"\iff": r"{\;⟺\;}",
    r"\cfrac": r"[2]{\dfrac{#1}{#2}}",
    **dict.fromkeys([r"\dbinom", r"\tbinom"], r"[2]{\binom{#1}{#2}}"),
    r"\fbox": r"[1]{\boxed{\text{#1}}}",
    r"\hphantom": r"[1]{\phantom{#1}}",
    r"\space": r"{\ }",
    r"\S": r"{\text{§}}",
    **dict.fromkeys([r"\hbox", r"\textnormal", r"\textup"], r"[1]{\text{#1}}"),
    r"\Bbb": r"[1]{\mathbb{#1}}",
    r"\bold": r"[1]{\mathbf{#1}}",
    r"\enspace": r"{\hspace{0.5em}}",
    r"\thinspace": r"{\,}",
    r"\smash": "[1]{#1}",
    **dict.fromkeys([r"\vphantom", r"\require"], "[1]{}"),
    **dict.fromkeys([r"\hfill", r"\notag", r"\nonumber", r"\nolimits", r"\strut", r"\mathstrut"], "{}"),
    **dict.fromkeys([r"\tiny", r"\small", r"\normalsize", r"\large", r"\Large", r"\LARGE"], "{}"),
    **dict.fromkeys([r"\scriptsize", r"\footnotesize", r"\huge", r"\Huge"], "{}"),
    r"\LaTeX": r"{\text{LaTeX}}",
    r"\TeX": r"{\text{TeX}}",
}
EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "px": 0.075, "mm": 0.285, "cm": 2.85, "in": 7.2}
SPACE = re.compile(rf"\\(?:hspace\*?|m?kern|[hm]skip)\s*(\{{)?\s*(-?\d*\.?\d+)\s*({'|'.join(EMS)})(?(1)\s*\}})")
REWRITES = {
    # Pandoc drops the space in \text{50\% of}.
    r"(?<!\\)(\\[%&#_$]) ": r"\1{} ",
    # It stretches a norm's bars even without \left and \right.
    r"(?<!\\left)\\lVert": r"\\mathopen{\\Vert}",
    r"\\rVert": r"\\Vert",
    # It spaces the comma of 1{,}000, and prints the option of \begin{aligned}[t].
    r"(?<=\d)\{,\}": r"\\mathord{,}",
    r"(?<=\\begin\{aligned\})\[[tbc]\]": "",
    # It prints the model and the numbers of \color[rgb]{1,0,0}.
    r"(?<=color)\[(rgb|RGB|gray|HTML)\]": "",
    # This \! cancels a space that only TeX puts there.
    r"(?<!\\)\\!\s*(?=\\left\b)": " ",
}


@dataclass
class Formula:
    written: str
    tex: str
    display: bool
    place: str
    notebook: Path
    maybe_text: bool  # in data, dollars with no valid TeX between them are just dollars
    tags: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        text = " ".join(self.written.split())
        return text if len(text) <= 300 else f"{text[:300]}…"


class Formulas:
    """Collects a document's formulas. Macros and labels belong to a whole notebook, as in Jupyter."""

    def __init__(self) -> None:
        self.all: list[Formula] = []
        self._macros: dict[Path, dict[str, str]] = defaultdict(dict)
        self._labels: dict[tuple[Path, str], str] = {}
        self._numbered: dict[Path, int] = defaultdict(int)

    def add(self, found: re.Match[str], place: str, notebook: Path, maybe_text: bool) -> int:
        """Takes a match of MATHS, and returns the formula's index."""
        kind = found.lastgroup or ""
        tex = found[kind]
        line_start = found.string.rfind("\n", 0, found.start()) + 1
        if found.string[line_start:].lstrip().startswith(">"):
            tex = re.sub(r"\n(?:[ \t]*>)+", "\n", tex)
        display = kind in ("display", "brackets", "environment")
        self.all.append(Formula(found[0], tex, display, place, notebook, maybe_text))
        return len(self.all) - 1

    def prepare(self, formula: Formula) -> None:
        """Takes definitions, labels and tags out of a formula that is going to be printed."""
        # The sign in "95% or more" was not meant to start a comment.
        tex = re.sub(r"(?<=\d)%(?!\n)", r"\\%", formula.tex)
        tex = re.sub(r"(\\.)|%.*", lambda found: found[1] or "", tex)
        tex = re.sub(r"(?<!\\)\\(newline|cr)(?![a-zA-Z])", r"\\\\", tex)
        tex = SPACE.sub(lambda found: rf"\hspace{{{float(found[2]) * EMS[found[3]]:.3f}em}}", tex)
        macros = self._macros[formula.notebook]
        for found in DEFINITION.finditer(tex):
            macros[found["name"]] = _definition(found)
        tex = re.sub(r"\\(begin|end)\{(equation|displaymath)\*?\}", "", DEFINITION.sub("", tex)).strip()
        if len(_split_lines(tex)) > 1:
            name = "align" if re.search(r"(?<!\\)&", re.sub(_NESTED, "", tex, flags=re.DOTALL)) else "gather"
            tex = rf"\begin{{{name}}}{tex}\end{{{name}}}"
        if lines := NUMBERED_LINES.fullmatch(tex):
            body = "\\\\".join(self._tag_line(line, formula) for line in _split_lines(lines["body"]))
            tex = lines["begin"] + body + lines["end"]
        else:
            tex = self._take_tag(tex, formula)[0]
        for pattern, replacement in REWRITES.items():
            tex = re.sub(pattern, replacement, tex)
        tex = re.sub(r"\\begin\{array\}\s*\{([lcr| ]*)\}", _array_rules, tex)
        formula.tex = _with_macros(tex, macros) if tex.strip() else ""

    def _take_tag(self, tex: str, formula: Formula) -> tuple[str, str | None]:
        """The TeX without its tag and labels, and the tag. A label with no tag gets the next number."""
        tags, labels = [_tag_text(found) for found in TAG.finditer(tex)], LABEL.findall(tex)
        if len(tags) > 1 or (tags and not formula.display):
            raise ExportError(f"{formula.place}: a \\tag needs a display or a line of align to itself: {formula}")
        if labels and not tags:
            self._numbered[formula.notebook] += 1
            tags = [f"({self._numbered[formula.notebook]})"]
        formula.tags += tags
        self._labels |= {(formula.notebook, label): tags[0] for label in labels}
        return LABEL.sub("", TAG.sub("", tex)), tags[0] if tags else None

    def _tag_line(self, line: str, formula: Formula) -> str:
        line, tag = self._take_tag(line, formula)
        return rf"{line}\text{{{DIRECTIVE}tag={tag}}}" if tag else line

    def cited(self, found: re.Match[str], formula: Formula) -> str:
        """The text of a match of REFERENCE."""
        if (tag := self._labels.get((formula.notebook, found[2]))) is None:
            raise ExportError(f"{formula.place}: {found[0]} refers to no \\label in this notebook.")
        return tag if found[1] else tag.strip("()")

    def convert(self, formulas: list[Formula]) -> list[Code]:
        """A Typst equation for each prepared formula."""
        jobs = [(self._resolved(formula), formula.display or r"\displaystyle" in formula.tex) for formula in formulas]
        distinct = list(dict.fromkeys(jobs))
        parsed = dict(zip(distinct, _pandoc(distinct)[0], strict=True))
        return [_equation(formula, parsed[job], job) for formula, job in zip(formulas, jobs, strict=True)]

    def _resolved(self, formula: Formula) -> str:
        return REFERENCE.sub(lambda found: rf"\text{{{self.cited(found, formula)}}}", formula.tex)


def _equation(formula: Formula, math: ElementTree.Element, job: tuple[str, bool]) -> Code:
    if math.tag != "math" and formula.maybe_text:
        return as_code(formula.written)
    try:
        if math.tag != "math":
            raise ValueError("".join(re.findall(r"unexpected .*", _pandoc([job])[1])[:1]))
        may_wrap = len(formula.tex) > 80 and not (formula.display and math[0][0].tag == "mtable")
        style = "$display({})$" if job[1] else "${}$"
        pieces = [Code(style.format(piece)) for piece in unbreakable_pieces(math)] if may_wrap else None
        body = Code(f"${typst_maths(math)}$")
    except ValueError as error:
        raise ExportError(f"{formula.place}: cannot typeset {formula} ({error}).") from None
    fault = f"{formula.place}: {formula}"
    if formula.display:
        return call("display-maths", body, pieces, formula.tags, f"{DIRECTIVE}tag" in formula.tex, fault)
    body = call("inline-maths", body, pieces, fault) if pieces else body
    return call("tall", body) if job[1] else body


def _split_lines(tex: str) -> list[str]:
    """Splits at each line break that is outside braces and environments."""
    marked = re.sub(rf"{_NESTED}|(\\\\)|\\.", lambda found: "\0" if found[2] else found[0], tex, flags=re.DOTALL)
    return marked.split("\0")


def _tag_text(found: re.Match[str]) -> str:
    text = re.sub(r"\\text|[${}]", "", found[2]).strip()
    for command, sign in {r"\ast": "∗", r"\star": "⋆", r"\dagger": "†"}.items():
        text = text.replace(command, sign)
    return text if found[1] else f"({text})"


def _definition(found: re.Match[str]) -> str:
    if found["kind"] == "DeclareMathOperator":
        return rf"{{\operatorname{found['star']}{found['body']}}}"
    if count := found["parameters"].count("#"):
        return f"[{count}]{found['body']}"
    return found["parameters"] + found["body"]


def _with_macros(tex: str, macros: dict[str, str]) -> str:
    """Puts the definitions that `tex` needs in front of it."""
    known, needed, pending = BUILT_IN | macros, {}, [tex]
    while pending:
        for name in re.findall(r"\\[a-zA-Z]+", pending.pop()):
            if name in known and name not in needed:
                needed[name] = known[name]
                pending.append(known[name])
    return "".join(rf"\newcommand{{{name}}}{rest}" for name, rest in needed.items()) + tex


def _array_rules(found: re.Match[str]) -> str:
    columns = found[1].replace(" ", "")
    positions = [len(columns[:at].replace("|", "")) for at, letter in enumerate(columns) if letter == "|"]
    return found[0] + "".join(rf"\text{{{DIRECTIVE}vline={position}}}" for position in positions)


def _pandoc(jobs: list[tuple[str, bool]]) -> tuple[list[ElementTree.Element], str]:
    """MathML for each (TeX, is a display), or a span where that fails, and pandoc's warnings."""
    if not jobs:
        return [], ""
    maths = [{"t": "Math", "c": [{"t": "DisplayMath" if display else "InlineMath"}, tex]} for tex, display in jobs]
    document = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": [{"t": "Plain", "c": maths}]}
    done = subprocess.run(
        [PANDOC, "--from=json", "--to=html", "--mathml", "--wrap=none"],
        input=json.dumps(document),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    markup = re.sub(r' xmlns="[^"]*"|[\x00-\x08\x0b-\x1f]', "", done.stdout)
    return list(ElementTree.fromstring(f"<all>{markup}</all>")), done.stderr


def pandoc_version() -> str:
    return subprocess.run([PANDOC, "--version"], capture_output=True, encoding="utf-8", check=True).stdout.split()[1]
