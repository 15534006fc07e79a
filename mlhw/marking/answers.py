"""One PDF for each question. Each student's pages are typeset apart, so that their macros and faults stay their own."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from pypdf import PdfReader, PdfWriter

from ..export.cells import add_cell, printed
from ..export.draft import Draft
from ..export.source import Source
from ..export.syntax import Code, call
from ..export.typeset import typeset

TITLE = "Answer to {}:"


def answers_pdf(author: str, notes: Mapping[str, str], answers: Mapping[str, Source], paper: str) -> bytes:
    """Each question in `notes` starts a page, with its note and then the cells of its answer."""
    draft = Draft(paper, "key", keep_going=True)
    draft.note_characters(f"{author} {notes}", "the headings")
    draft.add("the headings", Code(f"show: {call('book.with', 'Answers', author)}"))
    for question, note in notes.items():
        draft.add(question, call("pagebreak", weak=True))
        draft.add(question, call("heading", f"{TITLE.format(question)} {author}", level=1))
        draft.add(question, call("paragraph", call("note", note)))
        for index in printed(answers[question], with_code=False) if question in answers else []:
            add_cell(draft, answers[question], index, with_code=False)
        draft.add(question, call("place.flush"))
    return typeset(draft)


def split(pdf: bytes, questions: Sequence[str]) -> dict[str, bytes]:
    """Each question's pages of an `answers_pdf`. They lose their links and actions, which a student could have set."""
    reader = PdfReader(io.BytesIO(pdf))
    marks = [mark for mark in reader.outline if not isinstance(mark, list)]
    firsts = [next(mark for mark in marks if str(mark.title).startswith(TITLE.format(each))) for each in questions]
    starts, parts = [reader.get_destination_page_number(mark) for mark in firsts], {}
    for question, start, end in zip(questions, starts, [*starts[1:], None], strict=True):
        writer = PdfWriter()
        for page in reader.pages[start:end]:
            writer.add_page(page, excluded_keys=["/Annots", "/AA"])
        writer.write(part := io.BytesIO())
        parts[question] = part.getvalue()
    return parts


def join(parts: Sequence[tuple[str, Path]], target: Path) -> None:
    """Each part gets a bookmark with its author's name."""
    writer = PdfWriter()
    for author, path in parts:
        writer.append(path, author)
    writer.write(target)
