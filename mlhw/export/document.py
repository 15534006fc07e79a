"""What goes where: the whole report, or one notebook on its own."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from logging import Logger
from typing import Literal

from .cells import add_cell, printed, tags
from .draft import Draft
from .outputs import stand_in_reasons
from .prose import Prose
from .settings import Settings
from .source import Source
from .syntax import Code, call
from .typeset import LOG, typeset


def notebook_pdf(
    source: Source, with_code: bool, *, keep_going: bool = False, paper: str = "letter", log: Logger = LOG
) -> bytes:
    """One notebook, with no title page, contents or back matter. Its metadata may give a title and authors."""
    draft = Draft(Settings(paper=paper).paper, keep_going=keep_going)
    metadata, heading = source.notebook.metadata, re.sub(r"[*`$]", "", _title(source))
    title = str(metadata.get("title") or "")
    authors = [author.get("name") if isinstance(author, dict) else author for author in metadata.get("authors") or []]
    names = ", ".join(str(name) for name in authors if name)
    draft.add(source.path.name, Code(f"show: {call('book.with', title or heading, names)}"))
    if title or names:
        draft.note_characters(title + names, source.path.name)
        draft.add(source.path.name, call("title-block", title=title, author=names))
    for index in printed(source, with_code):
        add_cell(draft, source, index, with_code)
    return typeset(draft, log)


def report_pdf(
    sources: Sequence[Source],
    settings: Settings,
    about: Source | None,
    with_code: bool,
    *,
    keep_going: bool = False,
    note: str = "",
    layout: Literal["book", "hand-in", "key"] = "book",
) -> bytes:
    """A book has a title page, introduction, summary, contents, chapters and back matter.

    A hand-in has an answer index in place of the summary and the contents. A key is only a title and the chapters,
    in small type. `note` is a sentence for the title page.
    """
    draft = Draft(settings.paper, layout, keep_going)
    _add_title(draft, sources, settings, note, "title-block" if layout == "key" else "title-page")
    front_matter_at = len(draft.lines)

    # The chapters go first, so that their macros, figures and answers are known to the pages before them.
    moved = {"provenance", "introduction"} if layout == "book" else {"provenance"}
    for source in sources:
        for index in printed(source, with_code):
            if moved.isdisjoint(tags(source.notebook.cells[index])):
                add_cell(draft, source, index, with_code)
    if layout == "key":
        return typeset(draft)
    _add_back_matter(draft, sources, settings, about)
    chapters = draft.lines[front_matter_at:]
    del draft.lines[front_matter_at:]

    if layout == "book":
        _add_introduction(draft, sources)
        _add_summary(draft, sources)
        draft.add("the contents", call("contents"))
    else:
        draft.add("the answer index", call("answer-index", draft.answers))
    draft.lines += chapters
    return typeset(draft)


def _add_title(draft: Draft, sources: Sequence[Source], settings: Settings, note: str, style: str) -> None:
    reasons = list(dict.fromkeys(reason for source in sources for reason in stand_in_reasons(source.notebook)))
    texts = {name: getattr(settings, name) for name in ("title", "subtitle", "author", "collaborators")}
    draft.note_characters(f"{texts} {note} {reasons}", "the title page")
    draft.add("the title page", Code(f"show: {call('book.with', settings.title, settings.author)}"))
    draft.add("the title page", call(style, **texts, note=note, offline=reasons))


def _title(source: Source) -> str:
    """The Markdown of the notebook's opening heading, or else its name."""
    opening = next((cell.source for cell in source.notebook.cells if cell.cell_type == "markdown"), "")
    found = re.match(r"\s*# +(.+)", opening)
    return found[1].strip() if found else source.path.stem


def _add_introduction(draft: Draft, sources: Sequence[Source]) -> None:
    cells = [(source, index) for source in sources for index in printed(source, False, "introduction")]
    if cells:
        draft.add("the introduction", call("front-heading", "Introduction"))
    for source, index in cells:
        add_cell(draft, source, index, with_code=False)


def _add_summary(draft: Draft, sources: Sequence[Source]) -> None:
    summaries = {source: cells for source in sources if (cells := list(printed(source, False, "summary")))}
    if not summaries:
        return
    draft.add("the summary", Code("summary["))
    draft.add("the summary", call("front-heading", "Summary of findings"))
    for source, cells in summaries.items():
        title = Prose(draft, source.path, source.path.name).inline(_title(source))
        draft.add(source.path.name, call("summary-title", call("goto", [f"{source.path.name}#"], title)))
        for index in cells:
            add_cell(draft, source, index, with_code=False)
    draft.add("the summary", Code("none]"))


def _add_back_matter(draft: Draft, sources: Sequence[Source], settings: Settings, about: Source | None) -> None:
    def add_heading(level: int, text: str) -> None:
        draft.add("the back matter", call("heading", text, level=level))

    if about:
        for index in printed(about, with_code=False):
            add_cell(draft, about, index, with_code=False)
    else:
        draft.add("the back matter", call("section", 1, "About this report", "about", None, False))
    names = ", ".join(settings.collaborators)
    draft.add("the back matter", call("labelled", "Collaborators.", f"{names}." if names else "None."))

    provenance = [(source, index) for source in sources for index in printed(source, False, "provenance")]
    if provenance:
        add_heading(2, "Data")
    for source, index in provenance:
        add_cell(draft, source, index, with_code=False)

    add_heading(2, "Software")
    users: dict[str, list[str]] = {}
    for source in sources:
        recorded = source.notebook.metadata.get("mlhw", {}).get("versions", {})
        listed = ", ".join(f"{name}\xa0{number}" for name, number in sorted(recorded.items()))
        users.setdefault(listed or "versions that were not recorded", []).append(source.path.name)
    for listed, files in users.items():
        subject = "The results" if len(users) == 1 else f"The results of {', '.join(files)}"
        draft.note_characters(subject, "the back matter")
        draft.add("the back matter", call("paragraph", f"{subject} were computed with {listed}."))
    tools = f"Typeset with the Python package typst\xa0{version('typst')}."
    draft.add("the back matter", call("paragraph", tools))
