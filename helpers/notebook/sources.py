"""Tell the reader which data a notebook really ran on."""

from collections.abc import Callable

from ..datasets.fetch import DataUnavailableError
from ..datasets.split import Split
from .text import boxed, literal, say


def course_or_stand_in(course: Callable[[], Split], stand_in: Callable[[], Split]) -> tuple[Split, bool]:
    """The course's data and True; or, under a banner, the stand-in and False."""
    try:
        return course(), True
    except DataUnavailableError as error:
        split, reason = stand_in(), f"{error.advice} the folder data/, or in one named by MLHW_DATA."
    banner = f"""
        **These are not the course's results.** Every number and figure in this chapter comes from the
        {split.name} data instead. Discussion that holds only for the course's data is tagged `course-data` in
        the notebook and left out of the PDF. {reason}
    """
    say(boxed("Stand-in data", banner), mlhw={"stand_in": reason})
    return split, False


def provenance(*splits: Split) -> None:
    """Show the source and SHA-256 of each file behind the splits."""
    files = {name: (split.source, digest) for split in splits for name, digest in split.checksums.items()}
    say("\n".join(f"- {literal(name)}: {source}. SHA-256 `{digest}`" for name, (source, digest) in files.items()))
