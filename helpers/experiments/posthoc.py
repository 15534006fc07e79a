"""The winners of HW2's three sweeps, trained again so that they can be compared."""

from ..datasets.split import Split
from ..models.gnb import gnb_train
from ..models.logreg import logreg_train
from ..models.perceptron import perceptron_train
from .names import GNB, LOGREG, PERCEPTRON
from .scores import Result


def results_at(split: Split, epochs: float, lam: float, alpha: float, sigma: float) -> list[Result]:
    """The perceptron, logistic regression and naive Bayes, each trained at its setting and then tested."""
    trained = [
        (PERCEPTRON, perceptron_train(*split.train, epochs), {"epochs": epochs}),
        (LOGREG, logreg_train(*split.train, lam), {"lam": lam}),
        (GNB, gnb_train(*split.train, alpha, sigma), {"alpha": alpha, "sigma": sigma}),
    ]
    return [Result(name, split.y_test, model.predict(split.X_test), model, setting) for name, model, setting in trained]
