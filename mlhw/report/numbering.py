"""The numbers of chapters, figures, tables and equations. Each is printed as typed, so here they are only checked."""

import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode

from ..export.cells import printed
from ..export.source import Source

NUMBER = r"\d+(?:\.\d+)*[a-z]*"
CHAPTER = re.compile(r"\A\s*# (\d+)\. ")
DEFINITION = re.compile(rf"\*\*(?P<kind>Figure|Table) (?P<number>{NUMBER})\.\*\*|\\tag\{{(?P<tag>\d+\.\d+[a-z]*)\}}")
CODE = r"(?P<fence>`+)[\s\S]*?(?P=fence)"
MATHS = r"(?P<maths>\$\$[\s\S]+?\$\$|\$[^$\n]+\$|\\tag\{[^}]*\})"
MENTION = re.compile(
    rf"{CODE}|{MATHS}"
    rf"|\b(?P<kind>Figure|Table)\s(?P<number>{NUMBER})\b"
    r"|\((?P<tag>[1-9]\.\d+[a-z]*)\)"
    r"|\b(?P<chapters>[Cc]hapters?\s\d+(?:(?:,|\sand|\sto|\sor)\s\d+\b(?![.,]\d|%))*)"
)

Name = tuple[str, str]  # such as ("Figure", "2.3")


def duplicates(sources: Sequence[Source]) -> Iterator[str]:
    """A sentence for each number that is used twice."""
    defined = set()
    for source in sources:
        for index, name in definitions(source):
            # "Figure 1" may open each of several notebooks, whereas "Figure 2.1" names its chapter.
            key = name if "." in name[1] else (source, name)
            if key in defined:
                yield f"{source.place(index)}: {_spelled(name)} is used twice."
            defined.add(key)


def dangling(sources: Sequence[Source]) -> Iterator[str]:
    """A sentence for each mention of something that is not there."""
    names = {name for source in sources for _, name in definitions(source)}
    names |= {("chapter", _chapter(source)) for source in sources}
    kinds = {kind for kind, number in names if number}  # where nothing is numbered, a mention means another book
    for source in sources:
        for index, cell, text in _texts(source):
            for name in dict.fromkeys(mentions(text, cell)):
                if name[0] in kinds and name not in names:
                    yield f"{source.place(index)}: {_spelled(name)} is mentioned, but is not in this PDF."


def mentions(text: str, cell: NotebookNode) -> Iterator[Name]:
    for found in MENTION.finditer(text):
        if found["chapters"]:
            yield from (("chapter", number) for number in re.findall(r"\d+", found[0]))
        elif name := _mentioned(found, cell):
            yield name


def _mentioned(found: re.Match[str], cell: NotebookNode) -> Name | None:
    """A computed "(2.1)" is a result in brackets. Only one that was typed can be an equation."""
    return _name(found) if found["kind"] or (found["tag"] and found[0] in cell.source) else None


def _name(found: re.Match[str]) -> Name:
    return (found["kind"], found["number"]) if found["kind"] else ("equation", found["tag"])


def _spelled(name: Name) -> str:
    return f"equation ({name[1]})" if name[0] == "equation" else " ".join(name)


def _chapter(source: Source) -> str:
    return next((found[1] for _, _, text in _texts(source) if (found := CHAPTER.match(text))), "")


def definitions(source: Source) -> list[tuple[int, Name]]:
    """Each printed figure, table and equation, with the index of its cell."""
    texts = ((index, re.sub(CODE, "", text)) for index, _, text in _texts(source))
    return [(index, _name(found)) for index, text in texts for found in DEFINITION.finditer(text)]


def _texts(source: Source) -> Iterator[tuple[int, NotebookNode, str]]:
    """Each piece of printed Markdown, after its cell's index and the cell."""
    for index in printed(source, with_code=False):
        cell = source.notebook.cells[index]
        texts = [cell.source] if cell.cell_type == "markdown" else []
        texts += [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
        yield from ((index, cell, text) for text in texts)
