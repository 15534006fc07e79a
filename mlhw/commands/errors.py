"""How a command ends when something goes wrong."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import typer


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        typer.echo(f"Warning: {record.getMessage()}", err=True)


@contextmanager
def short_errors() -> Iterator[None]:
    """Ends a command with a short message: status 1 for bad input, and 130 for Ctrl-C or SIGTERM."""

    def as_ctrl_c(*_: object) -> None:
        signal.raise_signal(signal.SIGINT)

    on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    on_terminate = signal.signal(signal.SIGTERM, as_ctrl_c)
    logging.getLogger("mlhw").addHandler(printer := _Warnings(logging.WARNING))
    try:
        yield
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
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, on_terminate)
