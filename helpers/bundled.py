"""Where the files that ship with the package live."""

from pathlib import Path


def bundled(*parts: str) -> Path:
    """A path under `data/`, `notebooks/` or `report/`: inside an installed wheel, or else in the checkout."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "_bundled"
    return (in_wheel if in_wheel.is_dir() else package.parent).joinpath(*parts)
