"""Running Python so that it has no network, and sees only the system, its packages and one folder."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.bundled import bundled

PACKAGES = Path(__file__).resolve().parents[2]  # in a checkout it holds much else, which stays unseen
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"]
SYSTEM += [f"/etc/{name}" for name in ("alternatives", "fonts", "ld.so.cache", "localtime")]
NO_SANDBOX = (
    "Students' code runs in a sandbox, which needs Linux and its package `bubblewrap`. {}\n"
    "With --no-sandbox it runs without one, and can then read, change and send out all your files. "
    "Use that only in a virtual machine or an account that holds nothing else."
)


def start_python(arguments: list[str], folder: Path, env: dict[str, str], sandbox: bool) -> "subprocess.Popen[bytes]":
    """Starts it in `folder`, reading from a pipe. What it prints goes to the file `log` there."""
    command, env = [sys.executable, "-P", *arguments], {**env, "PYTHONPATH": str(PACKAGES)}
    if sandbox:
        command = [*_bubblewrap(folder), *command]
        env |= {"HOME": "/tmp", "USER": "student", "LANG": "C.UTF-8", "PATH": f"{sys.prefix}/bin:/usr/bin:/bin"}
        env |= {"PYTHONUSERBASE": site.getuserbase()}
    with (folder / "log").open("wb") as log:
        inherited = {} if sandbox else os.environ
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, cwd=folder, env={**inherited, **env}
        )


def require_sandbox() -> None:
    if not shutil.which("bwrap"):
        raise ValueError(NO_SANDBOX.format("It is not installed here."))
    with TemporaryDirectory() as folder:
        (trial := start_python(["-c", "import mlhw, nbformat"], Path(folder), {}, sandbox=True)).communicate()
        if trial.returncode:
            raise ValueError(NO_SANDBOX.format(f"Here it fails: {Path(folder, 'log').read_text().strip()}"))


def _bubblewrap(folder: Path) -> list[str]:
    prefixes = dict.fromkeys([sys.prefix, sys.base_prefix])
    python = [f"{prefix}/{part}" for prefix in prefixes for part in ("bin", "lib", "lib64", "share", "pyvenv.cfg")]
    packages = [*site.getsitepackages(), site.getusersitepackages(), PACKAGES / "mlhw", PACKAGES / "helpers"]
    command = [str(shutil.which("bwrap")), "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    command += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in dict.fromkeys(map(str, [*SYSTEM, *python, *packages, bundled("data")])):
        command += ["--ro-bind-try", path, path]
    return [*command, "--bind", str(folder), str(folder), "--chdir", str(folder)]
