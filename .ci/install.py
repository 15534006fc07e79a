"""Installs into the running environment with uv, which is several times quicker than pip, from pip's own indexes.

It fails if pip has a setting that cannot be handed on, or if uv fails. The Makefile then leaves the job to pip.
"""

import ast
import os
import subprocess
import sys

UV = "uv==0.13.15"
OPTIONS = {"index-url", "extra-index-url", "find-links", "constraint"}  # uv spells these as pip does
VARIABLES = {"cert": "SSL_CERT_FILE", "timeout": "UV_HTTP_TIMEOUT", "default-timeout": "UV_HTTP_TIMEOUT"}
HARMLESS = {"break-system-packages", "config-file", "disable-pip-version-check", "no-cache-dir", "quiet"}


def pip_settings() -> dict[str, str]:
    command = [sys.executable, "-m", "pip", "config", "list"]
    listing = subprocess.check_output(command, text=True, env=os.environ | {"PIP_QUIET": "0"})
    entries = [line.split("=", 1) for line in listing.splitlines()]
    return {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # each overrides the one before
        for key, value in entries
        if key.startswith(section)
    }


def for_uv(settings: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """The options and environment variables that make uv look where pip would."""
    if others := settings.keys() - {*OPTIONS, *VARIABLES, *HARMLESS}:
        sys.exit(f"Installing with pip, to follow its settings: {', '.join(sorted(others))}.")
    options = [f"--{name}={value}" for name in settings if name in OPTIONS for value in settings[name].split()]
    variables = {VARIABLES[name]: settings[name] for name in settings if name in VARIABLES}
    # Like pip, weigh all indexes alike. The versions are pinned.
    return ["--no-config", "--index-strategy=unsafe-best-match", *options], variables


def main(arguments: list[str]) -> None:
    options, variables = for_uv(pip_settings())
    environment = {name: value for name, value in os.environ.items() if not name.startswith("UV_")} | variables
    fetch = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=uv", UV]
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-cache", f"--python={sys.executable}"]
    if subprocess.call(fetch) or subprocess.call([*install, *options, *arguments], env=environment):
        sys.exit("uv could not install the packages, so pip is trying.")


if __name__ == "__main__":
    main(sys.argv[1:])
