"""Writing files so that neither a failure nor a default name damages what is there."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import chain, count
from pathlib import Path


def free_name(path: Path, is_ours: Callable[[Path], bool]) -> Path:
    """The first of a.pdf, a-2.pdf, a-3.pdf and so on that is unused, or that holds our own last output."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    return next(name for name in names if not os.path.lexists(name) or is_ours(name))


def signed_pdf(pdf: bytes, source: str) -> bytes:
    """Adds a comment that `is_our_pdf` knows. It comes after every object, so that none of them moves."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return b"%b%%mlhw %b\n%b%b" % (body, _digest(source.encode(errors="surrogatepass") + pdf), keyword, end)


def is_our_pdf(path: Path, source: str) -> bool:
    """Whether we made this PDF from `source`, and nobody has changed it since, as by writing notes in it."""
    pdf = _content(path)
    body, _, rest = pdf.rpartition(b"%mlhw ")
    return pdf == signed_pdf(body + rest.partition(b"\n")[2], source)


def with_receipt(path: Path, content: bytes) -> dict[Path, bytes]:
    """The files to write for `has_receipt`. A CSV file has no room for a mark, so a hidden file beside it has it."""
    return {path: content, _receipt(path): _digest(content)}


def has_receipt(path: Path) -> bool:
    """Whether we wrote this file, and nobody has changed it since."""
    return _content(_receipt(path)) == _digest(_content(path))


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


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.mlhw")


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() and os.access(path, os.R_OK) else b""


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
