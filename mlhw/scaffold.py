"""`mlhw init`: a new project folder from the files that ship with the package."""

import shutil
from pathlib import Path

from helpers.bundled import bundled

PATTERNS = ("notebooks/*.ipynb", "notebooks/extras/*.ipynb", "report/settings.toml", "report/about.md")


def create_project(folder: Path) -> list[Path]:
    """Copies the notebooks and the report's settings, or nothing at all if one of them is there already."""
    root = bundled()
    copies = {folder / file.relative_to(root): file for pattern in PATTERNS for file in sorted(root.glob(pattern))}
    for target in copies:
        if target.exists() or target.is_symlink():
            raise ValueError(f"{target} already exists, so nothing was copied. Choose a new folder.")
    for target in copies:
        target.parent.mkdir(parents=True, exist_ok=True)
    for target, file in copies.items():
        shutil.copyfile(file, target)
    return list(copies)
