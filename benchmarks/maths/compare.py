"""Holds the exporter's TeX parser against MathJax, and pandoc and latex2mathml too where they are installed.

It needs node, and fetches MathJax with npm into a temporary folder. `--list` shows each formula on which we differ.
"""

import json
import re
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, fromstring

from mlhw.export.maths import TexError, built_in_macros, parse

HERE = Path(__file__).parent
MATHJAX = "@mathjax/src@4.1.3"  # the one in JupyterLab 4.7
FONT_WORDS = ("bold", "italic", "script", "fraktur", "double-struck", "sans-serif", "monospace")
# Characters that draw the same sign. Each stands for the first of its group.
ALIKE = ["−-", "∗*", "|∣", "‖∥", "^ˆ\u0302", "~˜\u0303", "―¯‾_\u0304\u0305\u0332", "→\u20d7\u20ef", "←\u20d6\u20ee"]
ALIKE += ["↔\u20e1\u034d", "˙\u0307", "¨\u0308", "ˇ\u030c", "˘\u0306", "´ˊ\u0301", "`ˋ\u0300", "˚\u030a", "□◻▫"]
ALIKE += ["■◼", "⋅·", "⊥⟂", "∖\\", "′'", "∅⌀", "⟨〈\u2329", "⟩〉\u232a", "∙•", ":∶", "/⁄"]
USUAL = {character: group[0] for group in ALIKE for character in group}
SHAPES = {"mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts"}


def mathjax(folder: Path, formulas: list[str]) -> dict:
    done = subprocess.run(
        ["node", "mathjax.mjs"], cwd=folder, input=json.dumps(formulas).encode(), capture_output=True, check=True
    )
    return json.loads(done.stdout)


def tree(markup: str | None) -> Element | None:
    return fromstring(re.sub(r' xmlns="[^"]*"', "", markup)) if markup else None


def ours(formulas: list[str]) -> list[Element | None]:
    def attempt(tex: str) -> Element | None:
        try:
            return parse(tex, built_in_macros().copy())[0]
        except TexError:
            return None

    return list(map(attempt, formulas))


def pandoc(formulas: list[str]) -> list[Element | None]:
    def run(*arguments: str, text: str = "") -> str:
        return subprocess.run(["pandoc", *arguments], input=text, capture_output=True, encoding="utf-8").stdout

    maths = [{"t": "Math", "c": [{"t": "DisplayMath"}, tex]} for tex in formulas]
    document = json.loads(run("--to=json")) | {"blocks": [{"t": "Plain", "c": maths}]}
    made = tree(f"<all>{run('--from=json', '--to=html', '--mathml', text=json.dumps(document))}</all>")
    assert made is not None
    return [math if math.tag == "math" else None for math in made]


def latex2mathml(formulas: list[str]) -> list[Element | None]:
    from latex2mathml.converter import convert

    def attempt(tex: str) -> Element | None:
        try:
            markup = convert(tex, display="block")
            return None if re.search(r">\\[a-zA-Z]+<", markup) else tree(markup)  # an unknown command is left as it is
        except Exception:
            return None

    return list(map(attempt, formulas))


def symbols(node: Element, font: str | None) -> str:
    """Each character with its font, whether that is said by an attribute or by the character itself."""
    text = "".join((node.text or "").split())
    text = re.sub("[\u2061-\u2064\u200b\ufe00\ufe01]", "", text.replace("″", "′′").replace("‴", "′′′"))
    font = font or ("italic" if node.tag == "mi" and len(text) == 1 else "")
    written = ""
    for character in text:
        style = font.replace("calligraphic", "script").replace("-tex-mathit", "italic")
        if unicodedata.decomposition(character).startswith("<font>") and character not in "ℓℏℜℑ":
            style = unicodedata.name(character).lower().replace("black-letter", "fraktur").replace("planck", "italic")
            character = chr(int(unicodedata.decomposition(character).split()[1], 16))
        can_slant = unicodedata.category(character) in ("Ll", "Lu") and ord(character) < 0x400
        words = [word for word in FONT_WORDS if word in style and (can_slant or word != "italic")]
        written += unicodedata.normalize("NFD", USUAL.get(character, character)) + "".join(f"<{w}>" for w in words)
    return written


def shape(node: Element, font: str | None = None) -> str:
    """The symbols, their fonts and how they are arranged. Spacing, sizes and colours are left out."""
    font = node.get("mathvariant", font)
    if node.tag in ("mi", "mn", "mo", "mtext"):
        return symbols(node, font)
    if node.tag in ("annotation", "mphantom"):
        return ""
    children = node[1:] if node.tag == "mlabeledtr" else node[:1] if node.tag in ("choice", "maction") else node
    parts = [shape(child, font) for child in children]
    if node.tag in ("mtr", "mlabeledtr"):
        return "&".join(parts).rstrip("&")
    if node.tag == "mtable":
        return "⏎".join(parts).rstrip("⏎")
    if node.tag == "mspace" and node.get("linebreak") == "newline":
        return "⏎"
    if node.tag == "menclose" and node.get("notation"):
        return f"{sorted(set(node.attrib['notation'].split()) - {'northeastarrow'})}({''.join(parts)})"
    if node.tag == "msqrt":
        return f"msqrt({''.join(parts)})"
    if node.tag in SHAPES:
        has_no_bar = re.fullmatch(r"0[a-z]*", node.get("linethickness", ""))
        # Scripts hang on the end of their base, however much of the formula that takes in.
        return (
            f"{parts[0]}{node.tag}{parts[1:]}" if "msu" in node.tag else f"{'stack' if has_no_bar else node.tag}{parts}"
        )
    return "".join(parts)


def verdict(right: Element | None, made: Element | None) -> str:
    if right is None:
        return "refused by both" if made is None else "refused by MathJax alone"
    return "refused" if made is None else "same" if shape(made) == shape(right) else "different"


def found_in(*packages: str) -> list[str]:
    """Formulas that other people wrote: the displays in the packages' docstrings."""
    formulas = set()
    for package in packages:
        for path in Path(str(files(package))).rglob("*.py"):
            for found in re.finditer(
                r"^( *)\.\. math::\s*(\S.*(?:\n\1 +\S.*)*)", path.read_text("utf-8"), re.MULTILINE
            ):
                # Docstrings that are not raw strings double their backslashes.
                if not re.search(r'\\\\[a-zA-Z]|"""|^:', found[2]):
                    formulas.add(" ".join(found[2].split()))
    return sorted(formulas)


def main() -> None:
    lines = (HERE / "formulas.tex").read_text(encoding="utf-8").splitlines()
    written = [line for line in lines if line and not line.startswith("%")]
    found = found_in("numpy", "scipy", "sympy")
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(HERE / "mathjax.mjs", folder)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", name, MATHJAX], check=True)
        commands = mathjax(folder, [])["commands"]
        bare = sorted({f"\\{command}" for command in commands["base"] + commands["ams"]})
        results = list(map(tree, mathjax(folder, written + found + bare)["mathml"]))
    right = dict(zip(written + found + bare, results, strict=True))
    named = [tex for tex in bare if (math := right[tex]) is not None and shape(math).strip("⏎")]

    parsers: dict[str, Callable[[list[str]], list[Element | None]]] = {"mlhw": ours}
    parsers |= {"pandoc": pandoc} if shutil.which("pandoc") else {}
    parsers |= {"latex2mathml": latex2mathml} if find_spec("latex2mathml") else {}
    for title, formulas in {"formulas": written, "named symbols": named, "formulas from docstrings": found}.items():
        print(f"{len(formulas)} {title}")
        for name, parser in parsers.items():
            made = dict(zip(formulas, parser(formulas), strict=True))
            verdicts = {tex: verdict(right[tex], made[tex]) for tex in formulas}
            print(f"  {name}: {dict(Counter(verdicts.values()).most_common())}")
            for tex, word in verdicts.items():
                if "--list" in sys.argv and parser is ours and word not in ("same", "refused by both"):
                    print(
                        f"    {word}: {tex}",
                        *(f"      {shape(m)}" for m in (right[tex], made[tex]) if m is not None),
                        sep="\n",
                    )


if __name__ == "__main__":
    main()
