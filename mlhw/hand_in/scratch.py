"""A copy of a student's folder to run in, so that what their cells write replaces none of their files."""

import logging
import os
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course.project import project_of

MOST_FILES = 5000
MOST_BYTES = 500_000_000


@contextmanager
def scratch_copy(notebooks: Path) -> Iterator[Path]:
    """Copies the project around this folder of notebooks, and gives the folder that stands for it."""
    project = project_of(notebooks)
    with TemporaryDirectory(prefix="mlhw-", ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, project.name or "work")
        (inner := copy / notebooks.relative_to(project)).mkdir(parents=True)
        room, left_out = MOST_BYTES, False
        for count, path in enumerate(_nearest_first(project, Path(scratch))):
            if count == MOST_FILES:
                left_out = True
                break
            target = copy / path.relative_to(project)
            with suppress(OSError):  # what cannot be read here could not be read by a cell either
                if path.is_dir():
                    target.mkdir(exist_ok=True)
                elif (size := path.stat().st_size) > room:
                    left_out = True
                elif path.is_file():
                    room -= size
                    shutil.copyfile(path, target)
        if left_out:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 10**6} MB"
            logging.getLogger(__name__).warning(
                "%s holds more than %s, so your cells did not see all of it. Give your work its own folder.",
                project,
                limits,
            )
        yield inner


def _nearest_first(project: Path, scratch: Path) -> Iterator[Path]:
    """All that is in it, except hidden folders, caches, Python environments and other drives."""
    folders = deque([project])
    while folders:
        with suppress(OSError):
            for path in sorted(folders.popleft().iterdir()):
                if os.path.isdir(path):  # noqa: PTH112  # unlike Path.is_dir, it never raises
                    is_tool = path.name.startswith((".", "__pycache__")) or os.path.lexists(path / "pyvenv.cfg")
                    if is_tool or path == scratch or os.path.ismount(path):
                        continue
                    folders.append(path)
                yield path
