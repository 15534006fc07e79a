from dataclasses import replace

import numpy as np

from helpers import experiments as ex
from helpers import make_nonseparable
from mlhw.study.families import bernoulli_nb_family, gnb_mle_family, knn_family, logreg_l1_family


def test_the_seed_of_the_knn_family_reaches_its_tie_breaks():
    tied = replace(make_nonseparable(), X_train=np.zeros((100, 2)))
    first, again, other = (ex.best_post_hoc(knn_family([1], seed), tied) for seed in (1, 1, 2))
    assert first.predicted.tolist() == again.predicted.tolist() != other.predicted.tolist()
    assert first.curve.accuracy[0] == first.accuracy.value


def test_a_heavy_l1_penalty_leaves_only_the_commoner_class():
    hits = logreg_l1_family([0.01, 10]).hits(np.c_[[0, 0, 1]], np.array([0, 0, 1]), np.c_[[0, 1]], np.array([0, 1]))
    assert hits.tolist() == [[True, False], [True, True]]


def test_shared_variances_are_tried_before_variances_by_class():
    # The means are 1 and 6. A shared variance cuts near 3.5; with 1 and 6, the wide class also takes the far left.
    X, y = np.c_[[0, 2, 3, 6, 9]], np.array([0, 0, 1, 1, 1])
    assert gnb_mle_family().hits(X, y, np.c_[[-20]], np.array([0])).tolist() == [[True], [False]]


def test_bernoulli_naive_bayes_has_one_setting():
    hits = bernoulli_nb_family().hits(np.c_[[0, 1]], np.array([0, 1]), np.c_[[0, 1]], np.array([0, 0]))
    assert hits.tolist() == [[True, False]]
