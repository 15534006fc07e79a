"""Find a course file on this machine, or download it from a pinned public copy."""

import hashlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from ..bundled import bundled
from .matfile import read_mat

TIMEOUT_SECONDS = 10, 30  # to connect, and between bytes
BUSY = 429, 500, 502, 503, 504  # the HTTP statuses that are worth another try
PAUSES_SECONDS = 0, 2, 4

_GITHUB = "https://raw.githubusercontent.com"
_SPAM_COPIES = (f"{_GITHUB}/thescouser89/csc2515h/a7d30668d06d959b95f15bec3353a6a75a94df90/assignment1/data",)
_CARDIO_COPIES = (
    f"{_GITHUB}/juvekaradheesh/ml19-hw2/c4877e8713b5f32e8a4388b8baba3f90ba3a96cc",
    f"{_GITHUB}/akisora5566/ml19-hw2/6adce989b47e5d9b8ce4f4026818f53d2c2d07ff",
)


class DataUnavailableError(FileNotFoundError):
    """A course file is not on this machine and could not be downloaded. `missing` adds its absent companions."""

    def __init__(self, file: "CourseFile", why: str) -> None:
        companions = [other for other in (CARDIO, RAW_CARDIO) if other != file and other.copies == file.copies]
        self.missing = [file, *(other for other in companions if not _is_at_hand(other))]
        self.why, self.folder = why, data_folders()[0]
        super().__init__(
            f"{file.name} was not found, and {why}. Get it from {file.urls[0]} and put it in {self.folder}."
        )

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle would call `__init__` with the message, as when a worker process raises this error."""
        return type(self), (self.missing[0], self.why), {**vars(self), "args": self.args}


@dataclass(frozen=True)
class CourseFile:
    name: str
    sha256: str
    copies: tuple[str, ...]

    @property
    def urls(self) -> list[str]:
        return [f"{folder}/{self.name}" for folder in self.copies]


SPAM = CourseFile("a1spam.mat", "b07f71fc167d205ec1e5804f402ba2c5e63d083fe315fcffe09ef830e55b5938", _SPAM_COPIES)
RAW_CARDIO = CourseFile(
    "Cardiotocography.mat", "c54001fa9e6cfc6af6b0e690430fd79cce5913af7e357113f19bf6ac0affca3b", _CARDIO_COPIES
)
CARDIO = CourseFile(
    "processedCardio.mat", "906abcc4f5dc786a4f3a6d1f0ab5910bba8a9a87ccf3965ab82e91523542af91", _CARDIO_COPIES
)


def fetch(file: CourseFile) -> Path:
    """The path of a verified copy: from MLHW_DATA, then data/, then the user's cache, then the network."""
    for folder in data_folders():
        if (path := folder / file.name).is_file():
            if sha256(path) != file.sha256:
                read_mat(path)  # names the cause, if the file is truncated or in another format
                raise ValueError(
                    f"{path} is not the course's file: its SHA-256 differs. Replace it with {file.urls[0]}, "
                    f"or use `mlhw study` for data of your own."
                )
            return path
    return _from_cache_or_network(file)


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def data_folders() -> list[Path]:
    # A notebook runs in its own folder, but relative paths mean the project's.
    here = Path.cwd()
    project = next((folder.parent for folder in (here, *here.parents) if folder.name == "notebooks"), here)
    named = [project / Path(folder).expanduser()] if (folder := os.environ.get("MLHW_DATA")) else []
    return [*named, project / "data", bundled("data")]


def _cached(file: CourseFile) -> Path:
    import pooch  # slow to import, and not needed when the file is in a data folder

    return Path(pooch.os_cache("mlhw"), file.name)


def _is_at_hand(file: CourseFile) -> bool:
    return any((folder / file.name).is_file() for folder in data_folders()) or _cached(file).is_file()


def _from_cache_or_network(file: CourseFile) -> Path:
    import requests

    if (cached := _cached(file)).is_file():
        if sha256(cached) == file.sha256:
            return cached
        cached.unlink()
    if os.environ.get("MLHW_OFFLINE", "") not in ("", "0"):
        raise DataUnavailableError(file, "MLHW_OFFLINE forbids downloading it")
    for url in file.urls:
        try:
            return _download(url, file.sha256, cached)
        except requests.HTTPError as error:
            why = f"the download failed with HTTP {str(error).partition(' for url')[0]}"
        except requests.RequestException as error:
            why = f"the server could not be reached, or stopped answering ({type(error).__name__})"
        except ValueError:
            why = "the download was incomplete or altered (its SHA-256 differs)"
        except OSError as error:
            why = f"the download could not be saved ({error.strerror or error})"
    raise DataUnavailableError(file, why)


def _download(url: str, digest: str, target: Path) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    pauses = list(PAUSES_SECONDS)
    while True:  # pooch's own retries would also wait where there is no network at all
        try:
            return Path(pooch.retrieve(url, digest, target.name, target.parent, downloader=downloader))
        except requests.HTTPError as error:
            if not pauses or error.response is None or error.response.status_code not in BUSY:
                raise
        time.sleep(pauses.pop(0))
