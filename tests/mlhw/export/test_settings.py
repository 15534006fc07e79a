import pytest

from helpers.bundled import bundled
from mlhw.export import ExportError
from mlhw.export.settings import Settings, read_settings


def test_the_shipped_settings_are_valid():
    assert read_settings(bundled("report", "settings.toml")).title != Settings().title


def test_a_file_saved_by_notepad(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes('\ufefftitle = "Été"\r\n'.encode())
    assert read_settings(path) == Settings(title="Été")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('auther = "A"', "unknown key 'auther'. The keys are title, subtitle, author, collaborators"),
        ('paper = "legal"', 'settings.toml: paper must be "letter" or "a4", not .legal.'),
        ('assignment = "hw3"', 'assignment must be "hw2" or "a1"'),
        ("title = 2015", "title must be text"),
        ('collaborators = "A"', "collaborators must be a list"),
        ("collaborators = [1]", "collaborators must be a list"),
        ("title = no quotes", "not valid TOML.*line 1.*straight quotes"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (path := tmp_path / "settings.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ExportError, match=message):
        read_settings(path)
