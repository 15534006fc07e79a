"""How a command ends when something goes wrong."""

import io
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer


class _Warnings(logging.Handler):
    """They are held back, so that they are the last thing on the screen."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._held: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        self._held[record.getMessage()] = None

    def show(self) -> None:
        for message in self._held:
            typer.echo(f"Warning: {message}", err=True)


@contextmanager
def short_errors() -> Iterator[None]:
    """Prints warnings, and ends a command with a short message: status 1 for bad input, and 130 if it is stopped."""
    # Windows has no SIGHUP, and `nohup` asks to ignore it.
    endings = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    endings = [number for number in endings if signal.getsignal(number) != signal.SIG_IGN]

    def as_ctrl_c(*_: object) -> None:
        # A closing terminal may hang up twice, and the second would cut short the stopping of the kernels.
        for number in endings:
            signal.signal(number, signal.SIG_IGN)
        signal.raise_signal(signal.SIGINT)

    handlers = {number: signal.signal(number, as_ctrl_c) for number in endings}
    handlers[signal.SIGINT] = signal.signal(signal.SIGINT, signal.default_int_handler)
    # A console in a legacy encoding cannot show every file name. This lasts for the command's closing message too.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.getLogger("mlhw").addHandler(printer := _Warnings())
    try:
        try:
            yield
        finally:
            printer.show()
    except (ValueError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename2 or error.filename}: {error.strerror}"
        typer.echo(f"Error: {message}", err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        typer.echo("Interrupted.", err=True)
        raise typer.Exit(130) from None
    finally:
        logging.getLogger("mlhw").removeHandler(printer)
        for number, handler in handlers.items():
            signal.signal(number, handler)
