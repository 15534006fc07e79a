"""What is still missing from a student's hand-in. It is printed all the same, since a deadline will not wait."""

from collections.abc import Iterator, Sequence

from ..export.settings import Settings
from ..export.source import Source
from ..report.editions import QUESTION

PLACEHOLDER = "*Write your answer here.*"
PLACEHOLDERS = (PLACEHOLDER, "YOUR ANSWER HERE")  # the second is nbgrader's


def unfinished(sources: Sequence[Source], settings: Settings) -> Iterator[str]:
    """A reminder for each kind of gap. There are none for notebooks that are not exercises."""
    if not any(source.notebook.metadata.get("mlhw", {}).get("exercise") for source in sources):
        return
    if not settings.author.strip():
        yield "The title page has no name yet. Put yours after `author` in report/settings.toml."
    outputs = (output for source in sources for cell in source.notebook.cells for output in cell.get("outputs", []))
    waiting = (output.get("metadata", {}).get("mlhw", {}).get("waiting") for output in outputs)
    if tasks := dict.fromkeys(filter(None, waiting)):
        yield f"Some results are missing until these pass their checks: {', '.join(tasks)}."
    if places := dict.fromkeys(place for source in sources for place in _unanswered(source)):
        yield f"Still to be written: {', '.join(places)}. Replace the placeholder in each with your own words."


def _unanswered(source: Source) -> Iterator[str]:
    """The question of each untouched answer, or the file's name where it has none."""
    place = source.path.name
    for cell in source.notebook.cells:
        for line in cell.source.splitlines():
            if line.startswith("## "):
                place = found[1] if (found := QUESTION.match(line)) else source.path.name
            if any(placeholder in line for placeholder in PLACEHOLDERS):
                yield place
