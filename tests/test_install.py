"""The Makefile's installer must look for packages where pip would, or leave the job to pip."""

import os
import runpy
from pathlib import Path

import pytest

INSTALL = runpy.run_path(str(Path(__file__).parents[1] / ".ci" / "install.py"))


def test_uv_is_given_the_indexes_and_the_certificate():
    settings = {"index-url": "file:///a", "extra-index-url": "\nfile:///b\nfile:///c", "cert": "/my ca.pem"}
    options, variables = INSTALL["for_uv"](settings)
    assert options[-3:] == ["--index-url=file:///a", "--extra-index-url=file:///b", "--extra-index-url=file:///c"]
    assert variables == {"SSL_CERT_FILE": "/my ca.pem"}


@pytest.mark.parametrize("name", ["no-index", "proxy", "trusted-host", "client-cert", "require-hashes"])
def test_any_other_setting_leaves_the_job_to_pip(name):
    with pytest.raises(SystemExit, match=f"with pip.*{name}"):
        INSTALL["for_uv"]({name: "1"})


@pytest.mark.slow
@pytest.mark.parametrize("variable", [None, "file:///variable"])
def test_settings_are_ranked_as_pip_ranks_them_even_if_it_is_told_to_be_quiet(tmp_path, monkeypatch, variable):
    sections = {"install": "file:///install", "global": "file:///global", "list": "file:///list"}
    text = "".join(f"[{name}]\nquiet = 2\nindex-url = {url}\n" for name, url in sections.items())
    (tmp_path / "pip.conf").write_text(text, encoding="utf-8")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.fspath(tmp_path / "pip.conf"))
    monkeypatch.delenv("PIP_INDEX_URL", raising=False)
    if variable:
        monkeypatch.setenv("PIP_INDEX_URL", variable)
    assert INSTALL["pip_settings"]()["index-url"] == (variable or "file:///install")
