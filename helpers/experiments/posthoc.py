"""What comes before and after the loops of HW2's last two tasks: labels that they accept, and the winners' results."""

from dataclasses import replace

from ..datasets.split import Split
from ..models.gnb import gnb_train
from ..models.logreg import logreg_train
from ..models.perceptron import perceptron_train
from .names import GNB, LOGREG, PERCEPTRON
from .scores import Result


def with_class_indices(split: Split) -> Split:
    """The same data with the classes numbered from 0, in order. They keep their names."""
    y_train, y_test = (split.classes.searchsorted(y) for y in (split.y_train, split.y_test))
    names = {index: split.class_name(label) for index, label in enumerate(split.classes)}
    return replace(split, y_train=y_train, y_test=y_test, class_names=names)


def results_at(split: Split, epochs: float, lam: float, alpha: float, sigma: float) -> list[Result]:
    """The perceptron, logistic regression and naive Bayes, each trained at its setting and then tested."""
    trained = [
        (PERCEPTRON, perceptron_train(*split.train, epochs), {"epochs": epochs}),
        (LOGREG, logreg_train(*split.train, lam), {"lam": lam}),
        (GNB, gnb_train(*split.train, alpha, sigma), {"alpha": alpha, "sigma": sigma}),
    ]
    return [Result(name, split.y_test, model.predict(split.X_test), model, setting) for name, model, setting in trained]
