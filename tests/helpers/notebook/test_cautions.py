from helpers import logreg_train
from helpers.notebook import cautions


def test_a_repeated_warning_is_shown_once_as_a_sentence(monkeypatch):
    shown = []
    monkeypatch.setattr(cautions, "warn", shown.append)
    with cautions.plain_warnings():
        for _ in range(2):
            logreg_train([[-1], [1]], [0, 1], lam=0)
    assert len(shown) == 1 and "the data are separable" in shown[0]
