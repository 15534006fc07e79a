"""The title page's text and the paper size, from `report/settings.toml`."""

import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .source import ExportError

PAPERS = ("letter", "a4")
ASSIGNMENTS = ("hw2", "a1")


@dataclass(frozen=True)
class Settings:
    title: str = "Report"
    subtitle: str = ""
    author: str = ""
    collaborators: list[str] = field(default_factory=list)
    paper: str = "letter"
    assignment: str = ""  # not printed: an exercise folder names the one assignment that it holds

    def __post_init__(self) -> None:
        object.__setattr__(self, "paper", _choice("paper", self.paper, PAPERS))
        if self.assignment:
            object.__setattr__(self, "assignment", _choice("assignment", self.assignment, ASSIGNMENTS))


def _choice(name: str, value: str, choices: tuple[str, str]) -> str:
    if value.lower() not in choices:
        raise ExportError(f'{name} must be "{choices[0]}" or "{choices[1]}", not {value!r}.')
    return value.lower()


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        example = 'Text needs straight quotes, as in author = "My Name" or collaborators = ["One", "Another"].'
        raise ExportError(f"{path} is not valid TOML in UTF-8: {error}. {example}") from None
    known = asdict(Settings())
    for key, value in values.items():
        if key not in known:
            raise ExportError(f"{path}: unknown key {key!r}. The keys are {', '.join(known)}.")
        if key == "collaborators":
            if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
                raise ExportError(f'{path}: collaborators must be a list of names in quotes, as in ["…", "…"].')
        elif not isinstance(value, str):
            raise ExportError(f"{path}: {key} must be text in quotes, not {value!r}.")
    try:
        return Settings(**values)
    except ExportError as error:
        raise ExportError(f"{path}: {error}") from None
