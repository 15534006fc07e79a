"""From the notebook's settings to a study."""

from collections.abc import Iterable
from pathlib import Path

from helpers.datasets.fetch import data_folders
from helpers.notebook.settings import check_settings

from ..tables import Table, load_table
from ..tables.table import File
from .plan import Study, plan_study
from .terms import one_line_errors


@one_line_errors()
def read_study(
    path: File,
    label: str | None,
    *,
    header: bool = True,
    sheet: str | None = None,
    drop: Iterable[str] | None = None,
    keep: Iterable[str] | None = None,
    encoding: str | None = None,
    test: File | None = None,
    seed: int = 0,
) -> tuple[Table, Study]:
    check_settings(seed=seed)
    test = None if test is None else locate(test)
    table = load_table(locate(path), label, sheet=sheet, drop=drop or (), test=test, header=header, encoding=encoding)
    study = plan_study(table, Path(path).name, seed, keep or ())
    return study.table, study


def locate(name: File) -> Path:
    """A full path stands as it is. Any other is looked for beside the notebook, and then in the data folders."""
    if not isinstance(name, str | Path):
        raise ValueError(f'Give a file\'s name in quotation marks, such as "marks.csv", not {name!r}.')
    if (path := Path(name).expanduser()).is_absolute():
        return path
    folders = list(dict.fromkeys([Path.cwd(), *data_folders()]))
    for folder in folders:
        if (folder / path).exists():
            return folder / path
    raise ValueError(
        f"There is no file {str(name)!r} in {' or '.join(map(str, folders))}. Put it there, or give its full path."
    )


def folder_of(name: File) -> str:
    """Where the file was found, in words that hold no path of this machine, since outputs are stored."""
    folder = locate(name).parent
    return "this notebook's folder" if folder == Path.cwd() else f"the folder {folder.name!r}"
