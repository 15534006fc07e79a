from pathlib import Path

from mlhw.hand_in import scratch


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("four")


def listed(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_the_project_is_copied_without_its_tools_and_a_link_leads_to_a_copy(tmp_path):
    make(tmp_path, "notebooks/a.py", "data/b.csv", "env/pyvenv.cfg", ".git/c", "notebooks/__pycache__/d")
    (tmp_path / "notebooks/link").symlink_to(tmp_path / "data/b.csv")
    with scratch.scratch_copy(tmp_path / "notebooks") as copy:
        assert listed(copy.parent) == ["data/b.csv", "notebooks/a.py", "notebooks/link"]
        Path(copy, "link").write_text("changed")
    assert not copy.exists() and (tmp_path / "data/b.csv").read_text() == "four"


def test_past_the_limit_the_nearest_files_are_copied_and_the_student_is_told(tmp_path, monkeypatch, caplog):
    make(tmp_path, "a/deep", "b", "c")
    monkeypatch.setattr(scratch, "MOST_BYTES", 8)
    with scratch.scratch_copy(tmp_path) as copy:
        assert listed(copy) == ["b", "c"] and "did not see all of it" in caplog.text
