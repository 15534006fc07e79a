"""The cell whose text is being converted, and the document that it goes into."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .draft import Draft
from .syntax import Code, call
from .tex import MATHS, Formula

# Letters and digits pass through Markdown unchanged wherever they stand.
PLACEHOLDER = re.compile(r"mlhwformula(\d+)x")
PLAIN_WORDS = re.compile(r"(?=.*[a-zA-Z]{2} +[a-zA-Z]{2})[^\\]*", re.DOTALL)


@dataclass
class Context:
    draft: Draft
    notebook: Path
    place: str
    attachments: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def give_up(self, problem: str, written: str = "") -> Code:
        return self.draft.give_up(self.place, problem, written)

    def only_on_screen(self, note: str) -> Code:
        """A note and a warning for what no paper can show, which is no reason to stop."""
        self.draft.warnings.append(f"{self.place}: {note}")
        self.draft.note_characters(note, self.place)
        return call("note", f"[{note}]")

    def set_maths_aside(self, text: str, maybe_text: bool = False) -> str:
        """The text with a placeholder for each formula."""

        def replace(found: re.Match[str]) -> str:
            if found["code"] or (maybe_text and PLAIN_WORDS.fullmatch(found[0])):
                return found[0]
            return f"mlhwformula{self.draft.formulas.add(found, self.place, self.notebook, maybe_text)}x"

        return MATHS.sub(replace, text.replace("\r\n", "\n"))

    def formula(self, number: str) -> Formula:
        """The formula of the placeholder with this number."""
        return self.draft.formulas.all[int(number)]

    def restored(self, text: str) -> str:
        """Dollars in code and in addresses were not maths after all."""
        return PLACEHOLDER.sub(lambda found: self.formula(found[1]).written, text)
