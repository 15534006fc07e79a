"""The title page's settings, from `report/settings.toml`."""

import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .source import ExportError


@dataclass(frozen=True)
class Settings:
    title: str = "Report"
    subtitle: str = ""
    author: str = ""
    collaborators: list[str] = field(default_factory=list)


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ExportError(f"{path} is not valid TOML in UTF-8: {error}") from None
    known = asdict(Settings())
    for key, value in values.items():
        if key not in known:
            raise ExportError(f"{path}: unknown key {key!r}. The keys are {', '.join(known)}.")
        if key == "collaborators":
            if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
                raise ExportError(f'{path}: collaborators must be a list of names in quotes, as in ["…", "…"].')
        elif not isinstance(value, str):
            raise ExportError(f"{path}: {key} must be text in quotes, not {value!r}.")
    return Settings(**values)
