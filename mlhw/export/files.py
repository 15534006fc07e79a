"""Replacing files so that a failure damages none of them, and names the one that the user knows."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path


def check_writable(paths: Iterable[Path]) -> None:
    """Raises PermissionError for a read-only file or folder. Renaming over a file would ignore its protection."""
    for path in paths:
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if path.exists() and _is_read_only(path):
            raise PermissionError(errno.EACCES, "The file is read-only", str(path))
        if not folder.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, f"{folder} is a file, not a folder", str(path))
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, f"The folder {folder} is read-only", str(path))


def write_atomically(contents: dict[Path, bytes]) -> None:
    """Writes every file beside its target first, so that a failure to write one changes none."""
    check_writable(contents)
    targets = {path: path.resolve() for path in contents}
    drafts = {
        path: target.with_name(f".mlhw-{os.getpid()}-{at}.tmp") for at, (path, target) in enumerate(targets.items())
    }
    try:
        for path, draft in drafts.items():
            with _blamed_on(path):
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(contents[path])
                if path.exists():
                    shutil.copymode(path, draft)
        for path, draft in drafts.items():
            with _blamed_on(path):
                _replace(targets[path], draft)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _is_read_only(path: Path) -> bool:
    # The superuser has access to every file, so the mode is asked as well.
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _replace(target: Path, draft: Path) -> None:
    """Windows cannot replace a file that a viewer has open, and the new one may have taken minutes to make."""
    try:
        draft.replace(target)
    except PermissionError as error:
        names = (target.with_stem(f"{target.stem}-new{number if number > 1 else ''}") for number in count(1))
        draft.rename(spare := next(name for name in names if not name.exists()))
        advice = f"Cannot be replaced, probably because another program has it open. The new file is {spare}"
        raise PermissionError(error.errno, advice) from None


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
