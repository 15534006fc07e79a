import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling import build

ROOT = Path(__file__).parents[1]
SHIPPED = [
    "notebooks/01_a.ipynb",
    "notebooks/extras/your_data.ipynb",
    "report/settings.toml",
    "report/about.md",
    "data/yeast.csv",
    "data/spamassassin.csv",
    "data/README.md",
]
PRIVATE = [
    "data/a1spam.mat",
    "data/CTG.xls",
    "helpers/stray.MAT",
    "report/report.pdf",
    "notebooks/.ipynb_checkpoints/01_a-checkpoint.ipynb",
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The real build settings over empty files, with no .gitignore to help them."""
    for name in [*SHIPPED, *PRIVATE, "README.md", "helpers/__init__.py", "mlhw/export/template.typ"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def wheel_files(name):
    with zipfile.ZipFile(Path("dist", name)) as wheel:
        return {file for file in wheel.namelist() if ".dist-info/" not in file}


def test_the_wheel_has_the_shipped_files_and_no_others(project):
    bundled = {f"helpers/_bundled/{name}" for name in SHIPPED}
    code = {"helpers/__init__.py", "mlhw/export/template.typ"}
    assert wheel_files(build.build_wheel("dist")) == bundled | code


def test_the_sdist_has_no_course_file(project):
    with tarfile.open(Path("dist", build.build_sdist("dist"))) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert names >= set(SHIPPED)
    assert names.isdisjoint(PRIVATE)


def test_an_editable_install_copies_nothing(project):
    assert [Path(name).suffix for name in wheel_files(build.build_editable("dist"))] == [".pth"]
