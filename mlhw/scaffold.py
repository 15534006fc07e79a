"""`mlhw init`: a new project folder from the files that ship with the package."""

from contextlib import suppress
from pathlib import Path

from helpers.bundled import bundled

from .export.files import write_atomically

PATTERNS = ("notebooks/*.ipynb", "notebooks/[!.]*/*.ipynb", "report/settings.toml", "report/about.md")


def create_project(folder: Path) -> list[Path]:
    """Copies the notebooks and the report's settings."""
    root = bundled()
    copies = {folder / file.relative_to(root): file for pattern in PATTERNS for file in sorted(root.glob(pattern))}
    return write_new({target: file.read_bytes() for target, file in copies.items()})


def write_new(files: dict[Path, bytes]) -> list[Path]:
    """Writes the files, or nothing at all if one of them is there already or cannot be written."""
    for target in files:
        if target.exists() or target.is_symlink():
            raise ValueError(f"{target} already exists, so nothing was copied. Choose a new folder.")
    new_folders = {folder for target in files for folder in target.absolute().parents if not folder.exists()}
    try:
        write_atomically(files)
    except BaseException:
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise
    return list(files)
