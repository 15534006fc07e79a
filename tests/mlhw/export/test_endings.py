"""How a command speaks and stops."""

import io
import logging
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
import typer

from mlhw.commands.errors import short_errors

needs_hangup = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")


def test_a_warning_is_printed_once(capsys):
    for _ in range(2):
        with short_errors():
            logging.getLogger("mlhw.export").warning("100% odd")
    assert capsys.readouterr().err == "Warning: 100% odd\n" * 2


def test_a_cp1252_console_survives_a_greek_file_name(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(console := io.BytesIO(), "cp1252", newline="\n"))
    with short_errors():
        name = "é λ.pdf"
    typer.echo(f"Wrote {name}")
    assert console.getvalue() == b"Wrote \xe9 \\u03bb.pdf\n"


@needs_hangup
def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with short_errors():
        during = signal.getsignal(signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)
    assert during == signal.SIG_IGN


@pytest.mark.slow
@needs_hangup
def test_closing_the_terminal_leaves_no_process(make, tmp_path):
    source = "import subprocess; child = subprocess.Popen(['sleep', '60']); open('started', 'w').close(); child.wait()"
    nbformat.write(make.notebook(make.code(source=source)), tmp_path / "a.ipynb")
    start = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); from mlhw.cli import app; app()"
    command = psutil.Popen([sys.executable, "-c", start, "report", "a.ipynb"], cwd=tmp_path, stderr=subprocess.DEVNULL)
    while command.poll() is None and not (tmp_path / "started").exists():
        time.sleep(0.1)
    children = command.children(recursive=True)
    command.send_signal(signal.SIGHUP)
    command.send_signal(signal.SIGHUP)
    assert (len(children), command.wait(30)) == (2, 130)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=2)[1])
