import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import helpers
from mlhw.estimator import Estimator


def bernoulli_on_signs(X, y):
    """The checks supply real numbers, which the Bernoulli model rightly refuses. So it gets their signs."""
    return OnSigns(helpers.bernoulli_nb_train(X > 0, y))


class OnSigns:
    def __init__(self, model):
        self.model, self.classes = model, model.classes

    def predict(self, X):
        return self.model.predict(X > 0)

    def predict_log_proba(self, X):
        return self.model.predict_log_proba(X > 0)


ESTIMATORS = {
    "perceptron": Estimator(helpers.perceptron_train),
    "l2": Estimator(helpers.logreg_train, lam=1, intercept=True),
    "l1": Estimator(helpers.logreg_l1_train),
    "adaptive": Estimator(helpers.logreg_l1_adaptive, max_iter=20),
    "spherical": Estimator(helpers.gnb_train, alpha=1, sigma=1),
    "mle": Estimator(helpers.gnb_mle_train),
    "bernoulli": Estimator(bernoulli_on_signs),
    "knn": Estimator(helpers.knn_train, k=3),
}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_scikit_learns_own_checks_pass(name, recwarn):
    results = check_estimator(ESTIMATORS[name], on_skip=None, on_fail=None)
    check_dataframe_column_names_consistency(name, ESTIMATORS[name])
    not_passed = {result["check_name"]: result["exception"] for result in results if result["status"] != "passed"}
    not_passed.pop("check_array_api_input", None)  # the models take NumPy arrays only
    assert not not_passed and len(results) > 40
    assert name == "adaptive" or not recwarn.list  # 20 steps keep the test quick, and rightly draw a warning


def test_a_grid_search_over_a_pipeline_can_set_what_the_constructor_left_out(blobs):
    X, y = blobs(0, n=90)
    pipeline = make_pipeline(StandardScaler(), Estimator(helpers.logreg_train, intercept=True))
    search = GridSearchCV(pipeline, {"estimator__lam": [1e6, 1]}, scoring="neg_log_loss").fit(X, y)
    scaled = (X - X.mean(axis=0)) / X.std(axis=0)
    assert search.best_params_ == {"estimator__lam": 1}
    assert_allclose(search.predict_log_proba(X), helpers.logreg_train(scaled, y, 1, True).predict_log_proba(scaled))


def test_only_probabilistic_models_offer_probabilities():
    assert hasattr(Estimator(helpers.gnb_mle_train), "predict_proba")
    assert not hasattr(Estimator(partial(helpers.perceptron_train, epochs=1)), "predict_proba")
    assert not hasattr(Estimator(lambda X, y: helpers.knn_train(X, y, 1)).fit([[0], [1]], [0, 1]), "predict_proba")


@pytest.mark.parametrize(
    ("settings", "X", "y", "cause"),
    [
        ({"tide": True}, [[0], [1]], [0, 1], "unexpected keyword argument 'tide'"),
        ({}, np.ma.masked_equal([[0], [1]], 1), [0, 1], "masked"),
        ({}, [[0], [1]], ["a", np.nan], "missing label"),
    ],
)
def test_bad_input_is_refused_by_name(settings, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        Estimator(helpers.gnb_mle_train, **settings).fit(X, y)


def test_numbered_columns_are_matched_too(blobs):
    X, y = blobs(0)
    model = Estimator(helpers.gnb_mle_train).fit(frame := pd.DataFrame(X), y)
    assert_allclose(model.predict_proba(frame[[2, 0, 1]]), model.predict_proba(frame))


@pytest.mark.parametrize("given", [{"lam": 1}, {}])
def test_a_setting_is_an_attribute(blobs, given):
    X, y = blobs(0)
    estimator = Estimator(helpers.logreg_train, **given)
    assert getattr(estimator, "lam", None) == given.get("lam") and estimator.intercept is False
    estimator.lam = 1e6
    for copy in estimator, clone(estimator), pickle.loads(pickle.dumps(estimator)):
        assert copy.lam == copy.get_params()["lam"] == 1e6
        assert_allclose(copy.fit(X, y).model_.weights, helpers.logreg_train(X, y, 1e6).weights)
    assert estimator.set_params(lam=2).lam == 2 and not hasattr(estimator, "tide")


def test_the_perceptron_has_a_roc_curve_and_knn_has_none(blobs):
    X, y = blobs(0)
    estimator = Estimator(helpers.perceptron_train, epochs=1).fit(X, y := y == y[0])
    lead = X @ np.diff(estimator.model_.weights)[:, 0]
    assert_allclose(estimator.decision_function(X), lead)
    assert get_scorer("roc_auc")(estimator, X, y) == roc_auc_score(y, lead)
    knn = Estimator(helpers.knn_train, k=1)
    assert not hasattr(knn, "decision_function") and not hasattr(knn.fit(X, y), "decision_function")
