"""What the commands that run notebooks share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..export.source import Source


def refuse_outdated(sources: "Sequence[Source]") -> None:
    from ..upgrade.releases import advice

    if line := advice(sources):
        raise ValueError(line)


@contextmanager
def progress_bars(sources: "Sequence[Source]") -> Iterator[Callable[[Path, int], None]]:
    """Gives a function that takes a notebook's path and how many of its cells have run."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        sizes = {source.path: len(source.notebook.cells) for source in sources}
        bars = {path: progress.add_task(path.name, start=False, total=size) for path, size in sizes.items()}

        def advance(path: Path, done: int) -> None:
            if path in bars:
                progress.start_task(bars[path])
                progress.update(bars[path], completed=min(done, sizes[path]))

        yield advance
