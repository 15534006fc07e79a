"""The classifiers that only the study tunes. The others are in `helpers.experiments.families`."""

from collections.abc import Iterable
from functools import partial

from helpers.experiments.families import BERNOULLI_NB, GNB, LOGREG_L1, NEIGHBOURS, Family, hits_of
from helpers.models.bernoulli_nb import bernoulli_nb_train
from helpers.models.gnb import gnb_mle_train
from helpers.models.knn import knn_predict, knn_train
from helpers.models.logreg_l1 import logreg_l1_path, logreg_l1_train


def logreg_l1_family(lams: Iterable[float]) -> Family:
    lams = sorted(set(lams), reverse=True)
    settings = [{"lam": lam} for lam in lams]
    return Family(LOGREG_L1, settings, logreg_l1_train, lambda X, y, *test: hits_of(logreg_l1_path(X, y, lams), *test))


def gnb_mle_family() -> Family:
    return Family(GNB, [{"tied": True}, {"tied": False}], gnb_mle_train)


def bernoulli_nb_family() -> Family:
    return Family(BERNOULLI_NB, [{}], bernoulli_nb_train)


def knn_family(ks: Iterable[int], seed: int = 0) -> Family:
    ks = sorted(set(ks), reverse=True)
    return Family(
        NEIGHBOURS,
        [{"k": k} for k in ks],
        partial(knn_train, seed=seed),
        lambda X, y, queries, truth: knn_predict(X, y, queries, ks, seed) == truth,
    )
