"""Number chapters, figures, tables and equations in order, and keep every mention of them right.

A typed number is only a name here. So a reader may add Figure 2.3a, and an edition may leave Figure 2.2 out.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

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


@dataclass
class Numbers:
    """The new number of each name. A notebook's own names come before those of the others."""

    by_source: dict[Source, dict[Name, str]] = field(default_factory=dict)
    chapters: dict[str, str] = field(default_factory=dict)

    def find(self, source: Source, name: Name) -> str | None:
        tables = [self.by_source.get(source, {}), *self.by_source.values()]
        return next((table[name] for table in tables if name in table), None)


def renumber(sources: Sequence[Source], from_one: bool = False) -> None:
    """Rewrites the sources' Markdown in place. With `from_one`, chapters are numbered by their position."""
    numbers = Numbers()
    for source in sources:
        old = _chapter(source)
        if old:
            numbers.chapters.setdefault(old, str(len(numbers.chapters) + 1) if from_one else old)
        numbers.by_source[source] = _in_order(source, old, numbers.chapters.get(old))
    for source in sources:
        for _, cell, text, replace in _texts(source):
            replace(_rewritten(text, cell, source, numbers))


def faults(sources: Sequence[Source]) -> list[str]:
    """A sentence for each number that is used twice, and for each mention of one that is not there."""
    found, defined = [], set()
    for source in sources:
        for index, name in _definitions(source):
            # "Figure 1" may open each of several notebooks, whereas "Figure 2.1" names its chapter.
            key = name if "." in name[1] else (source, name)
            if key in defined:
                found.append(f"{source.place(index)}: {_spelled(name)} is used twice.")
            defined.add(key)
    names = {name for source in sources for _, name in _definitions(source)}
    names |= {("chapter", _chapter(source)) for source in sources}
    kinds = {kind for kind, number in names if number}  # where nothing is numbered, a mention means another book
    for source in sources:
        for index, cell, text, _ in _texts(source):
            for name in dict.fromkeys(mentions(text, cell)):
                if name[0] in kinds and name not in names:
                    found.append(f"{source.place(index)}: {_spelled(name)} is mentioned, but is not in this PDF.")
    return found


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
    return next((found[1] for _, _, text, _ in _texts(source) if (found := CHAPTER.match(text))), "")


def _definitions(source: Source) -> list[tuple[int, Name]]:
    texts = ((index, re.sub(CODE, "", text)) for index, _, text, _ in _texts(source))
    return [(index, _name(found)) for index, text in texts for found in DEFINITION.finditer(text)]


def _in_order(source: Source, old_chapter: str, new_chapter: str | None) -> dict[Name, str]:
    """A notebook that does not number by chapter keeps the numbers that it has."""
    names = list(dict.fromkeys(name for _, name in _definitions(source)))
    if not any(number.startswith(f"{old_chapter}.") for _, number in names):
        return {name: name[1] for name in names}
    counts: Counter[str] = Counter()
    numbers = {}
    for name in names:
        counts[name[0]] += 1
        numbers[name] = f"{new_chapter}.{counts[name[0]]}"
    return numbers


def _rewritten(text: str, cell: NotebookNode, source: Source, numbers: Numbers) -> str:
    def renamed(found: re.Match[str], name: Name | None) -> str:
        new = name and numbers.find(source, name)
        return found[0].replace(name[1], new) if name and new else found[0]

    def chapter(found: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda number: numbers.chapters.get(number[0], number[0]), found[0])

    def mention(found: re.Match[str]) -> str:
        if found["maths"]:
            return DEFINITION.sub(lambda tag: renamed(tag, _name(tag)), found[0])
        return chapter(found) if found["chapters"] else renamed(found, _mentioned(found, cell))

    return CHAPTER.sub(chapter, MENTION.sub(mention, text))


def _texts(source: Source) -> Iterator[tuple[int, NotebookNode, str, Callable[[str], None]]]:
    """Each piece of printed Markdown: its cell's index, the cell, the text, and a way to replace the text."""
    for index in printed(source, with_code=False):
        cell = source.notebook.cells[index]
        holders = [(cell, "source")] if cell.cell_type == "markdown" else []
        holders += [(output.get("data", {}), "text/markdown") for output in cell.get("outputs", [])]
        for holder, key in holders:
            if key in holder:
                yield index, cell, holder[key], partial(holder.__setitem__, key)
