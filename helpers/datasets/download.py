"""Download one file, with retries and a progress bar."""

from pathlib import Path

from requests import Session
from requests.adapters import HTTPAdapter
from rich.console import Console
from rich.progress import Progress
from urllib3 import Retry

TIMEOUT_SECONDS = 10, 30  # to connect, and between bytes
# A busy server is worth another try. A connection that cannot be made means no network, so that fails at once.
RETRY = Retry(
    total=3,
    connect=0,
    read=1,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=1,
    respect_retry_after_header=False,  # which may ask for hours
    raise_on_status=False,
)


def download(url: str, target: str, _pooch: object = None) -> None:
    """A downloader for `pooch.retrieve`, whose own cannot tell which failures to retry."""
    console = Console(stderr=True)
    progress = Progress(console=console, transient=True, disable=not (console.is_interactive or console.is_jupyter))
    with Session() as session, progress, Path(target).open("wb") as file:
        bar = progress.add_task(f"Downloading {Path(url).name}", total=None)
        for scheme in "http://", "https://":  # a redirect may lead anywhere
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))
        with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            progress.update(bar, total=int(response.headers.get("Content-Length", 0)) or None)
            for chunk in response.iter_content(16_384):
                progress.advance(bar, file.write(chunk))
