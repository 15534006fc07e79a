"""`solution`, in exercises with and without `--with-solutions`."""

import re

import numpy as np
import pytest

from mlhw.checker.judge import check
from mlhw.edition.course import Course
from mlhw.edition.folder import create_exercises
from mlhw.kernel import solutions
from mlhw.tasks import TASKS


@pytest.fixture
def shown(monkeypatch):
    """All the text that `solution` shows, none of which is for the hand-in."""

    def show(name):
        outputs = []
        monkeypatch.setattr(solutions, "display", lambda data, raw, metadata: outputs.append((data, metadata)))
        solutions.solution(name)
        assert all(metadata["mlhw"] == {"screen": True} for _, metadata in outputs)
        return "\n".join(data.get("text/markdown") or data.get("text/plain", "a picture") for data, _ in outputs)

    monkeypatch.setattr(solutions, "_unpacked", {})
    return show


def pasted(text):
    exec("\n".join(re.findall(r"(?s)````python\n(.*?)````", text)), namespace := {"np": np})
    return namespace


def test_without_them_it_says_how_to_get_them(shown, teacher):
    assert "--with-solutions" in shown("HW2-W2a")


def test_each_question_shows_its_answer_its_scheme_and_code_that_passes(shown, tmp_path, monkeypatch):
    create_exercises(tmp_path, with_solutions=True)
    monkeypatch.chdir(tmp_path)
    assert shown("w2a") == shown("(HW2-W2a)") and "a picture" in shown("A1-1e")
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setattr(solutions, "_unpacked", solutions._read())
    for question, scheme in Course(None, None).schemes.items():
        text = shown(question)
        assert text.count("**Answer.**") == text.count("**Question.**") == text.count("Usual mistakes") == 1, question
        assert "Hint 1" not in text and scheme.task_points.keys() <= pasted(text).keys()
    assert [verdict.message for name in TASKS if not (verdict := check(pasted(shown(name))[name])).passed] == []
    with pytest.raises(ValueError, match="These have a solution: HW2-T1a"):
        shown("W9")


@pytest.mark.parametrize("one_file", [False, True])
def test_they_are_in_the_teachers_words(shown, teacher, monkeypatch, one_file):
    picture = teacher.cell("**Proof.** My words. ![](attachment:a.png)")
    picture.attachments = {"a.png": {"image/png": "QUJD"}}
    helper = ("|from math import floor\n\ndef twice(w):\n    return floor(2 * w)", "solution")
    teacher.ask(picture, helper, ("|def margin(w):\n    return twice(w)", "source"), ("- 2 points: Mine.", "marking"))
    result = teacher.hand_out("--with-solutions", *["--one-file"] * one_file)
    assert "My words" not in result.sources and 'solution("HW2-T7")' in result.sources
    if one_file:
        exec(result.cells["solutions"].source, {})
    else:
        monkeypatch.chdir(result.folder / "notebooks")
    text = shown("HW2-T7")
    assert all(words in text for words in ["How wide?", "My words. ![](data:image/png;base64,QUJD)", "Mine."])
    assert pasted(text)["margin"](1.6) == pasted(shown("margin"))["margin"](1.6) == 3


def test_they_need_answers_that_were_run_and_never_go_to_nbgrader(teacher):
    teacher.ask(("|answer('Two.')", "answer"))
    assert "cell 4 has not been run" in teacher.refusal("--with-solutions")
    assert "cannot go with --nbgrader" in teacher.refusal("--with-solutions", "--nbgrader")
