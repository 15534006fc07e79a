"""A teacher's own function is judged by plain asserts."""

import pytest

from mlhw.checker.asserts import run_tests

TESTS = "x = 2\nassert double(x) == 4\nassert double(-1) == -2, 'Mind the sign.'"
HIDDEN = "assert double(987) == 1974, 'secret'"


def verdict_on(body, tests=TESTS):
    namespace = {}
    exec(f"def double(x):\n    {body}", namespace)
    verdict = run_tests("double", namespace, tests, HIDDEN)
    assert set(namespace) == {"__builtins__", "double"}
    return verdict


def test_a_right_function_passes_in_silence(capsys):
    assert verdict_on("import sys; print(x, file=sys.stderr); return 2 * x")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return abs(2 * x)", "    assert double(-1) == -2, 'Mind the sign.'\nMind the sign."),
        ("return x / 0", "    assert double(x) == 4\nIt raised ZeroDivisionError"),
        ("raise SystemExit", "It raised SystemExit"),
        ("while True: pass", "It was stopped"),
    ],
)
def test_the_first_failing_test_is_shown(body, words, monkeypatch):
    monkeypatch.setattr("mlhw.checker.asserts.MOST_SECONDS", 0.1)
    verdict = verdict_on(body)
    assert not verdict
    assert words in verdict.message


@pytest.mark.parametrize("slip", ["0", "{}[x]", "print(x)"])
def test_a_hidden_failure_reveals_nothing(slip, capsys):
    verdict = verdict_on(f"return 2 * x if x < 100 else {slip}")
    assert not verdict
    assert not any(secret in repr(verdict) + capsys.readouterr().out for secret in ("987", "1974", "secret"))


@pytest.mark.parametrize("tests", [TESTS, ""])
def test_a_stub_or_a_missing_function_is_unwritten(tests):
    assert not verdict_on("raise NotImplementedError", tests).written
    assert not run_tests("double", {}, tests).written


def test_our_tasks_stand_in_for_the_students():
    namespace = {"chance_of_no_error": lambda error, N: 0}
    exec("def risk(N):\n    return 1 - chance_of_no_error(0.5, N)", namespace)
    assert run_tests("risk", namespace, "assert risk(2) == 0.75")
