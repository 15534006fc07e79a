"""Tell the reader which data a notebook really ran on."""

from collections.abc import Callable

from ..datasets.fetch import DataUnavailableError
from ..datasets.split import Split
from .text import boxed, listing, literal, say


def course_or_stand_in(course: Callable[[], Split], stand_in: Callable[[], Split]) -> tuple[Split, bool]:
    """The course's data and True; or, under a banner, the stand-in and False."""
    try:
        return course(), True
    except DataUnavailableError as error:
        unavailable = error
    split, files = stand_in(), unavailable.missing
    cause = f"{files[0].name} was not found, and {unavailable.why}."
    steps = [f"- Save [{file.name}]({file.urls[0]}) as {literal(unavailable.folder / file.name)}" for file in files]
    banner = f"**These are not the course's results**, but those of the {split.name} data. {cause} To get the course's:"
    # This goes on the PDF's title page, which is handed to others, so it holds no path of the reader's machine.
    reason = f"{cause} Download {listing((file.urls[0] for file in files), str)} into the folder data/."
    say(boxed("Stand-in data", "\n".join([banner, "", *steps])), mlhw={"stand_in": reason})
    return split, False


def provenance(*splits: Split) -> None:
    """Show the source and SHA-256 of each file behind the splits."""
    files = {name: (split.source, digest) for split in splits for name, digest in split.checksums.items()}
    say("\n".join(f"- {literal(name)}: {source}. SHA-256 `{digest}`" for name, (source, digest) in files.items()))
